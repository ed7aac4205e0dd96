"""Decide, for a given number of rows, which trees to tabulate and in what pieces.

What the leaves below a node contribute depends only on which way a row goes at the splits above
and below that node. If those splits are few, walking every combination once and then looking rows
up is cheaper than walking the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.shap.paths import Indices, Paths
from leafsum.analysis.shap.walk import points_for

# Measured nanoseconds. Only their ratios matter, and they change the time, not the result.
_WALK, _WALK_PER_POINT = 1.0, 2.2  # one row at one split
_LOOK_UP = 10.0  # one row in one table
_MAX_BITS = 12

_JOB_CELLS = 2**20  # splits times combinations that one job tabulates
_JOB_SPLITS = 2048  # the most that one job tabulates


@dataclass(frozen=True, eq=False)
class Job:
    """Pieces of one output's trees, as `Walk` takes them, one piece after the other."""

    output: int
    tops: Indices
    splits: Indices
    bits: int  # how many splits each piece has, if they are tabulated; 0 to walk the rows


def plan(paths: Paths, rows: int) -> list[Job]:
    forest = paths.forest
    # Splits that one job walks; a larger tree is walked in pieces. With many rows, a small job
    # stays in the processor's cache. With few, each NumPy call costs more than its work.
    walked = int(np.clip(2**17 // max(rows, 1), 384, 4096))
    tops, tabulated = _choose_tops(paths, rows, walked)
    tops, splits = _with_splits(paths, tops)
    bits = np.where(tabulated[paths.tree[tops]], np.bincount(tops)[tops], 0)
    output = forest.tree_output[paths.tree[tops]]
    order = np.lexsort((tops, bits, output))
    kind = (output * (_MAX_BITS + 1) + bits)[order]
    return [
        Job(int(output[part[0]]), tops[part], splits[part], int(bits[part[0]]))
        for alike in np.split(order, np.flatnonzero(np.diff(kind)) + 1)
        if len(alike)
        for part in _cut(alike, tops[alike], int(bits[alike[0]]), walked)
    ]


def _choose_tops(paths: Paths, rows: int, walked: int) -> tuple[Indices, NDArray[np.bool_]]:
    """The tops of the cheapest pieces, and for each tree whether its pieces are tabulated."""
    forest = paths.forest
    below = np.zeros(len(forest.left), np.intp)  # splits at or below each node
    for level in reversed(paths.levels):
        below[level] = 1 + below[paths.children[level]].sum(axis=1)
    step = _WALK + _WALK_PER_POINT * points_for(
        np.maximum.reduceat(paths.distinct, forest.offsets[:-1])
    )
    bits = np.minimum(forest.depth + below, _MAX_BITS + 1)
    whole = 2.0**bits * bits * step[paths.tree] + rows * _LOOK_UP
    whole[bits > _MAX_BITS] = np.inf
    best = whole.copy()
    for level in reversed(paths.levels):
        best[level] = np.minimum(whole[level], best[paths.children[level]].sum(axis=1))

    roots = forest.offsets[:-1]
    tabulated = best[roots] < below[roots] * step * rows
    is_top = np.where(tabulated[paths.tree], whole == best, below <= walked)
    tops, candidates = [], roots
    while len(candidates):
        chosen = is_top[candidates]
        tops.append(candidates[chosen])
        candidates = paths.children[candidates[~chosen]].ravel()
    return np.concatenate(tops).astype(np.intp), tabulated


def _with_splits(paths: Paths, tops: Indices) -> tuple[Indices, Indices]:
    """Pairs of a top and a split above, at or below it."""
    top_of = np.full(len(paths.parent), -1)
    top_of[tops] = tops
    owners, splits = [], []
    for level in paths.levels:
        inside = level[top_of[level] >= 0]
        top_of[paths.children[inside]] = top_of[inside, None]
        owners.append(top_of[inside])
        splits.append(inside)
    node = tops
    while (climbing := paths.parent[node] >= 0).any():
        tops, node = tops[climbing], paths.parent[node[climbing]]
        owners.append(tops)
        splits.append(node)
    return np.concatenate(owners), np.concatenate(splits)


def _cut(entries: Indices, tops: Indices, bits: int, walked: int) -> Iterator[Indices]:
    """Cut between pieces, into parts of about one job's size."""
    size = min(_JOB_CELLS >> bits, _JOB_SPLITS) if bits else walked
    starts = np.flatnonzero(np.diff(tops, prepend=-1))
    yield from np.split(entries, starts[1:][np.diff(starts // size) > 0])
