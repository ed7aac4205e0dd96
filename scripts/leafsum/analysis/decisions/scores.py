"""Every score of one output, parted by the row's target: four bytes a row."""

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Floats


class Scores:
    def __init__(self) -> None:
        self.soft = False  # whether some target lies between 0 and 1
        self._parts: tuple[list[Floats], ...] = ([], [], [])

    def add(self, scores: Floats, target: NDArray[np.float64] | None) -> None:
        target = np.full(len(scores), np.nan) if target is None else target
        negative, positive = target == 0, target == 1
        other = ~(negative | positive)
        self.soft |= not np.isnan(target[other]).all()
        for parts, rows in zip(self._parts, (negative, positive, other), strict=True):
            parts.append(scores[rows])

    def ascending(self) -> list[Floats]:
        """Of the negative rows, the positive ones and the others."""
        for parts in self._parts:
            if len(parts) > 1:
                parts[:] = [np.concatenate(parts)]
            parts[0].sort()
        return [parts[0] for parts in self._parts]

    def auc(self) -> float:
        """The chance that a positive row outscores a negative one, counting a tie as half."""
        low, high, _ = self.ascending()
        if not len(high) or not len(low):
            return np.nan
        beaten = sum(int(low.searchsorted(high, side).sum()) for side in ("left", "right"))
        return beaten / (2 * len(high) * len(low))
