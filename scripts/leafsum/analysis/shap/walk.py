"""Shapley values by one pass down the trees and one pass up.

For one leaf and one feature on its path, let z be the share of the cover that the feature's tests
let through, and o be 1 if the row passes them all, else 0. With g(t) = z(1 - t) + ot, the leaf
gives that feature

    leaf value * integral from 0 to 1 of (o - z) / g(t) * the product of every feature's g(t).

The integrand is a polynomial, so Gauss-Legendre quadrature with half as many points as the path
has features is exact. The product is built on the way down and summed over leaves on the way up.
An edge that tests a feature again replaces that feature's earlier factor. No step divides by z
or subtracts large terms, so deep trees and empty leaves lose no precision.
"""

import math
import threading
from functools import cache

import numpy as np
from numpy.polynomial.legendre import leggauss
from numpy.typing import NDArray

from leafsum.analysis.shap.paths import Indices, Paths
from leafsum.model.forest import Floats


def points_for(distinct: NDArray[np.intp]) -> NDArray[np.intp]:
    """How many quadrature points are exact for paths with so many distinct features."""
    return (distinct + 1) // 2


@cache
def _quadrature(points: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    t, weight = leggauss(points)
    return (t + 1) / 2, weight / 2


class Scratch(threading.local):
    """Each thread's reusable arrays. Getting fresh memory would take as long as the walk."""

    def array(self, name: str, *shape: int) -> Floats:
        size = math.prod(shape)
        if len(vars(self).get(name, ())) < size:
            vars(self)[name] = np.empty(size, np.float32)
        return vars(self)[name][:size].reshape(shape)


class Walk:
    """The walk over some pieces of trees. A piece is the leaves at or below one node, its top.

    `splits` lists each piece's splits, those above its top included; `tops` names their piece.
    """

    def __init__(self, paths: Paths, tops: Indices, splits: Indices) -> None:
        depth = paths.forest.depth
        self.order = np.argsort(depth[splits], kind="stable")  # the order that `shares` works in
        tops, splits = tops[self.order], splits[self.order]
        ends = np.cumsum(np.bincount(depth[splits])).tolist()
        self._levels = [slice(*span) for span in zip([0, *ends], ends, strict=False)]

        keys = tops * len(depth) + splits
        by_key = np.argsort(keys)

        def locate(edges: Indices) -> Indices:
            """2 * (position of the split above) + side; past the end if there is no such edge."""
            above = paths.parent[edges]
            wanted = np.where(edges < 0, keys, tops * len(depth) + above)
            found = by_key[keys.searchsorted(wanted, sorter=by_key).clip(max=len(keys) - 1)]
            side = paths.children[above, 1] == edges
            return np.where(edges < 0, 2 * len(keys), 2 * found + side)

        self._incoming = locate(np.where(depth[splits] > 0, splits, -1))
        self._previous = locate(paths.previous[splits])

        children = paths.children[splits]
        own = (depth[splits] >= depth[tops])[:, None] | (children == tops[:, None])
        scale = np.where(paths.forest.left[children] >= 0, 0.0, paths.value[children] * own)
        scale.ravel()[self._incoming[ends[0] :]] = 1  # the walk goes on below these edges

        t, weight = _quadrature(int(points_for(paths.distinct[splits]).max()))
        self.points, self._weight = len(t), weight.astype(np.float32)
        kept = paths.kept[splits, None, None]
        fraction = paths.fraction[children][:, :, None]
        before = kept * (1 - t) + t
        failed = kept * fraction * (1 - t)
        passed = failed + t
        # A row meets a split in one of three cases: it has passed the earlier tests of this
        # feature and goes left, or has and goes right, or has failed one of them.
        follows = np.eye(2, dtype=bool)[:, None, :, None]  # (case, 1, side, 1)
        factor = np.empty((3, *passed.shape))
        factor[:2], factor[2] = np.where(follows, passed, failed) / before, fraction
        factor *= scale[:, :, None]
        change = np.where(follows, (1 - kept * fraction) / passed, -1 / (1 - t))
        change = (change - (1 - kept) / before) * weight
        self._factor = factor.reshape(3, len(splits), -1).transpose(1, 2, 0).astype("f4", "C")
        self._change = change.reshape(2, len(splits), -1).transpose(1, 0, 2).astype("f4", "C")

    def shares(self, left: NDArray[np.bool_], scratch: Scratch) -> Floats:
        """(splits, rows): what each split adds to its feature, given where each row goes."""
        splits, rows = left.shape
        case, product = self._products(left, scratch)
        by_split = product.reshape(splits, -1, rows)
        by_case = np.matmul(self._change, by_split, out=scratch.array("spare", splits, 2, rows))
        return np.einsum("scr,scr->sr", by_case, case)

    def ancestry(self) -> tuple[Indices, Indices]:
        """Pairs of a split and an edge above it. Edge 2s + side leaves split s."""
        below = np.arange(len(self._incoming))
        edges = self._incoming
        pairs = []
        while len(below := below[inside := edges < 2 * len(self._incoming)]):
            pairs.append([below, edges[inside]])
            edges = self._incoming[edges[inside] // 2]
        found = np.hstack(pairs) if pairs else np.empty((2, 0), np.intp)
        return found[0], found[1]

    def pair_shares(
        self, left: NDArray[np.bool_], below: Indices, edges: Indices, scratch: Scratch
    ) -> Floats:
        """(pairs, rows): what each of the `ancestry` adds to its two features' interaction."""
        splits, rows = left.shape
        case, product = self._products(left, scratch)
        change = scratch.array("change", splits, 2 * self.points, rows)
        change = np.matmul(self._change.transpose(0, 2, 1), case, out=change).reshape(product.shape)
        # Each change carries its point's weight, and a pair must carry it once.
        lower = np.einsum("setr,setr->str", change, product) / (2 * self._weight[:, None])
        upper = change.reshape(2 * splits, -1, rows)
        return np.einsum("ptr,ptr->pr", upper[edges], lower[below])

    def _products(self, left: NDArray[np.bool_], scratch: Scratch) -> tuple[Floats, Floats]:
        """Each row's case, (splits, 2, rows), and the sum over the leaves below each edge of their
        values times their products, (splits, 2, points, rows).
        """
        splits, rows = left.shape
        passed = np.ones((2 * splits + 1, rows), bool)
        case = scratch.array("case", splits, 3, rows)
        product = scratch.array("product", splits, 2, self.points, rows)
        spare = scratch.array("spare", splits, self.points, rows)
        by_edge, by_split = product.reshape(2 * splits, -1, rows), product.reshape(splits, -1, rows)
        for level in self._levels:
            so_far = passed[self._previous[level]]
            sides = passed[2 * level.start : 2 * level.stop].reshape(-1, 2, rows)
            np.logical_and(so_far, left[level], out=sides[:, 0])
            np.logical_xor(so_far, sides[:, 0], out=sides[:, 1])
            case[level, :2], case[level, 2] = sides, ~so_far
            np.matmul(self._factor[level], case[level], out=by_split[level])
            if level.start:
                above = spare[: len(sides)]
                by_edge.take(self._incoming[level], axis=0, out=above, mode="clip")
                product[level] *= above[:, None]
        for level in self._levels[:0:-1]:
            below = spare[: level.stop - level.start]
            by_edge[self._incoming[level]] = np.add(product[level, 0], product[level, 1], out=below)
        return case[:, :2], product
