"""The first lines of a row's sum. live/explorer-ledger.js pages through the rest."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from leafsum.analysis.results import Explained
from leafsum.figures.branches import path_to
from leafsum.figures.phrases import Phrases, clip
from leafsum.model.forest import Floats
from leafsum.text.numbers import num, signed

_LINES = 4


class Entry(NamedTuple):
    tree: int
    path: list[str]
    leaf: int
    value: str
    running: str


class Ledger(NamedTuple):
    lines: int
    start: str
    entries: list[Entry]
    later: int  # how many trees follow
    later_sum: str
    margin: str


def ledger(phrases: Phrases, explained: Explained, row: int, output: int, start: float) -> Ledger:
    forest, decimals = explained.forest, phrases.decimals + 1
    trees = np.flatnonzero(forest.tree_output == output)
    values = explained.leaf_values[row, trees]
    running = np.cumsum(np.r_[np.float32(start), values], dtype=np.float32).tolist()
    entries = []
    for line, tree in enumerate(trees[:_LINES].tolist()):
        leaf = explained.leaves[row, tree]
        path = _conditions(phrases, path_to(forest, tree, leaf), explained.batch.values[row])
        amounts = signed(values[line], decimals), num(running[line + 1], decimals)
        entries.append(Entry(tree, path, leaf, *amounts))
    later = signed(running[-1] - running[len(entries)], decimals)
    margin = num(explained.margin[row, output], decimals)
    return Ledger(_LINES, num(start, decimals), entries, len(trees) - len(entries), later, margin)


def _conditions(phrases: Phrases, path: list[int], values: Floats) -> list[str]:
    said = []
    for node, child in pairwise(path):
        feature = phrases.forest.feature[node]
        name = clip(phrases.names[feature], 200)
        if np.isnan(values[feature]):
            said.append(phrases.locale.t("explorer.is_missing", name=name))
        else:
            said.append(f"{name} {clip(phrases.test(node, phrases.holds(node, child)), 200)}")
    return said or [phrases.locale.t("explorer.no_split")]
