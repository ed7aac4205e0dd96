"""Figures about all rows together, gathered batch by batch, and about the model alone."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.checks import merge_checks
from leafsum.analysis.decisions.tally import Tally
from leafsum.analysis.edges import round_edges
from leafsum.analysis.ids import IdTally
from leafsum.analysis.metrics import Scorer
from leafsum.analysis.privacy import CROWD, crowded_bins, in_crowds
from leafsum.analysis.results import Check, Explained, Histogram, Importance, Summary
from leafsum.analysis.selection import SEED, KeptRows
from leafsum.analysis.ties.store import Shelf, TieLines, TieStore
from leafsum.analysis.trends import Trends
from leafsum.model.forest import Floats, Forest
from leafsum.model.model import Model

_BINS = 50


def importances(forest: Forest) -> dict[Importance, NDArray[np.float64]]:
    """What `Booster.get_score` returns, for the trees in use."""
    splits = (forest.left >= 0) & forest.counted
    weight, gain, cover = (
        np.bincount(forest.feature[splits], each[splits], len(forest.features)).astype(np.float64)
        for each in (splits, forest.gain, forest.cover)
    )
    return {
        "weight": weight,
        "gain": gain / np.maximum(weight, 1),
        "cover": cover / np.maximum(weight, 1),
        "total_gain": gain,
        "total_cover": cover,
    }


class Summariser:
    """Takes `rows` rows, batch by batch."""

    def __init__(
        self, model: Model, table_rows: int, rows: int, private: bool, shelf: Shelf | None
    ) -> None:
        forest = self._forest = model.forest
        self._table_rows, self._rows, self._private = table_rows, rows, private
        self._totals, self._scorer = Totals(forest), Scorer(model)
        self._ties = TieStore(forest, rows, private, shelf)
        self._kept = None if private else KeptRows(forest, rows)
        self._tally = Tally(forest, rows, private)
        self._ids = IdTally()
        self._trends = Trends(forest) if private else None
        self._checks: tuple[Check, ...] = ()

    def add(self, explained: Explained) -> None:
        self._checks = merge_checks(self._checks + explained.checks)
        self._totals.add(explained)
        self._ties.add(explained)
        loss = self._scorer.add(explained)
        self._tally.add(explained)
        if self._trends:
            self._trends.add(explained)
        if self._kept:
            self._kept.add(explained, loss)
            self._ids.add(explained.batch.ids)

    def finish(self, tie_lines: Callable[[TieLines], None] | None, cutoff: float | None) -> Summary:
        totals, kept = self._totals, self._kept
        histograms = totals.empty_histograms()
        for records in self._ties.parts():
            count_into(histograms, records["prediction"], records["count"])
        node_rows, metrics = totals.node_rows(), self._scorer.metrics()
        if self._private:
            classes = self._forest.link in ("argmax", "step")
            histograms = tuple(crowded_bins(each, classes) for each in histograms)
            node_rows = in_crowds(node_rows)
            metrics = metrics if metrics and metrics.rows >= CROWD else None
        openable = kept.openable() if kept else None
        return Summary(
            forest=self._forest,
            table_rows=self._table_rows,
            explained_rows=self._rows,
            seed=SEED,
            checks=self._checks,
            openable=openable,
            plotted=replace(kept.plotted(), checks=self._checks) if kept else None,
            mean_contributions=totals.mean_contributions(),
            importances=importances(self._forest),
            histograms=histograms,
            node_rows=node_rows,
            out_of_range=totals.out_of_range(),
            metrics=metrics,
            repeated_ids=self._ids.finish(openable.batch.ids if openable else None),
            decisions=self._tally.finish(self._scorer.scores, cutoff),
            trends=self._trends.finish() if self._trends else (),
            ties=self._ties.finish(tie_lines),
        )


class Totals:
    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        self._rows = 0
        self._absolute = np.zeros((forest.outputs, len(forest.features)))
        self._leaf_rows = np.zeros(len(forest.left), np.int64)
        self._least, self._most = np.array(np.inf), np.array(-np.inf)
        self._lowest = self._highest = np.full(len(forest.features), np.nan)

    def add(self, explained: Explained) -> None:
        self._rows += len(explained.margin)
        self._absolute += np.abs(explained.contributions).sum(axis=0, dtype=np.float64)[:, :-1]
        for offset, leaves in zip(self._forest.offsets, explained.leaves.T, strict=False):
            counts = np.bincount(leaves)
            self._leaf_rows[offset : offset + len(counts)] += counts
        prediction = np.nan_to_num(explained.prediction)
        self._least = np.minimum(self._least, prediction.min(axis=0))
        self._most = np.maximum(self._most, prediction.max(axis=0))
        self._lowest = np.fmin(self._lowest, np.fmin.reduce(explained.batch.values))
        self._highest = np.fmax(self._highest, np.fmax.reduce(explained.batch.values))

    def mean_contributions(self) -> NDArray[np.float64]:
        return self._absolute / self._rows

    def node_rows(self) -> NDArray[np.int64]:
        forest, rows = self._forest, self._leaf_rows.copy()
        for depth in reversed(range(forest.depth.max(initial=0))):
            splits = np.flatnonzero((forest.depth == depth) & (forest.left >= 0))
            rows[splits] = rows[forest.left[splits]] + rows[forest.right[splits]]
        return rows

    def out_of_range(self) -> tuple[str, ...]:
        """A sign of other units than in training, as when a pipeline scaled the rows."""
        forest = self._forest
        splits = (forest.left >= 0) & np.isfinite(forest.threshold)
        first, last = np.full((2, len(forest.features)), np.nan)
        np.fmin.at(first, forest.feature[splits], forest.threshold[splits])
        np.fmax.at(last, forest.feature[splits], forest.threshold[splits])
        # One threshold says little about a feature's range. Categories have only the one, 0.
        varied = (first < last) & (self._lowest < self._highest)
        beyond = (self._highest < first) | (self._lowest > last)
        return tuple(forest.features[at].name for at in np.flatnonzero(varied & beyond))

    def empty_histograms(self) -> tuple[Histogram, ...]:
        """Bins that span the predictions seen, for `count_into` to fill."""
        forest = self._forest
        if forest.link in ("argmax", "step"):
            classes = forest.outputs if forest.link == "argmax" else 2
            edges = [np.arange(-0.5, classes, dtype=np.float64)] * len(self._least)
        else:
            spans = zip(self._least.tolist(), self._most.tolist(), strict=True)
            edges = [round_edges(least, most, _BINS) for least, most in spans]
        return tuple(Histogram(each, np.zeros(len(each) - 1, np.int64)) for each in edges)


def count_into(histograms: tuple[Histogram, ...], prediction: Floats, rows: NDArray) -> None:
    """Add predictions, each of which stands for so many rows."""
    for histogram, column in zip(histograms, prediction.T, strict=True):
        bins = histogram.edges[1:-1].searchsorted(column, "right")
        histogram.counts[:] += np.bincount(bins, rows, len(histogram.counts)).astype(np.int64)
