"""What the report's Decisions part shows. All of it is over every explained row."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Floats

type Counts = NDArray[np.int64]
type Doubles = NDArray[np.float64]

# Counts come in three lines, by the row's target. Without a target, every row's is unknown.
NEGATIVE, POSITIVE, UNKNOWN = range(3)


@dataclass(frozen=True)
class Cut:
    """What one cut-off does. A rate is None if there is no row to take it over."""

    rows: int
    above: int
    known: int  # of those above, with a target
    share: float
    precision: float | None
    recall: float | None


@dataclass(frozen=True, eq=False)
class Cutoffs:
    """Ways to cut one output's scores in two, from all rows above to none.

    Cut k's counts are exact for any cut-off with `under[k] < cut-off <= over[k]`. Without row-level
    data that is one round number, and no class has from one to nine rows between two cuts. Rows
    without a target are then left out, if they are fewer than either class.
    """

    under: Floats  # (cuts,) the highest score below the cut
    over: Floats  # (cuts,) the lowest score at or above it
    above: Counts  # (3, cuts) the rows at or above it
    tied: Counts | None  # (cuts,) the rows whose score is `over`; None without row-level data
    # (tenths + 1,) the cuts that part the rows with a target into tenths. Ties stay together.
    tenths: NDArray[np.intp]
    expected: Doubles  # (tenths,) the mean probability of those rows
    edges: Doubles  # (bins + 1,) round numbers, evenly spaced
    bars: Counts  # (3, bins) a histogram, in crowds without row-level data

    def at(self, cutoff: float) -> Cut | None:
        """None if the counts there are not known."""
        value = np.float32(cutoff)
        if not len(found := np.flatnonzero((self.under < value) & (value <= self.over))):
            return None
        total, above = self.above[:, 0].tolist(), self.above[:, found[0]].tolist()
        caught, known = above[POSITIVE], sum(above[:UNKNOWN])
        precision = caught / known if known else None
        recall = caught / total[POSITIVE] if total[POSITIVE] else None
        return Cut(sum(total), sum(above), known, sum(above) / sum(total), precision, recall)

    @property
    def ks(self) -> float | None:
        """The widest gap between the two classes' shares above a cut."""
        classes = self.above[:UNKNOWN]
        if not classes[:, 0].all():
            return None
        return float(np.abs(np.diff(classes / classes[:, :1], axis=0)).max())


@dataclass(frozen=True, eq=False)
class Residuals:
    """One output against its target. A residual is the target less the prediction.

    Both histograms leave out a few rows at each end, and are in crowds without row-level data.
    """

    rows: int  # with a known target
    edges: Doubles  # (bins + 1,) for predictions and targets alike
    cells: Counts  # (bins, bins) by prediction, then by target
    residual_edges: Doubles
    residuals: Counts
    # (tenths,) of the rows, by ascending prediction. Ties stay together.
    sizes: Counts
    predicted: Doubles  # each tenth's mean
    actual: Doubles
    error: Doubles  # the mean absolute residual


@dataclass(frozen=True, eq=False)
class Decisions:
    """A model has the parts that suit it and its table. The tuples hold its first outputs."""

    cutoffs: tuple[Cutoffs, ...]
    residuals: tuple[Residuals, ...]
    confusion: Counts | None  # (classes, classes) by target, then by prediction
