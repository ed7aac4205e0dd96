"""The rule that a group of rows shares, found for many groups at once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leafsum.analysis.results import Condition
from leafsum.model.forest import Floats, Forest, Ints

Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Rules:
    """One conjunction per group, as arrays; `Condition` explains the fields."""

    low: Floats  # (groups, features)
    high: Floats  # (groups, features)
    missing: Flags  # (groups, features)
    # A categorical feature -> its codes, and which of them each group admits: (groups, codes).
    categories: dict[int, tuple[Ints, Flags]]
    # A feature -> the value that it routes apart, and whether each group admits that: (groups,).
    apart: dict[int, tuple[float, Flags]]

    def exceptions(self, feature: int) -> tuple[Flags, Flags]:
        """Which groups admit the value apart from outside their range, and which bar it inside."""
        value, admitted = self.apart[feature]
        inside = (self.low[:, feature] <= value) & (value < self.high[:, feature])
        return admitted & ~inside, inside & ~admitted

    def bound(self) -> Flags:
        """(groups, features): whether the rule says anything about the feature."""
        bound = (self.low > -np.inf) | (self.high < np.inf) | ~self.missing
        for feature, (_, admitted) in self.categories.items():
            bound[:, feature] |= ~admitted.all(axis=1)
        for feature, (_, admitted) in self.apart.items():
            bound[:, feature] |= ~admitted
        return bound

    def of(self, groups: NDArray[np.intp]) -> Rules:
        categories = {at: (codes, some[groups]) for at, (codes, some) in self.categories.items()}
        apart = {at: (value, some[groups]) for at, (value, some) in self.apart.items()}
        return Rules(self.low[groups], self.high[groups], self.missing[groups], categories, apart)

    def conditions(self) -> list[tuple[Condition, ...]]:
        return [
            tuple(self._condition(group, int(feature)) for feature in np.flatnonzero(bound))
            for group, bound in enumerate(self.bound())
        ]

    def _condition(self, group: int, feature: int) -> Condition:
        at = group, feature
        missing = bool(self.missing[at])
        if feature in self.categories:
            codes, admitted = self.categories[feature]
            chosen = tuple(codes[admitted[group]].tolist())
            return Condition(feature, categories=chosen, missing=missing)
        also = without = None
        if feature in self.apart:
            value = self.apart[feature][0]
            also, without = (value if each[group] else None for each in self.exceptions(feature))
        low, high = float(self.low[at]), float(self.high[at])
        return Condition(feature, low, high, missing=missing, also=also, without=without)


class RuleFinder:
    def __init__(self, forest: Forest, seen: Mapping[int, ArrayLike]) -> None:
        """`seen` has the codes that the rows hold, for each categorical feature in use."""
        self._forest = forest
        self._thresholds = {
            feature: np.r_[-np.inf, forest.thresholds(feature), np.inf].astype(np.float32)
            for feature in forest.tested
            if not forest.features[feature].categorical
        }
        # For each categorical feature, its splits and the codes that they send right.
        self._sets: dict[int, dict[int, Ints]] = {
            feature: {} for feature in forest.tested if feature not in self._thresholds
        }
        for node, codes in forest.category_sets.items():
            self._sets[int(forest.feature[node])][node] = codes
        # A rule lists what it admits, so it must know every named, tested or seen category.
        self._codes: dict[int, Ints] = {}
        for feature, sets in self._sets.items():
            named = np.arange(len(forest.features[feature].categories or ()))
            held = np.asarray(seen[feature]).astype(np.int32)
            self._codes[feature] = np.unique(np.concatenate([named, held, *sets.values()]))
        self._packed: dict[int, NDArray[np.uint64]] = {}

    def cells(self) -> int:
        """About how many numbers it takes to find one group's rule."""
        words = sum(map(len, self._codes.values())) // 64
        return max(self._forest.trees * (1 + words), len(self._forest.features))

    def around(self, values: Floats, starts: NDArray[np.intp]) -> Rules:
        """The tightest rules over the model's thresholds. Group g begins at row `starts[g]`."""
        rules = self.free(len(starts))
        absent = np.isnan(values)
        some_absent = np.logical_or.reduceat(absent, starts)
        apart = {at: values[:, at] == value for at, (value, _) in rules.apart.items()}
        values = values.copy() if apart else values
        for feature, rows in apart.items():
            values[rows, feature] = np.nan
        least, most = np.fmin.reduceat(values, starts), np.fmax.reduceat(values, starts)
        for feature, edges in self._thresholds.items():
            # Where all are missing, NaN sorts last: low is inf, which admits no number.
            rules.low[:, feature] = edges[edges.searchsorted(least[:, feature], "right") - 1]
            rules.high[:, feature] = edges[edges[:-1].searchsorted(most[:, feature], "right")]
        # A feature that spans all its thresholds is free, whether or not a value is missing.
        free = ~rules.bound()
        rules.missing[:] = some_absent | free
        for feature, (_, admitted) in rules.apart.items():
            admitted[:] = np.logical_or.reduceat(apart[feature], starts) | free[:, feature]
        group = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(values)))
        for feature, (codes, admitted) in rules.categories.items():
            present = ~absent[:, feature]
            admitted[:] = False
            admitted[group[present], codes.searchsorted(np.trunc(values[present, feature]))] = True
            rules.missing[:, feature] = some_absent[:, feature] | admitted.all(axis=1)
        return rules

    def along(self, leaves: Ints) -> Rules:
        """For each row, the intersection of its paths: what it takes to reach the same leaves."""
        forest = self._forest
        rules = self.free(len(leaves))
        node = (leaves + forest.offsets[:-1]).ravel().astype(np.intp)
        group = np.repeat(np.arange(len(leaves)), forest.trees)
        while (below_root := forest.parent[node] >= 0).any():
            child, group = node[below_root], group[below_root]
            node = forest.parent[child]
            left, tested = forest.left[node] == child, forest.feature[node]
            cell, threshold = group * len(forest.features) + tested, forest.threshold[node]
            np.maximum.at(rules.low.ravel(), cell, np.where(left, -np.inf, threshold))
            np.minimum.at(rules.high.ravel(), cell, np.where(left, threshold, np.inf))
            rules.missing.ravel()[cell[left != forest.default_left[node]]] = False
            if forest.apart_left is not None:
                for feature, (_, admitted) in rules.apart.items():
                    admitted[group[(tested == feature) & (left != forest.apart_left[node])]] = False
            for feature, (codes, admitted) in rules.categories.items():
                here = np.flatnonzero(tested == feature)
                splits, split = np.unique(node[here], return_inverse=True)
                passing = self._sent_right(feature, splits)[split]
                np.invert(passing, out=passing, where=left[here, None])
                groups, starts = np.unique(group[here], return_index=True)
                common = np.bitwise_and.reduceat(passing, starts).view(np.uint8)
                admitted[groups] &= np.unpackbits(common, axis=1, count=len(codes)).view(bool)
        # A categorical split's threshold means nothing.
        rules.low[:, list(self._sets)], rules.high[:, list(self._sets)] = -np.inf, np.inf
        return rules

    def _sent_right(self, feature: int, splits: NDArray[np.intp]) -> NDArray[np.uint64]:
        """(splits, words): a bit for each code, since a feature can have many thousands."""
        codes = self._codes[feature]
        words = np.empty((len(splits), -(-len(codes) // 64)), np.uint64)
        for line, split in zip(words, splits.tolist(), strict=True):
            if split not in self._packed:
                listed = np.zeros(64 * len(line), bool)
                listed[codes.searchsorted(self._sets[feature][split])] = True
                self._packed[split] = np.packbits(listed).view(np.uint64)
            line[:] = self._packed[split]
        return words

    def free(self, groups: int) -> Rules:
        """Rules that admit everything."""
        shape = groups, len(self._forest.features)
        categories = {
            feature: (codes, np.ones((groups, len(codes)), bool))
            for feature, codes in self._codes.items()
        }
        low, high = np.full(shape, -np.inf, np.float32), np.full(shape, np.inf, np.float32)
        apart = {
            at: (feature.apart, np.ones(groups, bool))
            for at, feature in enumerate(self._forest.features)
            if feature.apart is not None and feature.apart_held
        }
        return Rules(low, high, np.ones(shape, bool), categories, apart)
