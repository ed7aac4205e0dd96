"""Move values between Arrow and NumPy.

`pyarrow.array` and `Array.to_numpy` import pandas, which takes longer than reading a small table.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def to_numbers(column: pa.Array) -> NDArray[Any]:
    """A numeric column's values, with NaN for null."""
    if not len(column):
        return np.empty(0)
    bare = pa.Array.from_buffers(
        column.type, len(column), [None, column.buffers()[1]], offset=column.offset
    )
    values = np.from_dlpack(bare)
    return np.where(_flags(column.is_valid()), values, np.nan) if column.null_count else values


def is_array(kind: pa.DataType) -> bool:
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def matches(text: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return _flags(pc.and_kleene(pc.match_substring_regex(text, pattern), text.is_valid()))


def may_hold(text: pa.Array, signs: bytes) -> bool:
    """One scan of the bytes behind a whole column, which is far quicker than a match per cell."""
    data = text.buffers()[2].to_pybytes()
    return any(sign in data for sign in signs)


def keep(column: pa.Array, mask: NDArray[np.bool_]) -> pa.Array:
    return column.filter(pa.Array.from_buffers(pa.bool_(), len(mask), [None, _bits(mask)]))


def text_column(cells: Sequence[str | None]) -> pa.Array:
    encoded = [(cell or "").encode(errors="replace") for cell in cells]
    present = _bits(np.array([cell is not None for cell in cells], bool))
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    buffers = [present, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.large_string(), len(cells), buffers)


def _flags(column: pa.Array) -> NDArray[np.bool_]:
    return to_numbers(column.cast(pa.uint8())).astype(bool)


def _bits(flags: NDArray[np.bool_]) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))
