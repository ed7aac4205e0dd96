"""The population stability index, and the bins that it is taken over."""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.change.facts import Counts, Shift
from leafsum.analysis.privacy import CROWD, in_crowds
from leafsum.model.forest import Floats

SLIGHT, LARGE = 0.1, 0.25  # the customary marks
_LEAST_SHARE = 1e-4  # an empty bin would make the index infinite
_NAMED = 30  # categories with a bin of their own; the rarer share one


def psi(counts: NDArray[np.number]) -> float:
    baseline, current = (counts / counts.sum(axis=1, keepdims=True)).clip(min=_LEAST_SHARE)
    return float(((current - baseline) * np.log(current / baseline)).sum())


def chance_psi(bins: int, rows: tuple[int, int]) -> float:
    """The index that two samples of one population stay under, 19 times in 20.

    It is then (1/n + 1/m) times chi-squared, whose quantile is by Wilson and Hilferty's formula.
    """
    freedom = max(bins - 1, 1)
    spread = 2 / (9 * freedom)
    return (1 / rows[0] + 1 / rows[1]) * freedom * (1 - spread + 1.645 * spread**0.5) ** 3


class NumberBins:
    """Cut by the `baseline` values, with one more bin for blanks."""

    def __init__(self, baseline: Floats) -> None:
        self._edges = _edges(np.sort(baseline[np.isfinite(baseline)]).astype(np.float64))
        self._counts = np.zeros((2, len(self._edges) + 2), np.int64)
        self._sums = np.zeros(2)

    def add(self, side: int, values: Floats) -> None:
        known = values[~np.isnan(values)].astype(np.float64)
        # Nine comparisons take less time than one search.
        reached = [len(known), *(int(np.count_nonzero(known >= edge)) for edge in self._edges), 0]
        self._counts[side] += [*-np.diff(reached), len(values) - len(known)]
        self._sums[side] += known.sum()

    def shift(self, private: bool) -> Shift:
        counts = self._counts
        if not private:
            with np.errstate(invalid="ignore"):
                means = tuple((self._sums / counts[:, :-1].sum(axis=1)).tolist())
            return Shift(psi(counts), counts, tuple(self._edges.tolist()), means=means)
        bins = [each for each in counts[:, :-1].T if each.any()]
        while len(bins) > 1 and (thin := [at for at, each in enumerate(bins) if _thin(each)]):
            joining = bins.pop(thin[0])
            neighbour = max(thin[0] - 1, 0)
            bins[neighbour] = bins[neighbour] + joining
        return _concealed(np.column_stack([*bins, counts[:, -1]]))


class CategoryBins:
    """Categories are matched by name, since each side may have its own codes for them."""

    def __init__(self, names: tuple[tuple[str, ...] | None, ...]) -> None:
        self._names = names
        self._counts: dict[str, Counts] = {}
        self._blanks = np.zeros(2, np.int64)

    def add(self, side: int, values: Floats) -> None:
        names, blank = self._names[side], np.isnan(values)
        self._blanks[side] += blank.sum()
        codes, counts = np.unique_counts(values[~blank])
        for code, count in zip(map(int, codes), counts, strict=True):
            name = names[code] if names else str(code)
            self._counts.setdefault(name, np.zeros(2, np.int64))[side] += count

    def shift(self, private: bool) -> Shift:
        every = np.column_stack([*self._counts.values(), self._blanks])
        shares = (every / every.sum(axis=1, keepdims=True)).max(axis=0)[:-1]
        order = np.argsort(-shares, kind="stable").tolist()
        own = [at for at in order if not (private and _thin(every[:, at]))][:_NAMED]
        others = np.delete(every[:, :-1], own, axis=1).sum(axis=1)
        counts = np.column_stack([every[:, own], others, self._blanks])
        seen = list(self._counts)
        names = (*(seen[at] for at in own), None)
        return _concealed(counts, names) if private else Shift(psi(counts), counts, None, names)


def _edges(known: NDArray[np.float64]) -> NDArray[np.float64]:
    """The deciles. If most rows have one value, a bin for it and the quartiles of the others."""
    if not len(known):
        return known
    usual = known[len(known) // 2]
    others = known[known != usual]
    if 2 * len(others) >= len(known):
        return np.unique(np.quantile(known, np.arange(1, 10) / 10))
    quartiles = np.quantile(others, [0.25, 0.5, 0.75]) if len(others) else others
    return np.union1d([usual, np.nextafter(usual, np.inf)], quartiles)


def _thin(counts: NDArray[np.int64]) -> bool:
    return bool(((counts > 0) & (counts < CROWD)).any())


def _concealed(counts: Counts, categories: tuple[str | None, ...] | None = None) -> Shift:
    """For the index, the rows of a bin that is still thin go with the most rows of their side."""
    thin = (counts < CROWD) * counts
    joined = counts - thin
    joined[[0, 1], counts.argmax(axis=1)] += thin.sum(axis=1)
    # Left empty, 9 rows against 10 would look like a large shift. So the bin gets the count under
    # a crowd that is nearest to the other side's share, which says nothing of the true one.
    rows = joined.sum(axis=1, keepdims=True)
    lent = np.minimum((joined / rows)[::-1] * rows, CROWD - 1) * (joined == 0)
    filled = joined + lent
    filled[[0, 1], joined.argmax(axis=1)] -= np.minimum(lent.sum(axis=1), joined.max(axis=1) / 2)
    return Shift(psi(filled), in_crowds(counts), categories=categories)
