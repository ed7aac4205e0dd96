"""Trees with vector leaves, as one ordinary tree for each output.

The copies ask the same questions and have the same covers, so sums, contributions and ties come
out as XGBoost's do, and no later stage needs a second kind of tree.
"""

from dataclasses import replace

import numpy as np

from leafsum.model.forest import Forest, Ints
from leafsum.model.learner import Learner


def copied_from(learner: Learner, trees: int) -> Ints | None:
    """The number of each of the first `trees` trees, once per copy. None if none is copied."""
    numbers = np.arange(trees, dtype=np.int32)
    vector = np.isin(numbers, list(learner.nodes.leaf_vectors))
    return np.repeat(numbers, np.where(vector, learner.outputs, 1)) if vector.any() else None


def expand(forest: Forest, learner: Learner) -> Forest:
    """`forest` has the file's trees, with no meaningful value in a vector leaf."""
    source = copied_from(learner, forest.trees)
    if source is None:
        return forest
    sizes = np.diff(forest.offsets)[source]
    offsets = np.cumsum([0, *sizes], dtype=np.int32)
    shift = np.repeat(offsets[:-1] - forest.offsets[source], sizes)
    origin = np.arange(offsets[-1]) - shift  # each node's position in `forest`
    split = forest.left[origin] >= 0
    copy = np.arange(len(source)) - source.searchsorted(source)

    value = forest.value[origin]
    row = learner.nodes.columns["right_children"][origin]
    for tree, number in enumerate(source.tolist()):
        if (vectors := learner.nodes.leaf_vectors.get(number)) is not None:
            leaves = offsets[tree] + np.flatnonzero(~split[offsets[tree] : offsets[tree + 1]])
            value[leaves] = vectors[row[leaves], copy[tree]]
    on_categories = np.flatnonzero(np.isin(origin, list(forest.category_sets))).tolist()
    return replace(
        forest,
        offsets=offsets,
        tree_output=(forest.tree_output[source] + copy).astype(np.int32),
        tree_round=forest.tree_round[source],
        tree_weight=forest.tree_weight[source],
        left=np.where(split, forest.left[origin] + shift, -1),
        right=np.where(split, forest.right[origin] + shift, -1),
        depth=forest.depth[origin],
        feature=forest.feature[origin],
        threshold=forest.threshold[origin],
        default_left=forest.default_left[origin],
        category_sets={at: forest.category_sets[int(origin[at])] for at in on_categories},
        value=value,
        cover=forest.cover[origin],
        gain=forest.gain[origin],
        copied_from=source,
    )
