"""How far the shares of a table that go left at each split are from the covers' shares."""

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

TREES = 32
_MORE_TREES = 96  # for other readings, which are seldom tried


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


class Comparison:
    """A sample of a table, and the trees that each reading of it is held against."""

    def __init__(self, model: Model, sample: Batch, trees: int = TREES) -> None:
        self.model, self.forest, self.sample = model, model.forest, sample
        self.values = sample.values
        self.trees = FirstTrees(model.forest, trees)

    @cached_property
    def margin(self) -> Floats:
        """(rows, outputs) from all the trees, for the table as it stands."""
        return self.model.referee.margin(self.sample.seen, self.sample.base_margin)

    @cached_property
    def deeper(self) -> Comparison:
        """Over more trees, which test more of the features."""
        if self.trees.count == self.forest.trees:
            return self
        return Comparison(self.model, self.sample, _MORE_TREES)

    @cached_property
    def as_it_stands(self) -> Score:
        return self.score(self.values)

    def margin_of(self, values: Floats) -> Floats:
        if values is self.values:
            return self.margin
        return self.model.referee.margin(values, self.sample.base_margin)

    def final_margin(self, values: Floats, stretch: float) -> Floats:
        """The margins, `stretch` times as far from their start."""
        given = self.sample.base_margin
        start = self.forest.intercept if given is None else given
        return start + np.float32(stretch) * (self.margin_of(values) - start)

    def score(self, values: Floats, row_weights: Floats | None = None, stretch: float = 1) -> Score:
        forest, trees = self.forest, self.trees
        if self.sample.encoded is None:
            leaves = trees.leaves(values)
        else:
            reached = self.model.referee.leaves(self.sample.encoded)[:, : trees.count]
            leaves = np.ascontiguousarray((reached + trees.roots).T)
        hessians, squared = self._hessians(values, leaves, stretch)
        if row_weights is not None:
            hessians, squared = hessians * row_weights, squared * np.square(row_weights)
        total, squares = trees.totals(leaves, hessians), trees.totals(leaves, squared)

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

    def _hessians(self, values: Floats, leaves: NDArray[np.intp], stretch: float) -> Floats:
        """(2, trees, rows) each row's expected hessian, and its expected square."""
        forest, given = self.forest, self.sample.base_margin
        final = self.final_margin(values, stretch) if needs_final_margin(self.model) else None
        margin = np.tile(forest.intercept, (len(values), 1)) if given is None else given.copy()
        hessians = np.empty((2, *leaves.shape), np.float32)
        for tree, reached in enumerate(leaves):
            if tree == 0 or forest.tree_round[tree] != forest.tree_round[tree - 1]:
                of_round = np.array(expected_hessians(self.model, margin, final))
                if forest.vector_leaves:
                    summed = of_round[0].sum(axis=1, keepdims=True)
                    of_round = np.array([summed, np.square(summed)])
            output = forest.tree_output[tree]
            hessians[:, tree] = of_round[:, :, 0 if forest.vector_leaves else output]
            margin[:, output] += forest.value.take(reached) * forest.tree_weight[tree]
        return hessians
