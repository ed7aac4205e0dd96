"""Run a plan's jobs on all cores, and add up their results in a fixed order."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.shap.engine import Groups, blocks, every_pattern, patterns_of, threads
from leafsum.analysis.shap.paths import Indices, paths_of
from leafsum.analysis.shap.plan import Job, plan
from leafsum.analysis.shap.routing import Ranks
from leafsum.analysis.shap.walk import Scratch, Walk
from leafsum.model.forest import Floats, Forest, Ints

# Sizes that keep the working arrays in the processor's caches, and each NumPy call long enough
# that threads seldom wait for each other.
_WALK_CELLS = 2**20  # splits times points times rows
_LOOK_UP_ROWS, _ADDED_ROWS = 2**14, 2**13
_TURN_ROWS = 2**10
_TABLE_WIDTH = 32  # features
_RUN_PIECES = 64  # more terms in one float32 sum could drift past the tolerance
# For larger matrix products, BLAS starts threads of its own, which only get in the way of ours.
_BLAS_ROWS = 512
# For so few rows, setting up a walk takes longer than the walk. A large model's would fill memory.
_FEW_ROWS, _KEPT_NODES = 32, 200_000
_KEPT_SHARES = 2**25  # numbers, from one batch of a table to the next


@lru_cache(4)
def contributions_of(forest: Forest, rows: int) -> Contributions:
    """Kept for the last few calls, since a service explains row after row with one model."""
    return Contributions(forest, rows)


class Contributions:
    """Computes contributions, in the way that is cheapest for about `rows` rows per call.

    Tables live only as long as their job, so memory does not grow with the number of trees.
    If it is to be called `again`, it keeps what they are made from, up to a limit.
    """

    def __init__(self, forest: Forest, rows: int, again: bool = False) -> None:
        self.paths = paths_of(forest)
        self._router = self.paths.router
        self._jobs = plan(self.paths, rows)
        self._keeps_walks = rows <= _FEW_ROWS and len(forest.left) <= _KEPT_NODES
        self._walks: dict[Job, tuple[Walk, Groups]] = {}
        sizes = np.cumsum([len(job.splits) << job.bits for job in self._jobs])
        self._kept = set(compress(self._jobs, sizes <= _KEPT_SHARES)) if again else set()
        self._shares: dict[Job, Floats] = {}

    def __call__(
        self,
        values: Floats,
        base_margin: Floats | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Floats:
        """(rows, outputs, features + 1), the bias last. `progress` gets shares of the rows."""
        forest, scratch = self.paths.forest, Scratch()
        # Only the features in use get a line, since a sparse model may have very many more.
        used = np.array([*forest.tested, len(forest.features)])
        total = np.zeros((forest.outputs, len(used), len(values)))
        result = np.zeros((len(values), forest.outputs, len(forest.features) + 1), np.float32)
        start = forest.intercept[None] if base_margin is None else base_margin
        total[:, -1] = (start + self.paths.mean).T
        columns = slice(None) if len(used) == result.shape[2] else used

        def run(job: Job) -> tuple[int, Ints, Floats]:
            features, column = np.unique(forest.feature[job.splits], return_inverse=True)
            part = np.zeros((len(features), len(values)), np.float32)
            (self._look_up if job.bits else self._walk)(job, column, ranks, part, scratch)
            return job.output, features, part

        def turn(rows: slice) -> None:
            result[rows, :, columns] = total[..., rows].transpose(2, 0, 1)

        with threads(len(values) > _FEW_ROWS) as each:
            ranks = self._router.ranks(values, each)
            for output, features, part in each(run, self._jobs):
                for at, line in zip(used.searchsorted(features), part, strict=True):
                    total[output, at] += line
                if progress:
                    progress(len(values) / len(self._jobs))
            list(each(turn, blocks(len(values), _TURN_ROWS)))
        return result

    def _walk(
        self, job: Job, column: Indices, ranks: Ranks, part: Floats, scratch: Scratch
    ) -> None:
        if job in self._walks:
            walk, by_feature = self._walks[job]
        else:
            walk = Walk(self.paths, job.tops, job.splits)
            by_feature = Groups(column[walk.order])
            if self._keeps_walks:
                self._walks[job] = walk, by_feature
        splits = job.splits[walk.order]
        rows = int(np.clip(_WALK_CELLS // (len(splits) * walk.points), 16, _BLAS_ROWS))
        for block in blocks(part.shape[1], rows):
            left = self._router.goes_left(splits, ranks[:, block])
            part[:, block] = by_feature.sums(walk.shares(left, scratch))

    def _look_up(
        self, job: Job, column: Indices, ranks: Ranks, part: Floats, scratch: Scratch
    ) -> None:
        shares = self._shares_of(job, scratch).reshape(-1, job.bits, 2**job.bits)
        splits, column = job.splits.reshape(-1, job.bits), column.reshape(-1, job.bits)

        for pieces in _narrow_runs(column):
            # These tables share their columns, so that a look-up is one copy and one addition.
            columns = np.unique(column[pieces])
            spread = (column[pieces, :, None] == columns).astype(np.float32)
            tables = scratch.array("tables", len(spread), 2**job.bits, len(columns))
            for block in blocks(2**job.bits, _BLAS_ROWS):
                np.matmul(shares[pieces, :, block].transpose(0, 2, 1), spread, out=tables[:, block])
            for block in blocks(part.shape[1], _LOOK_UP_ROWS):
                patterns = patterns_of(self._router, splits[pieces], ranks[:, block])
                part[columns, block] += _added(tables, patterns).T

    def _shares_of(self, job: Job, scratch: Scratch) -> Floats:
        """(splits, patterns) each split's share, for every way to answer its piece's questions."""
        if job in self._shares:
            return self._shares[job]
        walk = Walk(self.paths, job.tops, job.splits)
        shares = np.empty((len(job.splits), 2**job.bits), np.float32)
        shares[walk.order] = walk.shares(every_pattern(job.bits)[walk.order % job.bits], scratch)
        if job in self._kept:
            self._shares[job] = shares
        return shares


def _added(tables: Floats, patterns: NDArray[np.unsignedinteger]) -> Floats:
    """(rows, columns) the sum of each row's line in each table."""
    count, size, width = tables.shape
    rows = patterns.shape[1]
    total = np.zeros((rows, width), np.float32)
    if rows <= _ADDED_ROWS // 4:
        # Several tables to a call, or threads would spend their time on taking turns.
        lines, places = tables.reshape(-1, width), patterns + size * np.arange(count)[:, None]
        for some in blocks(count, _LOOK_UP_ROWS // rows):
            total += lines.take(places[some], axis=0).sum(axis=0)
        return total
    found = np.empty((_ADDED_ROWS, width), np.float32)
    for block in blocks(rows, _ADDED_ROWS):
        sums, lines = total[block], found[: block.stop - block.start]
        for table, pattern in zip(tables, patterns[:, block], strict=True):
            # With "clip", NumPy writes straight to `lines`.
            sums += table.take(pattern, axis=0, out=lines, mode="clip")
    return total


def _narrow_runs(column: Indices) -> Iterator[slice]:
    """Short runs of pieces that test at most `_TABLE_WIDTH` features between them."""
    start = 0
    seen: set[int] = set()
    for piece, tested in enumerate(column.tolist()):
        seen.update(tested)
        if len(seen) > _TABLE_WIDTH or piece - start == _RUN_PIECES:
            yield slice(start, piece)
            start, seen = piece, set(tested)
    yield slice(start, len(column))
