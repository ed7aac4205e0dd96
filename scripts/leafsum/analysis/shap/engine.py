"""What contributions and interactions share: threads, blocks of rows, and patterns of turns."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.shap.paths import Indices
from leafsum.analysis.shap.routing import Ranks, Router

_MAX_THREADS = 8


def threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(min(os.process_cpu_count() or 1, _MAX_THREADS))


def blocks(rows: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def every_pattern(bits: int) -> NDArray[np.bool_]:
    """(bits, patterns). Bit b of a pattern says whether a row goes left at a piece's split b."""
    return (np.arange(2**bits) >> np.arange(bits)[:, None] & 1).astype(bool)


def patterns_of(router: Router, splits: Indices, ranks: Ranks) -> NDArray[np.unsignedinteger]:
    """(pieces, rows), for `splits` of shape (pieces, bits)."""
    bits = splits.shape[1]
    patterns = np.zeros((len(splits), ranks.shape[1]), np.min_scalar_type(2**bits - 1))
    for bit in reversed(range(bits)):
        patterns += patterns
        patterns += router.goes_left(splits[:, bit], ranks).view(np.uint8)
    return patterns
