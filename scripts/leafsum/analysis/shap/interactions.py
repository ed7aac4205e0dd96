"""Exact interaction values, as `pred_interactions`, from the same walk as contributions.

A leaf gives two features on its path half of the integral in walk.py, with (o - z) / g(t) for each
of the two. So every split interacts with each split above it, and a piece's table has a line for
each pair of features that it tests.
"""

from collections.abc import Iterator

import numpy as np

from leafsum.analysis.shap.engine import Groups, blocks, every_pattern, patterns_of, threads
from leafsum.analysis.shap.paths import Indices, paths_of
from leafsum.analysis.shap.plan import Job, plan
from leafsum.analysis.shap.routing import Ranks
from leafsum.analysis.shap.walk import Scratch, Walk
from leafsum.model.forest import Floats, Forest

_WALK_ROWS, _LOOK_UP_ROWS, _TURN_ROWS = 128, 2**13, 256
_TABLE_COST = 4  # against one of contributions, relative to what looking it up costs


class Interactions:
    """Computes interactions, in the way that is cheapest for about `rows` rows per call."""

    def __init__(self, forest: Forest, rows: int) -> None:
        paths = paths_of(forest)
        self._paths, self._scratch = paths, Scratch()
        self._width = len(paths.forest.features)
        self._jobs = plan(paths, rows // _TABLE_COST)

    def fill(self, result: Floats, values: Floats, contributions: Floats) -> None:
        """`result` is zeros, (rows, outputs, features + 1, features + 1)."""
        (output, first, second), shares = self.pairs(values)
        diagonal = np.arange(self._width + 1)

        def turn(rows: slice) -> None:
            block = result[rows]
            block[:, output, first, second] = block[:, output, second, first] = shares[:, rows].T
            others = np.einsum("roij->roi", block, dtype=np.float64)
            block[..., diagonal, diagonal] = contributions[rows] - others

        with threads() as each:
            list(each(turn, blocks(len(values), _TURN_ROWS)))

    def pairs(self, values: Floats) -> tuple[tuple[Indices, ...], Floats]:
        """(outputs, features, later features) that share a path, and (pairs, rows) of values."""
        totals: dict[int, np.ndarray] = {}
        with threads() as each:
            ranks = self._paths.router.ranks(values, each)
            parts = each(lambda job: self._run(job, ranks), self._jobs)
            for keys, part in parts:
                for key, line in zip(keys.tolist(), part, strict=True):
                    if key in totals:
                        totals[key] += line
                    else:
                        totals[key] = line.astype(np.float64)
        shape = self._paths.forest.outputs, self._width, self._width
        shares = np.array(list(totals.values()), np.float32).reshape(len(totals), len(values))
        return np.unravel_index(np.array(list(totals), np.intp), shape), shares

    def _run(self, job: Job, ranks: Ranks) -> tuple[Indices, Floats]:
        walk = Walk(self._paths, job.tops, job.splits)
        splits = job.splits[walk.order]
        feature = self._paths.forest.feature[splits].astype(np.intp)
        below, edges = walk.ancestry()
        apart = feature[below] != feature[edges // 2]
        below, edges = below[apart], edges[apart]
        first, second = np.sort([feature[below], feature[edges // 2]], axis=0)
        pair = (job.output * self._width + first) * self._width + second
        keys, line = np.unique(pair, return_inverse=True)
        part = np.zeros((len(keys), ranks.shape[1]), np.float32)
        if not len(keys):
            return keys, part

        def walked(left: np.ndarray, lines: Indices) -> Iterator[tuple[slice, Floats]]:
            """The shares of each block of `left`'s rows, added up into `lines`."""
            by_line = Groups(lines)
            for block in blocks(left.shape[1], _WALK_ROWS):
                shares = walk.pair_shares(left[:, block], below, edges, self._scratch)
                yield block, by_line.sums(shares)

        router = self._paths.router
        if not job.bits:
            for block, shares in walked(router.goes_left(splits, ranks), line):
                part[:, block] = shares
            return keys, part

        piece = walk.order[below] // job.bits
        entries, entry = np.unique(piece * len(keys) + line, return_inverse=True)
        left = every_pattern(job.bits)[walk.order % job.bits]
        tables = np.hstack([shares for _, shares in walked(left, entry)])
        pieces, lines = np.divmod(entries, len(keys))
        used, starts = np.unique(pieces, return_index=True)
        own = list(zip(np.split(tables, starts[1:]), np.split(lines, starts[1:]), strict=True))
        for block in blocks(ranks.shape[1], _LOOK_UP_ROWS):
            patterns = patterns_of(router, job.splits.reshape(-1, job.bits)[used], ranks[:, block])
            for (table, at), pattern in zip(own, patterns, strict=True):
                found = self._scratch.array("found", len(table), len(pattern))
                part[at, block] += table.take(pattern, axis=1, out=found, mode="clip")
        return keys, part
