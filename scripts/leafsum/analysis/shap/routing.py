"""Which way each row goes at any split, whether or not its own path leads there."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Floats, Forest, Ints

Indices = NDArray[np.intp]
Ranks = NDArray[np.unsignedinteger]


class Router:
    """Replaces values by their ranks among the model's thresholds, which mostly fit in a byte."""

    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        splits = np.flatnonzero(forest.left >= 0)
        splits = splits[np.argsort(forest.feature[splits], kind="stable")]
        used, starts, counts = np.unique(
            forest.feature[splits], return_index=True, return_counts=True
        )
        self._marks: dict[int, NDArray] = {}  # a feature's thresholds, or its listed codes
        self._line = np.zeros(len(forest.left), np.intp)  # the line of `ranks` that a split reads
        self._start = np.full(len(forest.left), -1)  # where a split's `_answers` begin, if any
        limit = np.zeros(len(forest.left), np.intp)
        answers, filled, highest = [np.empty(0, bool)], 0, []
        for index, (feature, start, count) in enumerate(zip(used, starts, counts, strict=True)):
            own = splits[start : start + count]
            self._line[own] = 2 * index
            left = None  # (splits, ranks), where one comparison cannot tell
            if forest.features[feature].categorical:
                sets = [forest.category_sets[split] for split in own.tolist()]
                marks, listed = np.unique(np.concatenate(sets), return_inverse=True)
                left = np.ones((count, len(marks) + 2), bool)  # then: any other code, missing
                left[np.repeat(np.arange(count), [len(codes) for codes in sets]), listed] = False
                left[:, -1] = forest.default_left[own]
            elif forest.features[feature].apart is not None:
                assert forest.apart_left is not None
                marks, rank = np.unique(forest.threshold[own], return_inverse=True)
                left = np.arange(len(marks) + 1) <= rank[:, None]  # then: missing, the value apart
                left = np.c_[left, forest.default_left[own], forest.apart_left[own]]
            else:
                marks, limit[own] = np.unique(forest.threshold[own], return_inverse=True)
                self._line[own] += forest.default_left[own]
            self._marks[int(feature)] = marks
            highest.append(len(marks) if left is None else left.shape[1] - 1)
            if left is not None:
                self._start[own] = filled + np.arange(count) * left.shape[1]
                answers.append(left.ravel())
                filled += left.size
        self._limit = limit.astype(np.min_scalar_type(max(highest, default=0)))
        self._answers = np.concatenate(answers)

    def ranks(self, values: Floats, each: Callable[..., Iterable[None]] = map) -> Ranks:
        """(2 * used features, rows). A missing number ranks last in one line, first in the next."""
        ranks = np.zeros((len(self._marks), 2, len(values)), self._limit.dtype)

        def fill(lines: Ranks, feature: int, marks: NDArray) -> None:
            column = values[:, feature].copy()
            if self._forest.features[feature].categorical:
                codes = np.where(column < 0, -1, np.trunc(column))
                lines[0] = np.where(np.isin(codes, marks), marks.searchsorted(codes), len(marks))
                lines[0, np.isnan(column)] = len(marks) + 1
            elif (apart := self._forest.features[feature].apart) is not None:
                lines[0] = marks.searchsorted(column, "right")
                lines[0, np.isnan(column)] = len(marks) + 1
                lines[0, column == apart] = len(marks) + 2
            else:
                lines[:] = marks.searchsorted(column, "right")
                lines[1, np.isnan(column)] = 0

        list(each(fill, ranks, self._marks, self._marks.values()))
        return ranks.reshape(-1, len(values))

    def leaves(self, values: Floats) -> Ints:
        """(rows, trees) node ids, as `pred_leaf`."""
        forest, ranks = self._forest, self.ranks(values)
        nodes = np.tile(forest.offsets[:-1].astype(np.intp), len(values))
        moving = np.arange(len(nodes))
        while len(moving := moving[forest.left[nodes[moving]] >= 0]):
            splits = nodes[moving]
            tested = ranks[self._line[splits], moving // forest.trees]
            left = self._answer(splits, tested[:, None])[:, 0]
            nodes[moving] = np.where(left, forest.left[splits], forest.right[splits])
        return (nodes.reshape(len(values), -1) - forest.offsets[:-1]).astype(np.int32)

    def goes_left(self, splits: Indices, ranks: Ranks) -> NDArray[np.bool_]:
        """(splits, rows)"""
        return self._answer(splits, ranks[self._line[splits]])

    def _answer(self, splits: Indices, tested: Ranks) -> NDArray[np.bool_]:
        left = tested <= self._limit[splits, None]
        start = self._start[splits]
        if (listed := start >= 0).any():
            left[listed] = self._answers.take(start[listed, None] + tested[listed])
        return left
