"""Finds a spreadsheet's rows of totals and averages by doing their arithmetic again."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

_EVIDENCE = 5  # additions that must come out right; fewer happen by chance among small numbers
_EDGE = 3  # so many rows at the top and at the foot are suspect without a label
_MOST_LABELS = 200  # later ones are not looked at
_FIRST_GROUP = 5_000  # rows, within which a subtotal without a label is looked for

type _Numbers = NDArray[np.float64]
type _Tally = NDArray[np.float64]  # (3, columns): the sum, the known cells and the cells not zero


@dataclass(frozen=True)
class _Suspect:
    values: _Numbers
    above: _Tally
    label: str  # "sum", "mean", or empty


class Totals:
    """Takes a table chunk by chunk, and keeps only its sums and the few rows that might be them."""

    def __init__(self) -> None:
        self._rows = self._labels = 0
        self._all: _Tally = np.zeros((3, 1))
        self._suspects: dict[int, _Suspect] = {}
        self._subtotal: int | None = None

    def add(self, values: _Numbers, labels: dict[int, str]) -> None:
        count = len(values)
        if not self._rows:
            self._subtotal = _first_subtotal(values[:_FIRST_GROUP])
        labels = dict(sorted(labels.items())[: max(0, _MOST_LABELS - self._labels)])
        self._labels += len(labels)
        largest = int(np.nansum(np.abs(values), axis=1).argmax())
        edges = [*range(count)[:_EDGE], *range(count)[-_EDGE:]]
        rows = sorted({largest, *edges, *labels})
        for row, stop in zip(rows, [*rows[1:], count], strict=True):
            suspect = _Suspect(values[row].copy(), self._all, labels.get(row, ""))
            self._suspects[self._rows + row] = suspect
            self._all = self._all + _tally(values[row:stop])
        self._rows += count

    def find(self) -> int | None:
        """A row that sums up others, if there is one."""
        found = self._labelled("sum") or self._labelled("mean") or self._unlabelled()
        # The first subtotal comes before a grand total, and a labelled one may come before it.
        subtotal = [] if self._subtotal is None else [self._subtotal]
        return min([*found[:1], *subtotal], default=None)

    def _labelled(self, label: str) -> list[int]:
        """Total and Average are also names and grades, so most rows so called must add up."""
        marked = {row: each for row, each in self._suspects.items() if each.label}
        data = self._all - sum(_tally(each.values[None]) for each in marked.values())
        rows, proven = [], []
        before = np.zeros_like(self._all)
        for row, each in marked.items():
            if each.label == label:
                rows.append(row)
                if any(_sums_up(each.values, part) for part in (data, each.above - before)):
                    proven.append(row)
            before = each.above + _tally(each.values[None])
        # A total in its usual place may be out of date, or leave out rows that a filter hid.
        if label == "sum" and rows == [self._rows - 1] and self._rows > 1:
            return rows
        return proven if 2 * len(proven) > len(rows) else []

    def _unlabelled(self) -> list[int]:
        found = []
        for row, each in self._suspects.items():
            rest = self._all - _tally(each.values[None])
            at_foot = row >= self._rows - _EDGE
            if _is_sum(each.values, rest) or (
                at_foot and (_is_sum(each.values, each.above) or _is_mean(each.values, each.above))
            ):
                found.append(row)
        return found


def _first_subtotal(values: _Numbers) -> int | None:
    """The first group starts at the top, so its subtotal is the sum of all the rows above it."""
    filled: _Numbers = np.nan_to_num(values[:, :50])
    above: _Numbers = np.cumsum(filled, axis=0) - filled
    terms: NDArray[np.intp] = np.cumsum(filled != 0, axis=0) - 1
    right = (filled != 0) & (terms > 1) & _near(filled, above, 1e-6)
    telling = ~np.isnan(values[:, :50]) & ((filled != 0) | (above != 0))
    # Among small whole numbers a sum comes right by chance, so count the digits that agree.
    sizes: _Numbers = np.abs(filled).clip(min=1)
    digits = np.where(filled % 1 == 0, np.log10(sizes), 2.5)
    proof = (right * digits).sum(axis=1)
    most = 2 * right.sum(axis=1) > telling.sum(axis=1)
    rows = np.flatnonzero(most & (right.sum(axis=1) > 1) & (proof >= 5))
    return int(rows[0]) if len(rows) else None


def _tally(values: _Numbers) -> _Tally:
    known = ~np.isnan(values)
    terms = known & (values != 0)
    return np.array([values.sum(axis=0, where=known), known.sum(axis=0), terms.sum(axis=0)])


def _telling(values: _Numbers, tally: _Tally) -> NDArray[np.bool_]:
    """A zero below a column of zeros proves nothing."""
    return ~np.isnan(values) & ((values != 0) | (tally[0] != 0))


def _near(values: _Numbers, wanted: _Numbers, share: float) -> NDArray[np.bool_]:
    return np.abs(values - wanted) <= share * np.abs(wanted)


def _mean(tally: _Tally) -> _Numbers:
    return tally[0] / np.maximum(tally[1], 1)


def _sums_up(values: _Numbers, tally: _Tally) -> bool:
    """Whether most cells are their column's sum or mean, rounded as a sheet may show them."""
    telling = _telling(values, tally)
    right = _near(values, tally[0], 1e-3) | _near(values, _mean(tally), 1e-2)
    return bool(2 * (right & telling & (tally[1] > 1)).sum() > telling.sum())


def _is_sum(values: _Numbers, tally: _Tally) -> bool:
    telling = _telling(values, tally)
    right = telling & (values != 0) & _near(values, tally[0], 1e-4)
    return bool(2 * right.sum() > telling.sum() and (tally[2][right] - 1).sum() >= _EVIDENCE)


def _is_mean(values: _Numbers, tally: _Tally) -> bool:
    """Round numbers prove nothing: a constant or a grid's centre equals its column's mean, too."""
    telling = _telling(values, tally)
    right = _near(values, _mean(tally), 1e-6) & (tally[1] > _EVIDENCE)
    uneven = right & ~_near(values, values.round(2), 1e-6)
    return bool(right[telling].all() and uneven.sum() >= 2)
