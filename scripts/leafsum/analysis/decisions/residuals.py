"""Predictions against their targets, in bins and by tenths."""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.decisions.facts import Doubles, Residuals
from leafsum.analysis.edges import round_edges
from leafsum.analysis.privacy import CROWD, in_crowds
from leafsum.model.forest import Floats

_FEWEST_BINS, _BINS = 5, 40
_OUTLIERS = 1000  # one row in so many, at each end, may lie off a chart
_BLOCK = 2**20  # rows


def residuals(prediction: Floats, target: Floats, private: bool) -> Residuals:
    """There is at least one row, or a crowd if `private`, and every number is finite."""
    rows = len(target)
    skipped = min(max(rows // _OUTLIERS, CROWD * private), (rows - 1) // 2)
    ends = [skipped, rows - 1 - skipped]
    ascending = np.sort(prediction)
    span = [*ascending[ends].tolist(), *np.partition(target, ends)[ends].tolist()]
    # A cell is shown only if it holds a crowd, so fewer rows need larger cells.
    most_bins = int(np.clip(np.sqrt(rows / CROWD), _FEWEST_BINS, _BINS)) if private else _BINS
    edges = round_edges(min(span), max(span), most_bins)
    least, most = np.partition(target - prediction, ends)[ends].tolist()
    residual_edges = round_edges(least, most, min(2 * most_bins, _BINS))
    starts = _tenths(ascending, CROWD if private else 1)

    bins = len(edges) - 1
    cells = np.zeros(bins * bins, np.int64)
    counts = np.zeros(len(residual_edges) - 1, np.int64)
    sums = np.zeros((4, len(starts) + 1))
    for first in range(0, rows, _BLOCK):
        predicted, actual = prediction[first : first + _BLOCK], target[first : first + _BLOCK]
        across, up = _bins(edges, predicted), _bins(edges, actual)
        cells += np.bincount((across * bins + up)[(across >= 0) & (up >= 0)], minlength=len(cells))
        residual = actual - predicted
        counts += np.bincount(_bins(residual_edges, residual) + 1, minlength=len(counts) + 1)[1:]
        tenth = starts.searchsorted(predicted, "right")
        for line, weights in zip(sums, (None, predicted, actual, np.abs(residual)), strict=True):
            line += np.bincount(tenth, weights, len(line))
    if private:
        cells, counts = in_crowds(cells), in_crowds(counts)
    sizes = sums[0].astype(np.int64)
    grid = cells.reshape(bins, bins)
    return Residuals(rows, edges, grid, residual_edges, counts, sizes, *sums[1:] / sizes)


def _bins(edges: Doubles, values: Floats) -> NDArray[np.intp]:
    """-1 beyond the edges."""
    cuts = edges.astype(np.float32)
    inside = (values >= cuts[0]) & (values <= cuts[-1])
    return np.where(inside, cuts[1:-1].searchsorted(values, "right"), -1)


def _tenths(ascending: Floats, fewest: int) -> Floats:
    """Where each tenth but the first starts. None has under `fewest` rows."""
    rows = len(ascending)
    starts = [0]
    for start in ascending.searchsorted(ascending[np.arange(1, 10) * rows // 10]).tolist():
        if min(start - starts[-1], rows - start) >= fewest:
            starts.append(start)
    return ascending[starts[1:]]
