"""Notices a spreadsheet's row of totals, which would otherwise be explained as data."""

import numpy as np

from leafsum.model.forest import Floats

_EVIDENCE = 5  # additions that must come out right; fewer happen by chance among small numbers


class ColumnSums:
    def __init__(self, width: int) -> None:
        self._sums = np.zeros(width)
        self._terms = np.zeros(width, np.int64)
        self._last = np.zeros(width)

    def add(self, values: Floats) -> None:
        if len(values):
            known = np.nan_to_num(values)
            self._sums += known.sum(axis=0, dtype=np.float64)
            self._terms += np.count_nonzero(known, axis=0)
            self._last = known[-1].astype(np.float64)

    def are_in_last_row(self) -> bool:
        """Whether most numbers in the last row are the sums of their columns."""
        filled = self._last != 0
        summed = filled & np.isclose(self._sums - self._last, self._last, rtol=1e-4, atol=0)
        additions = (self._terms[summed] - 2).sum()
        return bool(2 * summed.sum() > filled.sum() and additions >= _EVIDENCE)
