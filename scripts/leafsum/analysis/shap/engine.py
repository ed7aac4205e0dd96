"""What contributions and interactions share: threads, blocks of rows, and patterns of turns."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.shap.paths import Indices
from leafsum.analysis.shap.routing import Ranks, Router
from leafsum.model.forest import Floats

_MAX_THREADS = 8
_BUFFER = 256  # with its usual size, NumPy copies short lines into a buffer before it adds them
_SHORT_SUM = 16  # terms. A longer sum needs float64
_LONG_LINE = 64  # rows, from which a call for each group is quicker than `reduceat`


@contextmanager
def threads(worthwhile: bool = True) -> Iterator[Callable[..., Iterator[Any]]]:
    """A `map` that runs on all cores, with only a few results waiting at any time."""
    if not worthwhile:
        yield map
        return
    count = min(os.process_cpu_count() or 1, _MAX_THREADS)
    with ThreadPoolExecutor(count, initializer=np.setbufsize, initargs=(_BUFFER,)) as pool:
        yield partial(pool.map, buffersize=4 * count)


class Groups:
    """Adds up lines by group, as a sparse matrix would. Importing SciPy's takes longer than a small
    report does. `groups` has each line's group, and skips no number.
    """

    def __init__(self, groups: Indices) -> None:
        self._order, self._sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
        self._starts = np.cumsum(self._sizes) - self._sizes

    def sums(self, lines: Floats) -> Floats:
        order, starts, sizes = self._order, self._starts, self._sizes
        if sizes.max() <= _SHORT_SUM:
            sums = lines[order[starts]]
            for rank in range(1, sizes.max()):
                longer = np.flatnonzero(sizes > rank)
                sums[longer] += lines[order[starts[longer] + rank]]
            return sums
        if lines.shape[1] < _LONG_LINE:
            return np.add.reduceat(lines[order], starts, dtype=np.float64).astype(np.float32)
        members = np.split(order, starts[1:])
        return np.array([lines[each].sum(axis=0, dtype=np.float64) for each in members], np.float32)


def blocks(rows: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def every_pattern(bits: int) -> NDArray[np.bool_]:
    """(bits, patterns). Bit b of a pattern says whether a row goes left at a piece's split b."""
    return (np.arange(2**bits) >> np.arange(bits)[:, None] & 1).astype(bool)


def patterns_of(router: Router, splits: Indices, ranks: Ranks) -> NDArray[np.unsignedinteger]:
    """(pieces, rows), for `splits` of shape (pieces, bits)."""
    if splits.shape[1] > 8:  # byte by byte, since NumPy adds mixed types slowly
        low, high = (patterns_of(router, some, ranks) for some in (splits[:, :8], splits[:, 8:]))
        return high.astype(np.uint16) << 8 | low
    patterns = np.zeros((len(splits), ranks.shape[1]), np.uint8)
    for bit in reversed(range(splits.shape[1])):
        patterns += patterns
        patterns += router.goes_left(splits[:, bit], ranks).view(np.uint8)
    return patterns
