"""Which way a feature pushes the margin, judged on a sample of the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.explanation import Explanation
from leafsum.analysis.privacy import CROWD
from leafsum.analysis.selection import PLOTTED, Sample
from leafsum.model.forest import Floats

type Way = Literal[
    "rising",  # higher values raise the margin
    "falling",
    "peak",  # rising, then falling
    "valley",
    "mixed",  # none of those
    "categories",
    "missing_raises",  # what counts is whether the value is missing
    "missing_lowers",
    "unknown",  # too few rows differ to tell
]

_BINS = 10
_ONE_WAY = 0.8  # the share of all movement from bin to bin that must follow the shape


@dataclass(frozen=True)
class Direction:
    feature: int
    output: int  # the one that it moves most
    way: Way
    categories: tuple[int, int] | None = None  # the codes that raise and lower most, over all rows


def directions(explanation: Explanation, features: Sequence[int]) -> list[Direction]:
    """Each rests on means over at least CROWD rows, so it tells nothing of a single row."""
    summary, rows = explanation.summary, explanation.rows
    chosen = Sample(rows.count, min(PLOTTED, rows.batch_size)).among(0, rows.count)
    sample = summary.plotted or explanation.at(chosen)
    found = []
    for feature in features:
        output = int(summary.mean_contributions[:, feature].argmax())
        values, pushes = sample.batch.values[:, feature], sample.contributions[:, output, feature]
        way, categories = way_of(values, pushes, explanation.forest.features[feature].categorical)
        found.append(Direction(feature, output, way, categories))
    return found


def way_of(values: Floats, pushes: Floats, categorical: bool) -> tuple[Way, tuple[int, int] | None]:
    absent = np.isnan(values)
    known = values[~absent]
    groups = known if categorical else _bins(known)
    names, which, counts = np.unique(groups, return_inverse=True, return_counts=True)
    crowded = counts >= CROWD
    names, means = names[crowded], (np.bincount(which, pushes[~absent]) / counts)[crowded]
    spread = np.ptp(means) if len(means) else 0
    if min(len(values) - len(known), len(known)) >= CROWD:
        gap = pushes[absent].mean() - pushes[~absent].mean()
        between = gap**2 * absent.mean() * (1 - absent.mean())
        if between > pushes.var() / 2:
            return "missing_raises" if gap > 0 else "missing_lowers", None
    if not spread:
        return "unknown", None
    if categorical:
        sums = (means - np.average(means, weights=counts[crowded])) * counts[crowded]
        return "categories", (int(names[sums.argmax()]), int(names[sums.argmin()]))
    steps, at = np.diff(means), np.arange(len(means) - 1)
    upward: dict[Way, NDArray[np.bool_]] = {
        "rising": at >= 0,
        "falling": at < 0,
        "peak": at < means.argmax(),
        "valley": at >= means.argmin(),
    }
    for way, expected in upward.items():
        if np.abs(steps[(steps > 0) == expected]).sum() >= _ONE_WAY * np.abs(steps).sum():
            return way, None
    return "mixed", None


def _bins(values: Floats) -> NDArray[np.intp]:
    """About a tenth of the rows each, in order. A very common value gets a bin of its own."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    least = max(CROWD, len(values) // _BINS)
    bins, current, filled = [], 0, 0
    for count in counts.tolist():
        if filled >= least or (filled >= CROWD and count >= least):
            current, filled = current + 1, 0
        bins.append(current)
        filled += count
    return np.array(bins, np.intp)[which]
