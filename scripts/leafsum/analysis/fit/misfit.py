"""How far the shares of a table that go left at each split are from the covers' shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.fit.routing import FirstTrees
from leafsum.model.forest import Floats
from leafsum.model.hessians import expected_hessians, needs_final_margin
from leafsum.model.model import Model
from leafsum.table.batch import Batch

type Doubles = NDArray[np.float64]
type Indices = Sequence[int] | NDArray[np.intp]

TREES = 32


def feature_misfit(model: Model, values: Floats, base_margin: Floats | None = None) -> Doubles:
    """(features,) how far the rows are from the training rows, in nats for each row and tree.

    It is near 0, on either side, for rows like the training rows, and 0 for a feature that the
    first trees do not test.
    """
    sample = Batch(np.arange(len(values)), values, base_margin=base_margin)
    return Comparison(model, sample).as_it_stands.misfit


def gap(share: Doubles, other: Doubles) -> Doubles:
    """Near the KL divergence for close shares, but finite, and as noisy at 1% as at 50%."""
    return 2 * np.square(np.arcsin(np.sqrt(share)) - np.arcsin(np.sqrt(other)))


@dataclass(frozen=True, eq=False)
class Score:
    """One reading's fit. Each array is (features,), and a mean over the trees."""

    misfit: Doubles  # the gaps less what chance would give, weighted by each split's share of rows
    noise: Doubles  # its standard deviation by chance, at most: trees repeat each other's splits
    reach: Doubles  # the sum of those weights

    @property
    def evidence(self) -> Doubles:
        return self.misfit / np.maximum(self.noise, 1e-12)

    @property
    def size(self) -> Doubles:
        """The mean gap at a feature's splits, however few they are. 0.02 is 50% against 60%."""
        return self.misfit / np.maximum(self.reach, 1e-12)


@dataclass(frozen=True)
class Trial:
    """Another reading against the table as it stands, at the splits of the features it changes."""

    gain: float  # the misfit that it removes, in units of noise
    left: float  # the share of the misfit that remains, beyond noise
    misfit: float  # over all features


class Comparison:
    """A sample of a table, and the trees that each reading of it is held against."""

    def __init__(self, model: Model, sample: Batch, trees: int = TREES) -> None:
        self.model, self.forest, self.sample = model, model.forest, sample
        self.values = sample.values
        self.trees = FirstTrees(model.forest, trees)

    @cached_property
    def margin(self) -> Floats:
        """(rows, outputs) from all the trees, for the table as it stands."""
        return self.margin_of(self.values)

    @cached_property
    def as_it_stands(self) -> Score:
        return self.score(self.values)

    def margin_of(self, values: Floats) -> Floats:
        return self.model.referee.margin(values, self.sample.base_margin)

    def trial(self, values: Floats, features: Indices) -> Trial:
        before, after = self.as_it_stands, self.score(values)
        was, remains = before.misfit[features].sum(), after.misfit[features].sum()
        # Different features' splits err independently.
        noise = max(np.linalg.norm(np.maximum(before.noise, after.noise)[features]), 1e-12)
        left = max(remains - 2 * noise, 0) / max(was, 1e-12)
        return Trial(float((was - remains) / noise), float(left), float(after.misfit.sum()))

    def score(self, values: Floats, row_weights: Floats | None = None) -> Score:
        forest, trees = self.forest, self.trees
        leaves = trees.leaves(values)
        hessians = self._hessians(values, leaves)
        if row_weights is not None:
            hessians *= row_weights
        total, squares = trees.totals(leaves, hessians), trees.totals(leaves, np.square(hessians))

        at = trees.splits[(squares[trees.splits] > 0) & (forest.cover[trees.splits] > 0)]
        tree = np.searchsorted(trees.roots, at, side="right") - 1
        root, left = trees.roots[tree], forest.left[at]
        cover = forest.cover[: trees.nodes].astype(np.float64)
        gaps = gap(total[left] / total[at], np.minimum(cover[left] / cover[at], 1))
        # Both are samples. A node's training rows are counted as its cover over a row's hessian.
        row_hessian = squares[at] / total[at]
        chance = 0.5 * row_hessian * (1 / total[at] + 1 / cover[at])
        weight = np.minimum(total[at] / total[root], cover[at] / cover[root]) / trees.count

        feature, count = forest.feature[at], len(forest.features)
        pairs, pair = np.unique(tree * count + feature, return_inverse=True)
        spread = np.sqrt(np.bincount(pair, 2 * np.square(weight * chance)))
        return Score(
            misfit=np.bincount(feature, weight * (gaps - chance), count).astype(np.float64),
            noise=np.bincount(pairs % count, spread, count).astype(np.float64),
            reach=np.bincount(feature, weight, count).astype(np.float64),
        )

    def _hessians(self, values: Floats, leaves: NDArray[np.intp]) -> Floats:
        """(trees, rows)"""
        forest, given = self.forest, self.sample.base_margin
        final = None
        if needs_final_margin(self.model):
            final = self.margin if values is self.values else self.margin_of(values)
        margin = np.tile(forest.intercept, (len(values), 1)) if given is None else given.copy()
        hessians = np.empty(leaves.shape, np.float32)
        for tree, reached in enumerate(leaves):
            if tree == 0 or forest.tree_round[tree] != forest.tree_round[tree - 1]:
                of_round = expected_hessians(self.model, margin, final)
            output = forest.tree_output[tree]
            hessians[tree] = of_round[:, output]
            margin[:, output] += forest.value.take(reached) * forest.tree_weight[tree]
        return hessians
