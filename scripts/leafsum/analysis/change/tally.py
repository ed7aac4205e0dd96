"""Adds up both sides batch by batch, so that neither table has to fit in memory."""

from collections.abc import Callable, Iterator

import numpy as np

from leafsum.analysis.change.baseline import Baseline, in_baseline
from leafsum.analysis.change.facts import Change, Shift
from leafsum.analysis.change.matching import Matching, match
from leafsum.analysis.change.moves import Movers
from leafsum.analysis.change.scores import compare_scores, scores_of
from leafsum.analysis.change.stability import CategoryBins, NumberBins
from leafsum.analysis.checks import merge_checks
from leafsum.analysis.decisions.rule import has_cutoff, is_above, usual_cutoff
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.privacy import in_crowds
from leafsum.analysis.results import Check, Predicted
from leafsum.analysis.selection import Sample
from leafsum.model.forest import Floats

KEPT_SCORES = 2**24  # of each side. Of more, a seeded sample is compared
DECILE_VALUES = 2**24  # likewise, for finding the features' deciles. All rows are then counted

type Bins = dict[tuple[int, int], NumberBins | CategoryBins]  # by the column on each side


class Tally:
    """It is handed the current rows, and reads the baseline's itself."""

    def __init__(
        self,
        current: Explanation,
        baseline: Baseline,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        earlier = baseline.explanation
        self._private = current.private
        self._cutoff = current.cutoff
        if self._cutoff is None and has_cutoff(current.forest):
            self._cutoff = usual_cutoff(current.forest.link)
        self._sides = _Side(earlier), _Side(current)
        self._matching = match(earlier, current)
        self._bins = _bins(earlier, current, self._matching.shared) if baseline.other_table else {}
        self._unshared = _unshared_shifts(baseline, current, self._matching)
        self._checks: tuple[Check, ...] = ()
        self._earlier = self._explain(earlier, progress)
        self._movers = None
        if crossed := baseline.crossed:
            said = (work.predicted for work in crossed.work(keep=False))
            self._movers = Movers(crossed, said, current, self._cutoff)
        elif not baseline.other_table:
            self._movers = Movers(earlier, self._earlier, current, self._cutoff)

    def add(self, rows: Predicted, contributions: Floats) -> None:
        self._add(1, rows, contributions)
        if self._movers:
            self._movers.add(rows)

    def finish(self) -> Change:
        with in_baseline():
            for _ in self._earlier:
                pass
        old, new = self._sides
        means = (side.contributions / side.rows for side in self._sides)
        scores = [np.concatenate(side.scores).T for side in self._sides]
        above = np.array([old.above, new.above])
        places = self._matching.places[1]
        shifts = {places[at]: bins.shift(self._private) for (_, at), bins in self._bins.items()}
        return Change(
            rows=(old.rows, new.rows),
            checks=self._checks,
            features=self._matching.names,
            presence=self._matching.presence,
            contributions=self._matching.aligned(*means),
            shifts=self._unshared | shifts,
            scores=tuple(
                compare_scores(before, after, self._private)
                for before, after in zip(*scores, strict=True)
            ),
            scored_rows=(scores[0].shape[1], scores[1].shape[1]),
            cutoff=self._cutoff,
            above=in_crowds(above) if self._private else above,
            moves=self._movers.finish() if self._movers else None,
        )

    def _explain(
        self, earlier: Explanation, progress: Callable[[float], object] | None
    ) -> Iterator[Predicted]:
        for work in earlier.work(progress, keep=False):
            rows = work.predicted
            self._add(0, rows, work.contributions)
            self._checks = merge_checks(self._checks + work.checks)
            del work
            yield rows

    def _add(self, side: int, rows: Predicted, contributions: Floats) -> None:
        self._sides[side].add(rows, contributions, self._cutoff)
        _count(self._bins, side, rows.batch.values)


class _Side:
    def __init__(self, explanation: Explanation) -> None:
        forest = self._forest = explanation.forest
        self.rows = self.above = 0
        self.contributions = np.zeros((forest.outputs, len(forest.features) + 1))
        self.scores: list[Floats] = []
        self._sample = Sample(explanation.rows.count, KEPT_SCORES // forest.outputs)

    def add(self, rows: Predicted, contributions: Floats, cutoff: float | None) -> None:
        count = len(contributions)
        self.scores.append(scores_of(self._forest, rows)[self._sample.among(self.rows, count)])
        self.contributions += contributions.sum(axis=0, dtype=np.float64)
        self.rows += count
        if cutoff is not None:
            self.above += int(is_above(rows.prediction, cutoff).sum())


def _unshared_shifts(
    baseline: Baseline, current: Explanation, matching: Matching
) -> dict[int, Shift]:
    """Of the features that only one model has, where that model can read both tables."""
    shifts: dict[int, Shift] = {}
    readings = (baseline.explanation, baseline.crossed), (baseline.reread, current)
    for own, (old, new) in enumerate(readings):
        if not (old and new):
            continue
        places, others = matching.places[own], set(matching.places[1 - own])
        if columns := [pair for pair in match(old, new).shared if places[pair[own]] not in others]:
            bins = _bins(old, new, columns)
            for side, explanation in enumerate((old, new)):
                for batch in explanation.rows:
                    _count(bins, side, batch.values)
            shifts |= {places[at[own]]: each.shift(current.private) for at, each in bins.items()}
    return shifts


def _count(bins: Bins, side: int, values: Floats) -> None:
    for columns, each in bins.items():
        each.add(side, values[:, columns[side]].copy())


def _bins(earlier: Explanation, current: Explanation, columns: list[tuple[int, int]]) -> Bins:
    """For those of `columns` that both sides hold in the same form."""
    old, new = earlier.forest.features, current.forest.features
    with in_baseline():
        values = earlier.rows.sample(max(1000, DECILE_VALUES // len(old))).values
    bins: Bins = {}
    for before, after in columns:
        was, now = old[before], new[after]
        if not (was.categorical or now.categorical):
            bins[before, after] = NumberBins(values[:, before])
        elif was.categorical == now.categorical and bool(was.categories) == bool(now.categories):
            bins[before, after] = CategoryBins((was.categories, now.categories))
    return bins
