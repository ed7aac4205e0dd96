"""XGBoost's splits on the columns that come from one of the user's, and what they tell apart."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Feature, Floats, Forest, Ints
from leafsum.model.pipeline.steps import Encoded

Flags = NDArray[np.bool_]


class Splits:
    def __init__(self, forest: Forest, nodes: NDArray[np.intp]) -> None:
        self._forest, self.nodes = forest, nodes
        self.outputs: list[int] = np.unique(forest.feature[nodes]).tolist()
        self._own = [forest.feature[nodes] == output for output in self.outputs]
        self._thresholds = [np.unique(forest.threshold[nodes[own]]) for own in self._own]
        self.thresholds = sum(map(len, self._thresholds))  # how many distinct ones

    def read(self, encoded: Encoded, rows: int) -> Floats:
        """(rows, outputs) the values that the splits test."""
        return encoded.dense(slice(rows), self.outputs)

    def states(self, values: Floats) -> Ints:
        """(rows, outputs). Rows in equal states go the same way at every split."""
        states = np.empty(values.shape, np.int32)
        for at, column in enumerate(values.T):
            if self._forest.features[self.outputs[at]].categorical:
                state = np.nan_to_num(column).clip(-1, 2**24) + 1
            else:
                state = self._thresholds[at].searchsorted(column, "right")
            states[:, at] = np.where(np.isnan(column), -1, state)
        return states

    def agree(self, first: Floats, second: Floats) -> bool:
        return bool((self.states(first) == self.states(second)).all())

    def go_left(self, values: Floats) -> Flags:
        """(nodes, rows)"""
        forest = self._forest
        tested = values.T[np.searchsorted(self.outputs, forest.feature[self.nodes])]
        left = tested < forest.threshold[self.nodes, None]
        for at, node in self._categorical():
            left[at] = (tested[at] < 0) | ~np.isin(np.trunc(tested[at]), forest.category_sets[node])
        return np.where(np.isnan(tested), forest.default_left[self.nodes, None], left)

    def _categorical(self) -> Iterator[tuple[int, int]]:
        sets = self._forest.category_sets
        return ((at, node) for at, node in enumerate(self.nodes.tolist()) if node in sets)


@dataclass(frozen=True, eq=False)
class Rewritten:
    """The same splits, as tests of one feature. Each array follows `Splits.nodes`."""

    feature: Feature
    values: Floats  # (rows,) the feature's, in the user's rows
    swapped: Flags  # whether the children change sides. All that follows is as before they do
    missing_left: Flags
    threshold: Floats | None = None
    apart_left: Flags | None = None  # where `feature.apart` goes
    sets: list[Ints] = field(default_factory=list)  # the codes that go right, once swapped


def as_sets(
    name: str, names: tuple[str, ...], left: Flags, missing_left: Flags, codes: Floats
) -> Rewritten:
    """`left` is (nodes, categories). The shorter list is the one that gets written out."""
    count = left.sum(axis=1)
    swapped = (count == len(names)) | ((count > 0) & (2 * count < len(names)))
    sets = [np.flatnonzero(right).astype(np.int32) for right in left == swapped[:, None]]
    return Rewritten(Feature(name, True, names), codes, swapped, missing_left, sets=sets)
