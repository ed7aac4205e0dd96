"""Send rows down a model's first trees, all trees at once."""

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Floats, Forest

_NODES = 40_000  # deep trees are fewer
_CODES = 2**24  # category codes are below this


class FirstTrees:
    """The first trees, since their rows' hessians can be worked out without the later ones."""

    def __init__(self, forest: Forest, trees: int) -> None:
        affordable = int(np.searchsorted(forest.offsets, _NODES))
        self.count = min(forest.trees, trees, affordable)
        self.roots = forest.offsets[: self.count].astype(np.intp)
        self.nodes = end = int(forest.offsets[self.count])
        left, depth = forest.left[:end], forest.depth[:end]
        self.splits = np.flatnonzero(left >= 0)
        self.levels = [self.splits[depth[self.splits] == level] for level in range(depth.max())]
        self.features = np.unique(forest.feature[self.splits])

        # A leaf leads to itself: nothing is at or above a threshold of NaN.
        self._left, self._right = np.where(left >= 0, left, np.arange(end)), forest.right
        self._threshold = np.where(left >= 0, forest.threshold[:end], np.float32("nan"))
        column = np.searchsorted(self.features, forest.feature[:end])
        self._column = column + len(self.features) * ~forest.default_left[:end]
        sets = {at: codes for at, codes in forest.category_sets.items() if at < end}
        self._categorical = np.zeros(end, bool)
        self._categorical[list(sets)] = True
        keys = [at * _CODES + sets[at].astype(np.int64) for at in sorted(sets)]
        self._going_right = np.concatenate([*keys, [end * _CODES]])

    def leaves(self, values: Floats) -> NDArray[np.intp]:
        """(trees, rows) positions in the forest. A pipeline's forest cannot be routed so."""
        tested = values[:, self.features]
        # Each split reads the copy in which a missing value goes its default way.
        missing = np.isnan(tested)
        cells = np.hstack([np.where(missing, -np.inf, tested), np.where(missing, np.inf, tested)])
        starts = np.arange(len(values)) * cells.shape[1]
        node = np.repeat(self.roots[:, None], len(values), axis=1)
        for _ in self.levels:
            value = cells.take(self._column.take(node) + starts)
            right = value >= self._threshold.take(node)
            if len(self._going_right) > 1:
                coded = self._categorical.take(node) & np.isfinite(value)
                keys = node[coded] * _CODES + np.clip(value[coded], -1, _CODES - 1).astype(np.int64)
                right[coded] = self._going_right[np.searchsorted(self._going_right, keys)] == keys
            node = self._left.take(node) + right
        return node

    def totals(self, leaves: NDArray[np.intp], weights: Floats) -> NDArray[np.float64]:
        """(nodes,) the sum of the weights of the rows that reach each node."""
        totals = np.bincount(leaves.ravel(), weights.ravel(), self.nodes).astype(np.float64)
        for splits in reversed(self.levels):
            totals[splits] = totals[self._left[splits]] + totals[self._right[splits]]
        return totals
