"""A column with each row's features in one array, as Spark and feature stores write them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.arrow import is_array, to_numbers
from leafsum.table.columns import Selection, select_columns, set_aside
from leafsum.table.options import TableOptions
from leafsum.table.source import Chunk, Column, Source, chunk_rows
from leafsum.table.spelling import heading_key, listed, quoted


def select_or_spread(
    source: Source, forest: Forest, options: TableOptions
) -> tuple[Source, Selection]:
    """The features are the table's own columns if it has them, and else its array's items."""
    position = _array_column(source, forest)
    if position is None:
        return source, select_columns(source, forest, options)
    width, count = source.width, len(forest.features)

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        plain = [at for at in positions if at < width]
        start, step = 0, chunk_rows(count)
        for chunk in source.read([*plain, position]):
            for first in range(0, chunk.rows, step):
                *columns, arrays = (column[first : first + step] for column in chunk.columns)
                found = dict(zip(plain, columns, strict=True))
                found |= enumerate(_items(source, position, arrays, count, start), width)
                yield Chunk(len(arrays), [found[at] for at in positions])
                start += len(arrays)

    header = (*(source.header or ()), *forest.names)
    spread = replace(source, width=width + count, header=header, read=read, coded=True, block=None)
    features = list(range(width, width + count))
    return spread, Selection(features, *set_aside(source, options), "position")


def _array_column(source: Source, forest: Forest) -> int | None:
    if not source.arrays:
        return None
    if set(map(heading_key, forest.names)) <= set(map(heading_key, source.header or ())):
        return None
    first = next(source.read(source.arrays), None)
    if first is None or not first.rows:
        return None
    fitting = [
        at
        for at, column in zip(source.arrays, first.columns, strict=True)
        if (_lengths(column) == len(forest.features)).any()
    ]
    if len(fitting) > 1:
        raise InputError(
            f"The features could be the arrays in any of {listed([*map(source.name, fitting)])}. "
            "Keep only one of these columns."
        )
    return fitting[0] if fitting else None


def _lengths(column: Column) -> np.ndarray:
    if isinstance(column, np.ndarray) or not is_array(column.type):
        return np.zeros(len(column))
    return to_numbers(pc.list_value_length(column))


def _items(source: Source, position: int, arrays: Column, count: int, start: int) -> list[Column]:
    if (wrong := _lengths(arrays) != count).any():
        raise InputError(
            f"Column {quoted(source.name(position))}, {source.place(start + int(wrong.argmax()))}: "
            f"the cell is not an array of {count} numbers. Give one for each feature."
        )
    return [pc.list_element(arrays, index) for index in _indices(count)]


def _indices(count: int) -> pa.Array:
    """As Arrow's own numbers, since it imports pandas to convert one of Python's."""
    return pa.Array.from_buffers(pa.int64(), count, [None, pa.py_buffer(np.arange(count))])
