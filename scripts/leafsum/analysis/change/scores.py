"""The predictions of both sides, and how differently they are spread."""

import numpy as np

from leafsum.analysis.change.facts import Scores
from leafsum.analysis.change.stability import NumberBins
from leafsum.analysis.edges import round_edges
from leafsum.analysis.privacy import crowded_bins
from leafsum.analysis.results import Histogram, Predicted
from leafsum.model.forest import Floats, Forest
from leafsum.model.link import apply_link

_BINS = 50


def scores_of(forest: Forest, rows: Predicted) -> Floats:
    """(rows, outputs): the predictions or, where those are bare classes, what lies behind them."""
    if forest.task.kind == "multiclass":
        return apply_link("softmax", rows.margin)
    return rows.margin if forest.link == "step" else np.nan_to_num(rows.prediction)


def compare_scores(baseline: Floats, current: Floats, private: bool) -> Scores:
    """Of one output."""
    sides = baseline, current
    bins = NumberBins(baseline)
    for side, scores in enumerate(sides):
        bins.add(side, scores)
    edges = round_edges(float(min(map(np.min, sides))), float(max(map(np.max, sides))), _BINS)
    inner = edges[1:-1].astype(np.float32)  # as a cut-off is compared
    counts = np.array(
        [np.bincount(inner.searchsorted(each, "right"), minlength=len(edges) - 1) for each in sides]
    )
    histogram = Histogram(edges, counts)
    if private:
        histogram = crowded_bins(histogram, classes=False)
    means = tuple(float(each.mean(dtype=np.float64)) for each in sides)
    return Scores(bins.shift(private), means, histogram)
