"""What a comparison with a baseline found. An axis of two is the baseline, then the current."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Check, Explained, Histogram
from leafsum.model.forest import Floats

type Counts = NDArray[np.int64]
type Presence = Literal["both", "added", "dropped"]


@dataclass(frozen=True, eq=False)
class Shift:
    """How one column's values are spread, on both sides.

    Without row-level data, thin bins are joined, counts are rounded down to tens, and there are no
    edges or means: a decile is some row's value, and so is the total of a column of zeros.
    """

    psi: float
    counts: Counts  # (2, bins), the blanks last
    edges: tuple[float, ...] | None = None  # of numbers: where each bin but the first starts
    categories: tuple[str | None, ...] | None = None  # None stands for all others
    means: tuple[float, ...] | None = None  # (2,) of the numbers that are not blank


@dataclass(frozen=True, eq=False)
class Scores:
    """One output's predictions. See `scores_of`."""

    shift: Shift
    means: tuple[float, ...]  # (2,)
    histogram: Histogram  # finer than the shift, with counts of (2, bins)


@dataclass(frozen=True, eq=False)
class Moved:
    """The rows that moved furthest, as each model explains them."""

    sides: tuple[Explained, Explained]
    scores: Floats  # (2, rows) of each row's `output`
    output: NDArray[np.intp]  # (rows,) the one that moved furthest
    features: tuple[str, ...]  # of either model
    difference: NDArray[np.float64]  # (rows, features + 1) in that output's contributions
    lists: dict[str, list[int]]  # for "most" and each crossing: places here, the furthest first


@dataclass(frozen=True, eq=False)
class Moves:
    """What the two models say about the same rows: the current ones."""

    margin: NDArray[np.float64]  # (outputs,) the baseline model's mean margin on them
    distance: float  # how far a row's score moved, on average
    # How many rows went "up" and "down" across the cut-off, or to another "class".
    crossed: dict[str, int]
    # The mean target of those that crossed the cut-off. Empty without row-level data.
    outcomes: dict[str, float]
    moved: Moved | None  # None if no row moved, and without row-level data


@dataclass(frozen=True, eq=False)
class Change:
    """Without row-level data, counts other than `rows` are rounded down to tens."""

    rows: tuple[int, int]  # how many were explained
    checks: tuple[Check, ...]  # of the baseline

    features: tuple[str, ...]  # the current model's, then those that only the baseline has
    presence: tuple[Presence, ...]
    contributions: NDArray[np.float64]  # (2, outputs, features + 1) signed means, the bias last
    shifts: dict[int, Shift]  # by place in `features`; none without a baseline table

    scores: tuple[Scores, ...]  # for each output
    scored_rows: tuple[int, int]  # fewer than `rows` if the scores are of a sample
    cutoff: float | None  # of a binary model: the one given, or else the usual one
    above: Counts  # (2,) rows at or above it

    moves: Moves | None  # None with one model, or if the baseline cannot read the current rows

    @property
    def leading_output(self) -> int:
        """The one whose scores shifted most."""
        return int(np.argmax([each.shift.psi for each in self.scores]))

    @cached_property
    def difference(self) -> NDArray[np.float64]:
        """(outputs, features + 1), which adds up to the change in mean margin."""
        return self.contributions[1] - self.contributions[0]

    @property
    def margins(self) -> NDArray[np.float64]:
        """(2, outputs) the mean margins."""
        return self.contributions.sum(axis=2)
