"""A tree model as flat arrays: the one form that every later stage reads."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leafsum.model.task import TASKS, Link, Task

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]


@dataclass(frozen=True)
class Feature:
    name: str  # f0, f1, … if the model has no names
    categorical: bool = False
    categories: tuple[str, ...] | None = None  # names in code order; None if only codes are known
    # A number that has its own way at each split, whatever the threshold. A pipeline makes one when
    # it turns that number into 0, which a sparse matrix leaves out, or takes it for missing.
    apart: float | None = None
    apart_held: bool = False  # by some row. If not, it routes what-ifs but is not worth a mention


@dataclass(frozen=True, eq=False)
class Forest:
    """The trees in use, in file order.

    Node `n` of tree `t`, as dumps and `pred_leaf` number it, is at position `offsets[t] + n`
    of each per-node array. Pruned nodes keep their positions, but no node points to them.

    A tree with vector leaves stands here once for each output, with that output's leaf values.
    So the number by which users know a tree is `tree_number[t]`, and not `t`.
    """

    features: tuple[Feature, ...]
    named: bool  # whether the model records feature names
    objective: str  # XGBoost's name, to show. To decide anything, ask `task`
    intercept: Floats  # (outputs,), in margin units

    offsets: Ints  # (trees + 1,)
    tree_output: Ints  # (trees,) the output that each tree adds to
    tree_round: Ints  # (trees,) the boosting round that grew it, from 0
    tree_weight: Floats  # (trees,) DART's weights, else 1

    left: Ints  # (nodes,) position of the left child; -1 at leaves and pruned nodes
    right: Ints  # (nodes,)
    depth: Ints  # (nodes,) 0 at a root; -1 at pruned nodes
    feature: Ints  # (nodes,) the feature tested; -1 at leaves and pruned nodes
    threshold: Floats  # (nodes,) a smaller value goes left; 0 unless the split is numeric
    default_left: NDArray[np.bool_]  # (nodes,) where a missing value goes
    category_sets: dict[int, Ints]  # position of a categorical split -> sorted codes that go right
    value: Floats  # (nodes,) leaf value, eta included, DART's weight not; 0 unless a leaf
    cover: Floats  # (nodes,) sum of the training rows' hessians
    gain: Floats  # (nodes,) 0 unless a split

    # (trees,) with vector leaves: which of the file's trees each comes from. Ask `tree_number`.
    copied_from: Ints | None = None
    levels_ascend: bool = True  # whether its quantiles, if any, were asked for in that order
    # (nodes,) the column that XGBoost itself tests, if a pipeline derives it from `feature`
    derived: Ints | None = None
    apart_left: NDArray[np.bool_] | None = None  # (nodes,) where the feature's `apart` goes

    @property
    def player(self) -> Ints:
        """(nodes,) who plays in Shapley's game at each split. The credit goes to `feature`.

        So a one-hot encoded feature gets the sum of its columns' `pred_contribs`.
        """
        return self.feature if self.derived is None else self.derived

    @property
    def task(self) -> Task:
        return TASKS[self.objective]

    @property
    def link(self) -> Link:
        """XGBoost sorts each row's quantiles, but no version that loads other orders does."""
        sorts = self.task.kind == "quantile" and self.outputs > 1 and self.levels_ascend
        return "sorted" if sorts else self.task.link

    @property
    def trees(self) -> int:
        return len(self.tree_output)

    @property
    def vector_leaves(self) -> bool:
        """If so, a tree's copies share its gains, and its covers, which sum over all outputs."""
        return self.copied_from is not None

    @cached_property
    def tree_number(self) -> Ints:
        """(trees,) each tree's number in the file, the dump and `pred_leaf`."""
        if self.copied_from is None:
            return np.arange(self.trees, dtype=np.int32)
        return self.copied_from

    @cached_property
    def file_trees(self) -> NDArray[np.intp]:
        """Where each of the file's trees first stands. `leaves[:, file_trees]` is `pred_leaf`."""
        return np.flatnonzero(np.diff(self.tree_number, prepend=-1))

    @cached_property
    def counted(self) -> NDArray[np.bool_]:
        """(nodes,) False in a tree's later copies, which totals of gain or of leaves must skip."""
        return np.repeat(np.diff(self.tree_number, prepend=-1) > 0, np.diff(self.offsets))

    @property
    def outputs(self) -> int:
        return len(self.intercept)

    @property
    def rounds(self) -> int:
        return int(self.tree_round[-1]) + 1 if self.trees else 0

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    @cached_property
    def parent(self) -> NDArray[np.intp]:
        """(nodes,) position of the parent; -1 at roots and pruned nodes."""
        splits = np.flatnonzero(self.left >= 0)
        parent = np.full(len(self.left), -1)
        parent[self.left[splits]] = parent[self.right[splits]] = splits
        return parent

    @cached_property
    def tested(self) -> tuple[int, ...]:
        """The features that some split tests, ascending."""
        return tuple(np.unique(self.feature[self.left >= 0]).tolist())

    def thresholds(self, feature: int) -> Floats:
        """The distinct thresholds of a numeric feature, ascending."""
        if self.features[feature].categorical:
            return np.empty(0, np.float32)
        # Behind a pipeline, a split that asks only whether a value is missing has an infinite one.
        return np.unique(self.threshold[(self.feature == feature) & np.isfinite(self.threshold)])
