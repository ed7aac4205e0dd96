"""The nodes of all trees, joined into flat arrays and checked at once.

XGBoost trusts a file's indexes and crashes on a bad one, so each index is checked here.
"""

import math
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leafsum.errors import InputError
from leafsum.model.document import Document, count, damaged, member, numbers
from leafsum.model.forest import Floats, Ints
from leafsum.model.limits import check_limit

Mask = NDArray[np.bool_]

NONE = 2**31 - 1  # the parent of a root, and the feature of a pruned node
_COLUMNS: dict[str, type[np.generic]] = {
    "default_left": np.uint8,
    "left_children": np.int32,
    "loss_changes": np.float32,
    "parents": np.int32,
    "right_children": np.int32,
    "split_conditions": np.float32,
    "split_indices": np.int32,
    "split_type": np.uint8,
    "sum_hessian": np.float32,
}
_CATEGORY_KEYS = ("categories", "categories_nodes", "categories_segments", "categories_sizes")


@dataclass(frozen=True, eq=False)
class Nodes:
    offsets: Ints  # (trees + 1,)
    columns: dict[str, NDArray[Any]]  # (nodes,) each, named and numbered as in the file
    left: Ints  # (nodes,) position of the left child, or -1; the right child follows it
    depth: Ints  # (nodes,) -1 at pruned nodes
    category_sets: dict[int, Ints]  # by position, ascending
    base_weights: list[Floats]  # by tree. No prediction reads them
    # By tree, if it has vector leaves: (leaves, outputs). A leaf's right child is its row here.
    leaf_vectors: dict[int, Floats]


def read_nodes(trees: list[Document], features: int, outputs: int) -> Nodes:
    sizes = [_size(tree, number) for number, tree in enumerate(trees)]
    vector = [_has_vector_leaves(tree, outputs) for tree in trees]
    # A Forest holds such a tree once for each output.
    copies = [outputs if flag else 1 for flag in vector]
    check_limit("trees", sum(copies))
    check_limit("nodes", int(math.sumprod(sizes, copies)))
    offsets = np.cumsum([0, *sizes], dtype=np.int32)
    columns = {key: _column(trees, sizes, key) for key in _COLUMNS}
    left = _link_children(columns, offsets, np.repeat(vector, sizes))
    depth = _depths(left, offsets)
    _check_values(columns, offsets, depth, features)
    sets = _category_sets(trees, offsets, (left >= 0) & (columns["split_type"] == 1))
    leaf_vectors = {}
    for number in np.flatnonzero(vector).tolist():
        own = slice(offsets[number], offsets[number + 1])
        rows = columns["right_children"][own][(left[own] < 0) & (depth[own] >= 0)]
        leaf_vectors[number] = _leaf_vectors(trees[number], rows, outputs)
    return Nodes(
        offsets, columns, left, depth, sets, _base_weights(trees, sizes, vector), leaf_vectors
    )


def _has_vector_leaves(tree: Document, outputs: int) -> bool:
    size = count(tree["tree_param"], "size_leaf_vector", "0")
    if size > 1 and size != outputs:
        raise damaged(f"the leaves of tree {tree['id']} do not have one value for each output")
    if size > 1 and "sum_hessian" not in tree:
        raise InputError(
            "The model has vector leaves, and XGBoost before 3.2 saved those without the covers "
            "that contributions need. Train it again under the current XGBoost."
        )
    return size > 1


def _leaf_vectors(tree: Document, rows: Ints, outputs: int) -> Floats:
    values = numbers([member(tree, "leaf_weights", list)], "leaf_weights", np.float32)
    if (
        2 * len(rows) - 1 != len(tree["left_children"])
        or len(values) != len(rows) * outputs
        or (np.sort(rows) != np.arange(len(rows))).any()
        or not np.isfinite(values).all()
    ):
        raise damaged(f"“leaf_weights” does not give each leaf of tree {tree['id']} finite values")
    return values.reshape(-1, outputs)


def _base_weights(trees: list[Document], sizes: list[int], vector: list[bool]) -> list[Floats]:
    parts = [member(tree, "base_weights", list) for tree in trees]
    for number, (part, size, several) in enumerate(zip(parts, sizes, vector, strict=True)):
        if len(part) < size or len(part) % size or (len(part) > size and not several):
            raise damaged(f"tree {number} has {size} nodes but {len(part)} “base_weights”")
    # JSON has neither NaN nor infinity.
    joined = np.nan_to_num(numbers(parts, "base_weights", np.float32))
    return [joined[start:end] for start, end in pairwise(accumulate(map(len, parts), initial=0))]


def _size(tree: Document, number: int) -> int:
    parameters = member(tree, "tree_param", dict)
    # XGBoost places each tree by its id.
    if member(tree, "id", int) != number:
        raise damaged(f"tree {number} has another tree's id")
    size = count(parameters, "num_nodes")
    if not size:
        raise damaged(f"tree {number} has no nodes")
    return size


