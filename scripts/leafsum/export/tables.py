"""The columns of each exported table. Files and data frames are both made from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.change.facts import Change
from leafsum.analysis.decisions.rule import is_above, reasons
from leafsum.analysis.results import Explained, Scored
from leafsum.analysis.ties.store import TieLines
from leafsum.export.formulas import as_text
from leafsum.model.forest import Forest
from leafsum.table.batch import Batch

type Column = tuple[str, NDArray]  # a name, and numbers or `str` objects


@dataclass(frozen=True, eq=False)
class Coded:
    """A column of a few texts, many times over."""

    codes: NDArray[np.intp]  # -1 is a blank
    texts: Sequence[str]


type FileColumn = tuple[str, NDArray | Coded]


def feature_columns(forest: Forest, ids: bool) -> list[str]:
    """The features' column names: their own, with underscores added where that is taken."""
    taken = {"row", "id", "output", "bias"} if ids else {"row", "output", "bias"}
    wanted = set(map(as_text, forest.names))
    columns = []
    for name in forest.names:
        column = name
        while as_text(column) in taken or (column != name and as_text(column) in wanted):
            column += "_"
        taken.add(as_text(column))
        columns.append(column)
    return columns


def row_tables(
    explained: Explained, features: Sequence[str], places: Sequence[int]
) -> dict[str, list[Column]]:
    """The tables that have a line per row. `features` is from `feature_columns`.

    `places` says which of those, and the bias, the contributions stand for. The others are zero.
    """
    batch, outputs = explained.batch, explained.forest.outputs
    keys = [("row", batch.rows), *id_columns(batch)]
    lines = explained.contributions.reshape(-1, len(places))
    given, zeros = dict(zip(places, lines.T, strict=True)), np.zeros(len(lines), np.float32)
    return {
        "predictions": [*keys, *prediction_columns(explained)],
        "leaves": [*keys, *leaf_columns(explained)],
        "contributions": [
            *((name, values.repeat(outputs)) for name, values in keys),
            ("output", np.tile(np.arange(outputs, dtype=np.int32), len(batch.rows))),
            *((name, given.get(at, zeros)) for at, name in enumerate([*features, "bias"])),
        ],
    }


def decision_table(explained: Explained, cutoff: float) -> list[FileColumn]:
    prediction, names = explained.prediction[:, 0], explained.forest.names
    above = is_above(prediction, cutoff)
    hardest = reasons(explained.contributions[:, 0, :-1], above)
    return [
        ("row", explained.batch.rows),
        *id_columns(explained.batch),
        ("prediction", prediction),
        ("above", above.astype(np.int32)),
        *((f"reason_{place}", Coded(codes, names)) for place, codes in enumerate(hardest, 1)),
    ]


def change_table(change: Change) -> list[Column]:
    names = list(change.features)
    if "bias" in names:
        column = "bias_"
        while column in names:
            column += "_"
        names[names.index("bias")] = column
    outputs, width = change.difference.shape
    return [
        ("output", np.arange(outputs, dtype=np.int32).repeat(width)),
        ("feature", np.array([*names, "bias"] * outputs, object)),
        ("baseline", change.contributions[0].ravel()),
        ("current", change.contributions[1].ravel()),
        ("change", change.difference.ravel()),
    ]


def id_columns(batch: Batch) -> list[Column]:
    return [] if batch.ids is None else [("id", batch.ids)]


def prediction_columns(scored: Scored) -> list[Column]:
    return [*_numbered("margin", scored.margin), *_numbered("prediction", scored.prediction)]


def leaf_columns(scored: Scored) -> list[Column]:
    trees = enumerate(scored.forest.file_trees)
    return [(f"tree_{number}", scored.leaves[:, tree]) for number, tree in trees]


def tie_columns(lines: TieLines, private: bool) -> list[Column]:
    columns = [("size", lines.size), ("cause", lines.cause), ("rule", lines.rule)]
    columns += _numbered("prediction", lines.prediction)
    return columns if private else [*columns, ("first_row", lines.first_row)]


def _numbered(name: str, values: NDArray) -> list[Column]:
    """`name` for a single column, else `name_0`, `name_1`, …"""
    if values.shape[1] == 1:
        return [(name, values[:, 0])]
    return [(f"{name}_{index}", column) for index, column in enumerate(values.T)]
