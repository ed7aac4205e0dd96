"""Each feature's mean contribution by its value, for a report that may show no single row."""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.privacy import CROWD, in_crowds
from leafsum.analysis.results import Explained, Trend
from leafsum.model.forest import Floats, Forest

_BINS = 16


class Trends:
    """Numbers are binned at the model's own thresholds, which tell nothing of these rows."""

    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        self._starts: dict[int, Floats] = {}
        self._sums: dict[int, NDArray[np.float64]] = {}  # (1 + outputs, bins), the rows first

    def add(self, explained: Explained) -> None:
        for feature in self._forest.tested:
            values = explained.batch.values[:, feature].copy()
            if feature not in self._starts:
                self._starts[feature] = self._choose(feature, values)
                self._sums[feature] = np.zeros(
                    (1 + self._forest.outputs, len(self._starts[feature]))
                )
            starts, sums = self._starts[feature], self._sums[feature]
            bins = starts[1:].searchsorted(values, "right")  # NaN sorts last, as does its bin
            if self._forest.features[feature].categorical:
                bins[(starts[bins] != values) & ~np.isnan(values)] = 0
            columns = (None, *explained.contributions[:, :, feature].T)
            for line, weights in zip(sums, columns, strict=True):
                line += np.bincount(bins, weights, len(line))

    def finish(self) -> tuple[Trend, ...]:
        return tuple(map(self._trend, self._starts))

    def _choose(self, feature: int, values: Floats) -> Floats:
        """By the first batch: its commonest categories, or thresholds that part it evenly."""
        known = np.sort(values[~np.isnan(values)])
        if self._forest.features[feature].categorical:
            codes, counts = np.unique(known[known >= 0], return_counts=True)
            common = np.sort(codes[np.argsort(-counts, kind="stable")[: _BINS - 4]])
            return np.concatenate([[-1], common, [np.nan]], dtype=np.float32)
        cuts = self._forest.thresholds(feature)
        if len(cuts) >= _BINS:
            # Half by rows and half by thresholds, so that a column of mostly zeros shows its tail.
            shares = (np.arange(_BINS // 2) + 0.5) / (_BINS // 2)
            by_rows = known.searchsorted(cuts[:-1]).searchsorted(shares * len(known))
            cuts = cuts[np.union1d(by_rows, (shares * len(cuts)).astype(np.intp))]
        return np.concatenate([[-np.inf], cuts, [np.nan]], dtype=np.float32)

    def _trend(self, feature: int) -> Trend:
        """A thin bin joins its neighbour, or the other categories. What stays thin is left out."""
        starts, sums = self._starts[feature], self._sums[feature]
        home = np.arange(len(starts))
        if self._forest.features[feature].categorical:
            home[:-1][sums[0, :-1] < CROWD] = 0
        else:
            for at in range(1, len(starts) - 1):
                if min(sums[0, home[at - 1] : at].sum(), sums[0, at:-1].sum()) < CROWD:
                    home[at] = home[at - 1]
        joined = np.zeros_like(sums)
        np.add.at(joined.T, home, sums.T)
        kept = joined[0] >= CROWD
        rows = joined[0, kept]
        return Trend(
            feature, starts[kept], in_crowds(rows.astype(np.int64)), joined[1:, kept] / rows
        )
