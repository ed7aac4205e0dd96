"""What contributions need to know about the path to each node."""

from functools import lru_cache

import numpy as np

from leafsum.analysis.shap.routing import Indices, Router
from leafsum.model.forest import Forest


@lru_cache(2)
def paths_of(forest: Forest) -> Paths:
    """Kept for the last models, since a service explains row after row with one model."""
    return Paths(forest)


class Paths:
    """Per-node arrays. A node stands for the edge that leads to it, too."""

    def __init__(self, forest: Forest) -> None:
        self.forest = forest
        self.router = Router(forest)
        nodes = len(forest.left)
        splits = np.flatnonzero(forest.left >= 0)
        splits = splits[np.argsort(forest.depth[splits], kind="stable")]
        # The splits of all trees, one array per depth.
        self.levels = np.split(splits, np.flatnonzero(np.diff(forest.depth[splits])) + 1)
        self.children = np.stack([forest.left, forest.right], axis=1)
        self.tree = np.repeat(np.arange(forest.trees), np.diff(forest.offsets))
        self.value = forest.value.astype(np.float64) * forest.tree_weight[self.tree]
        self.parent = forest.parent

        # The share of its parent's cover that a node gets. Only a leaf can have no cover.
        self.fraction = np.ones(nodes)
        cover = forest.cover.astype(np.float64)
        self.fraction[self.children[splits]] = cover[self.children[splits]] / cover[splits, None]

        # For a split: the last edge above it that tests the same feature, or -1.
        self.previous = self._previous(splits)
        # For a split: the product of the fractions of all such edges.
        self.kept = np.ones(nodes)
        # For a split: how many distinct features its path tests, its own included.
        self.distinct = np.zeros(nodes, np.intp)
        reached = (forest.depth == 0).astype(np.float64)
        for level in self.levels:
            edge = self.previous[level]
            repeat = edge >= 0
            self.kept[level[repeat]] = (
                self.kept[self.parent[edge[repeat]]] * self.fraction[edge[repeat]]
            )
            self.distinct[level] += ~repeat
            below = self.children[level]
            self.distinct[below] = self.distinct[level, None]
            reached[below] = reached[level, None] * self.fraction[below]
        # (outputs,) the sum of the trees' cover-weighted mean leaves
        self.mean = np.bincount(forest.tree_output[self.tree], reached * self.value, forest.outputs)

    def _previous(self, splits: Indices) -> Indices:
        player = self.forest.player
        previous = np.full(len(player), -1)
        edge = splits
        while len(splits):
            above = self.parent[edge]
            found = (above >= 0) & (player[above] == player[splits])
            previous[splits[found]] = edge[found]
            searching = (above >= 0) & ~found
            splits, edge = splits[searching], above[searching]
        return previous
