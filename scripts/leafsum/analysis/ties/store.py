"""Exact ties among more rows than fit in memory.

Rows are spread over piles by their prediction, so that each pile holds whole groups.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.privacy import CROWD
from leafsum.analysis.results import Scored, TieGroup, TieSummary
from leafsum.analysis.shap.paths import paths_of
from leafsum.analysis.ties.groups import (
    CAUSES,
    LISTED_ROWS,
    Ties,
    fingerprint,
    largest_first,
    tie_records,
)
from leafsum.analysis.ties.rule_text import rule_texts
from leafsum.analysis.ties.rules import RuleFinder
from leafsum.model.forest import Floats, Forest

LARGEST = 50  # groups that a report gets
_PILE_BYTES = 2**25
_THRONG = 256  # rows of one group in one batch, above which only some are stored


class Shelf(Protocol):
    """Keeps numbered piles of bytes."""

    def put(self, pile: int, records: bytes) -> None: ...

    def piles(self) -> Iterator[bytes]: ...


class _InMemory:
    def __init__(self) -> None:
        self._piles: defaultdict[int, list[bytes]] = defaultdict(list)

    def put(self, pile: int, records: bytes) -> None:
        self._piles[pile].append(records)

    def piles(self) -> Iterator[bytes]:
        return (b"".join(self._piles[pile]) for pile in sorted(self._piles))


@dataclass(frozen=True, eq=False)
class TieLines:
    """Some groups, one to an entry."""

    size: NDArray[np.int64]
    cause: NDArray[np.object_]
    rule: NDArray[np.object_]  # as text; empty where it is withheld
    prediction: Floats  # (groups, predictions)
    first_row: NDArray[np.int64]


class TieStore:
    def __init__(
        self, forest: Forest, rows: int, private: bool, shelf: Shelf | None = None
    ) -> None:
        self._forest, self._rows, self._private = forest, rows, private
        self._shelf = shelf or _InMemory()
        self._layout = np.dtype(np.void)
        self._codes = {
            at: Counter[int]() for at in forest.tested if forest.features[at].categorical
        }

    def add(self, scored: Scored) -> None:
        for feature, seen in self._codes.items():
            column = scored.batch.values[:, feature]
            codes, counts = np.unique(column[~np.isnan(column)].astype(int), return_counts=True)
            seen.update(dict(zip(codes.tolist(), counts.tolist(), strict=True)))
        records = _thin(self._forest, tie_records(scored))
        self._layout = records.dtype
        piles = -(-self._rows * records.itemsize // _PILE_BYTES)
        # The fingerprint's high bits are the well-mixed ones.
        pile = (fingerprint(records["prediction"].view(np.int32)) >> 32) % piles
        for index in np.unique(pile).tolist():
            self._shelf.put(index, records[pile == index].tobytes())

    def parts(self) -> Iterator[NDArray[np.void]]:
        return (np.frombuffer(pile, self._layout) for pile in self._shelf.piles())

    def finish(self, lines: Callable[[TieLines], None] | None = None) -> TieSummary:
        """`lines` is given every group that may be listed."""
        min_size = CROWD if self._private else 2
        distinct, groups, tied = 0, np.zeros(3, int), np.zeros(3, int)
        largest: list[TieGroup] = []
        pairs = 0
        for records in self.parts():
            ties = Ties.among(records)
            distinct += ties.distinct
            pairs += int(ties.size @ (ties.size - 1)) // 2
            groups += np.bincount(ties.cause, minlength=3)
            np.add.at(tied, ties.cause, ties.size)
            listed = np.flatnonzero(ties.size >= min_size)
            found = self._describe(ties.only(listed if lines else listed[:LARGEST]), lines)
            largest = largest_first([*largest, *found])[:LARGEST]
        return TieSummary(
            distinct,
            dict(zip(CAUSES, groups.tolist(), strict=True)),
            dict(zip(CAUSES, tied.tolist(), strict=True)),
            tuple(largest),
            min_size,
            pairs,
        )

    @cached_property
    def _finder(self) -> RuleFinder:
        fewest = CROWD if self._private else 1
        seen = {
            feature: [code for code, rows in counts.items() if rows >= fewest]
            for feature, counts in self._codes.items()
        }
        return RuleFinder(self._forest, seen)

    def _describe(self, ties: Ties, lines: Callable[[TieLines], None] | None) -> Iterator[TieGroup]:
        """Hand out every group's line, and yield the largest groups."""
        if not len(ties.size):
            return
        values, router = ties.records["values"], paths_of(self._forest).router
        # Without the same leaves, a rule is drawn around single rows' values.
        found = ties.rules(
            self._finder, lambda records: router.leaves(values[records]), not self._private
        )
        for chosen, rules in found:
            if lines:
                causes = np.array(CAUSES, object)[ties.cause[chosen]]
                texts = np.array(rule_texts(self._forest, rules), object)
                if self._private:
                    texts[causes != "same_leaves"] = ""
                first_row = ties.records["row"][ties.members[ties.start[chosen]]]
                lines(
                    TieLines(ties.size[chosen], causes, texts, ties.prediction(chosen), first_row)
                )
            top = np.flatnonzero(chosen < LARGEST)
            for group in ties.groups(chosen[top], rules.of(top)):
                yield replace(group, rows=group.rows[:0].copy()) if self._private else group


def _thin(forest: Forest, records: NDArray[np.void]) -> NDArray[np.void]:
    """Of a crowded group, keep the rows that decide its cause and rule, so that no file swells."""
    ties = Ties.among(records)
    keep = np.ones(len(records), bool)
    categorical = [index for index, feature in enumerate(forest.features) if feature.categorical]
    crowded = ties.size > _THRONG
    for start, size in zip(ties.start[crowded], ties.size[crowded], strict=True):
        members = ties.members[start : start + size]
        group = records[members]
        values, absent = group["values"], np.isnan(group["values"])
        witnesses = [np.arange(LISTED_ROWS), absent.argmax(axis=0)]
        witnesses += [np.unique(values[:, index], return_index=True)[1] for index in categorical]
        witnesses += [np.where(absent, np.inf, sign * values).argmin(axis=0) for sign in (1, -1)]
        for field in (group["margin"], group["leaves"][:, None]):
            witnesses.append((field != field[0]).argmax(axis=0))
        kept = members[np.unique(np.concatenate(witnesses))]
        keep[members], keep[kept] = False, True
        records["count"][kept[0]] += size - len(kept)
    return records[keep]