def _column(trees: list[Document], sizes: list[int], key: str) -> NDArray[Any]:
    if key == "split_type" and not any(key in tree for tree in trees):  # before XGBoost 1.3
        return np.zeros(sum(sizes), _COLUMNS[key])
    parts = [member(tree, key, list) for tree in trees]
    for number, (part, size) in enumerate(zip(parts, sizes, strict=True)):
        if len(part) != size:
            raise damaged(f"tree {number} has {size} nodes but {len(part)} entries in “{key}”")
    return numbers(parts, key, _COLUMNS[key])


def _place(position: int, offsets: Ints) -> str:
    tree = np.searchsorted(offsets, position, side="right") - 1
    return f"node {position - offsets[tree]} of tree {tree}"


def _forbid(bad: Mask, offsets: Ints, fault: str) -> None:
    if bad.any():
        raise damaged(f"{_place(int(bad.argmax()), offsets)} {fault}")


def _link_children(columns: dict[str, NDArray[Any]], offsets: Ints, vector: Mask) -> Ints:
    """Each child names its one parent and no root is a child, so no walk from a root can loop."""
    left, right, parent = (columns[key] for key in ("left_children", "right_children", "parents"))
    sizes = np.diff(offsets)
    start, size = np.repeat(offsets[:-1], sizes), np.repeat(sizes, sizes)
    node = np.arange(len(left)) - start
    split = left != -1
    outside = np.where(
        split, (left < 1) | (left >= size) | (right >= size), (right != -1) & ~vector
    )
    _forbid(outside, offsets, "has a child that does not exist")
    # XGBoost's predictor finds the right child by adding 1 to the left one.
    _forbid(split & (right != left + 1), offsets, "has children that are not neighbours")
    bad_parent = np.where(node == 0, ~np.isin(parent, (NONE, -1)), (parent < 0) | (parent >= size))
    _forbid(bad_parent, offsets, "has a parent that does not exist")
    position = np.where(split, start + left, -1)
    disowned = (parent[position] != node) | (parent[position + 1] != node)
    _forbid(split & disowned, offsets, "has a child that belongs to another node")
    return position


def _depths(left: Ints, offsets: Ints) -> Ints:
    depth = np.full(len(left), -1, np.int32)
    level, frontier = 0, offsets[:-1]
    while len(frontier):
        check_limit("splits on one path", level)
        depth[frontier] = level
        children = left[frontier]
        children = children[children >= 0]
        level, frontier = level + 1, np.concatenate([children, children + 1])
    return depth


def _check_values(
    columns: dict[str, NDArray[Any]], offsets: Ints, depth: Ints, features: int
) -> None:
    live, split = depth >= 0, columns["left_children"] != -1
    feature, cover = columns["split_indices"], columns["sum_hessian"]
    pruned = (feature == NONE) & (columns["default_left"] == 1) & ~split
    _forbid(~live & ~pruned, offsets, "cannot be reached from the root")
    _forbid(live & ((feature < 0) | (feature >= features)), offsets, "tests an unknown feature")
    _forbid(columns["default_left"] > 1, offsets, "has no default direction")
    _forbid(columns["split_type"] > 1, offsets, "has an unknown kind of split")
    # A categorical split's threshold is a placeholder, NaN in some versions.
    used = live & ~(split & (columns["split_type"] == 1))
    broken = used & ~np.isfinite(columns["split_conditions"])
    _forbid(broken, offsets, "has a threshold or leaf value that is not a finite number")
    broken = live & ~(np.isfinite(cover) & np.isfinite(columns["loss_changes"]))
    _forbid(broken, offsets, "has a cover or gain that is not a finite number")
    uncovered = (split & (cover <= 0)) | ((depth > 0) & (cover < 0))
    if uncovered.any():
        raise InputError(
            f"The model has no positive cover at {_place(int(uncovered.argmax()), offsets)}, so "
            "contributions, which weigh branches by cover, are undefined. This happens to models "
            "that were converted or refreshed on few rows. Explain the model as it was trained."
        )


def _category_sets(trees: list[Document], offsets: Ints, categorical: Mask) -> dict[int, Ints]:
    sets = {}
    for number, tree in enumerate(trees):
        parts = [member(tree, key, list, []) for key in _CATEGORY_KEYS]
        if not any(map(len, parts)):
            continue
        codes, nodes, starts, sizes = (numbers([part], "categories", np.int32) for part in parts)
        first = int(offsets[number])
        if not (
            len(nodes) == len(starts) == len(sizes)
            and (np.diff(nodes) > 0).all()
            and ((nodes >= 0) & (nodes < offsets[number + 1] - first)).all()
            and ((starts >= 0) & (sizes > 0) & (sizes <= len(codes) - starts)).all()
            and (codes >= 0).all()
        ):
            raise damaged(f"tree {number} has invalid sets of categories")
        check_limit("categories in one feature", int(codes.max(initial=0)) + 1)
        for node, start, size in zip(nodes.tolist(), starts.tolist(), sizes.tolist(), strict=True):
            sets[first + node] = np.sort(codes[start : start + size])
    listed = np.zeros_like(categorical)
    listed[list(sets)] = True
    _forbid(categorical & ~listed, offsets, "splits on categories but lists none")
    # A split that was pruned to a leaf may keep its set.
    return {position: codes for position, codes in sets.items() if categorical[position]}
