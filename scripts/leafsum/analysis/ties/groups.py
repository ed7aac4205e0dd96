"""Rows that share one prediction: the groups, why they tie, and the rule that each shares."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Scored, TieCause, TieGroup
from leafsum.analysis.ties.rules import RuleFinder, Rules
from leafsum.model.forest import Floats, Ints

CAUSES: tuple[TieCause, ...] = ("same_leaves", "equal_sum", "saturated_link")
LISTED_ROWS = 50
_CELLS = 2**19  # of the groups that are given their rules at one time

Indices = NDArray[np.intp]


def find_ties(explained: Scored) -> tuple[TieGroup, ...]:
    """Every group of two or more rows with one prediction, the largest first."""
    ties = Ties.among(tie_records(explained))
    columns = enumerate(explained.batch.values.T)
    finder = RuleFinder(explained.forest, {at: each[~np.isnan(each)] for at, each in columns})
    found = ties.rules(finder, lambda rows: explained.leaves[rows])
    return tuple(largest_first(group for some in found for group in ties.groups(*some)))


def largest_first(groups: Iterable[TieGroup]) -> list[TieGroup]:
    return sorted(groups, key=lambda group: (-group.size, group.prediction))


def fingerprint(numbers: NDArray[np.int32]) -> NDArray[np.int64]:
    """One number per row. Two different rows of node ids share it about once in 2**60 pairs."""
    factors = np.random.default_rng(0).integers(-(2**63), 2**63, numbers.shape[1])
    return np.einsum("rc,c->r", numbers, factors)


def tie_records(explained: Scored) -> NDArray[np.void]:
    """What it takes to find ties later, one record per row."""
    fields: dict[str, NDArray] = {
        "row": explained.batch.rows,
        "count": np.ones_like(explained.batch.rows),  # how many rows the record stands for
        "leaves": fingerprint(explained.leaves),
        "prediction": explained.prediction + np.float32(0),  # turns -0 into 0
        "margin": explained.margin,
        "values": explained.batch.values,
    }
    layout = [(name, field.dtype, field.shape[1:]) for name, field in fields.items()]
    records = np.empty(len(explained.margin), layout)
    for name, field in fields.items():
        records[name] = field
    return records


@dataclass(frozen=True, eq=False)
class Ties:
    """The tie groups among some records, as arrays, the largest first."""

    records: NDArray[np.void]
    distinct: int  # how many predictions the records hold
    members: Indices  # the records, with equal predictions side by side
    start: Indices  # (groups,) where each group begins in `members`
    length: Indices  # (groups,) how many records it has
    size: Indices  # (groups,) how many rows they stand for
    cause: Indices  # (groups,) index into CAUSES

    @classmethod
    def among(cls, records: NDArray[np.void]) -> Ties:
        members = np.lexsort(records["prediction"].T[::-1])
        prediction, margin = records["prediction"][members], records["margin"][members]
        start = np.flatnonzero(np.r_[True, (prediction[1:] != prediction[:-1]).any(axis=1)])
        length = np.diff(start, append=len(members))
        size = np.add.reduceat(records["count"][members], start)

        def varies(field: NDArray) -> NDArray[np.bool_]:
            return np.minimum.reduceat(field, start) != np.maximum.reduceat(field, start)

        cause = np.where(varies(margin).any(axis=1), 2, varies(records["leaves"][members]))
        tied = np.flatnonzero(size > 1)
        everything = cls(records, len(start), members, start, length, size, cause)
        return everything.only(tied[np.argsort(-size[tied], kind="stable")])

    def only(self, groups: NDArray) -> Ties:
        per_group = ("start", "length", "size", "cause")
        return replace(self, **{name: getattr(self, name)[groups] for name in per_group})

    def prediction(self, chosen: Indices) -> Floats:
        return self.records["prediction"][self.members[self.start[chosen]]]

    def rules(
        self, finder: RuleFinder, leaves_of: Callable[[Indices], Ints], around: bool = True
    ) -> Iterator[tuple[Indices, Rules]]:
        """The groups with their rules, some at a time. Either all have the same leaves or none.

        Unless `around`, those with different leaves get a rule that admits everything.
        """
        step = max(1, _CELLS // finder.cells())
        for same_leaves in (True, False):
            groups = np.flatnonzero((self.cause == 0) == same_leaves)
            for begin in range(0, len(groups), step):
                chosen = groups[begin : begin + step]
                start, size = self.start[chosen], self.length[chosen]
                if same_leaves:
                    yield chosen, finder.along(leaves_of(self.members[start]))
                elif not around:
                    yield chosen, finder.free(len(chosen))
                else:
                    packed = np.cumsum(size) - size
                    rows = self.members[np.repeat(start - packed, size) + np.arange(size.sum())]
                    yield chosen, finder.around(self.records["values"][rows], packed)

    def groups(self, chosen: Indices, rules: Rules) -> Iterator[TieGroup]:
        for group, prediction, rule in zip(
            chosen, self.prediction(chosen).tolist(), rules.conditions(), strict=True
        ):
            size, cause = int(self.size[group]), CAUSES[self.cause[group]]
            listed = self.members[self.start[group] :][: min(size, LISTED_ROWS)]
            yield TieGroup(size, tuple(prediction), cause, rule, self.records["row"][listed])
