"""Which pairs of features interact most, from as much of the work as a report can afford."""

from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.selection import Sample
from leafsum.analysis.shap.interactions import Interactions
from leafsum.model.forest import Floats, Forest

# A split interacts with each split above it. The time goes into such meetings: a fixed part for
# each, and a part for each row.
_MEETINGS, _ROW_MEETINGS = 2**16, 2**21
_FEWEST_ROWS, _MOST_ROWS = 32, 256
_LISTED = 20


@dataclass(frozen=True, eq=False)
class Pairs:
    rows: int  # how many were sampled
    trees: int  # how many of the forest's first trees were used
    features: NDArray[np.intp]  # (pairs, 2) the strongest first
    # (pairs,) the mean size of both halves of the interaction together, over rows and outputs
    strength: NDArray[np.float64]
    partner: NDArray[np.intp]  # (features,) the other one in each feature's strongest pair, or -1


def strongest_pairs(forest: Forest, values: Floats) -> Pairs:
    """`values` is a random sample of the rows."""
    splits = np.where(forest.left >= 0, forest.depth, 0)
    meetings = np.add.reduceat(splits, forest.offsets[:-1], dtype=np.int64).cumsum()
    trees = max(1, int(meetings.searchsorted(_MEETINGS, "right")))
    # Whole rounds, if one fits, so that every output has its say.
    if trees < forest.trees:
        trees = int(forest.tree_round.searchsorted(forest.tree_round[trees])) or trees
    rows = int(np.clip(_ROW_MEETINGS // (meetings[trees - 1] + 1), _FEWEST_ROWS, _MOST_ROWS))
    values = values[Sample(len(values), rows).among(0, len(values))]

    width = len(forest.features)
    keys, sizes = np.empty(0, np.intp), np.empty(0)
    if meetings[trees - 1]:
        some = forest if trees == forest.trees else _first_trees(forest, trees)
        (_, first, second), halves = Interactions(some, len(values)).pairs(values)
        keys, which = np.unique(first * width + second, return_inverse=True)
        sizes = 2 * np.bincount(which, np.abs(halves).mean(axis=1)) / len(set(some.tree_output))
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    features = np.column_stack(np.divmod(keys[order], width))
    partner = np.full(width, -1)
    paired, place = np.unique(features, return_index=True)
    partner[paired] = features.ravel()[place ^ 1]
    return Pairs(len(values), trees, features[:_LISTED], sizes[order[:_LISTED]], partner)


def _first_trees(forest: Forest, trees: int) -> Forest:
    nodes = int(forest.offsets[trees])
    # An array's length tells whether it is per tree or per node, since some tree has a split.
    lengths = {forest.trees: trees, forest.trees + 1: trees + 1, len(forest.left): nodes}
    arrays = {each.name: getattr(forest, each.name) for each in fields(forest)}
    cut = {
        name: array[: lengths[len(array)]]
        for name, array in arrays.items()
        if isinstance(array, np.ndarray) and name != "intercept"
    }
    sets = {node: codes for node, codes in forest.category_sets.items() if node < nodes}
    return replace(forest, category_sets=sets, **cut)  # type: ignore[arg-type]
