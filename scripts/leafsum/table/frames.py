"""Frames of any library as a Source: pandas as it is, and all the others through Arrow."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
lazy import narwhals as nw

from leafsum.errors import InputError
from leafsum.model.forest import Floats
from leafsum.table.arrow import is_array, text_column, to_numbers
from leafsum.table.cells import distinct
from leafsum.table.source import Block, Chunk, Column, Source, chunk_rows

NUMERIC = "biuf"  # kinds of NumPy type


def as_frame(value: Any) -> Any:
    """A pandas frame or an Arrow table, or None if the value has no named columns."""
    if is_a(value, "pandas", "DataFrame") or isinstance(value, pa.Table):
        return value
    if is_a(value, "dask.dataframe", "DataFrame"):  # narwhals is dropping it for a plug-in
        return value.compute()
    if isinstance(value, pa.RecordBatch | pa.RecordBatchReader):
        return pa.table(value)
    if isinstance(value, np.ndarray) and value.dtype.names:
        value = {name: value[name] for name in value.dtype.names}
    if isinstance(value, Mapping):
        try:
            return pa.table({str(name): cells for name, cells in value.items()})
        except pa.ArrowException, TypeError:
            raise InputError(
                "A dictionary must give each column's name and its values, all of one length and "
                "each of one type. For one row, put each value in a list."
            ) from None
    frame = _wrapped(value)
    if frame is None:
        return None
    frame = frame.lazy().collect() if isinstance(frame, nw.LazyFrame) else frame
    return frame.to_native() if frame.implementation.is_pandas() else frame.to_arrow()


def frame_categories(X: Any) -> dict[str, list[str]]:
    """The category names of each categorical column, in code order. Empty unless X is a frame."""
    if is_a(X, "pandas", "DataFrame"):
        found = [
            at
            for at, dtype in enumerate(X.dtypes.tolist())
            if dtype.kind not in NUMERIC and str(dtype).startswith(("category", "dictionary"))
        ]
    elif isinstance(X, pa.Table):
        found = [at for at, kind in enumerate(X.schema.types) if pa.types.is_dictionary(kind)]
    elif is_a(X, "dask.dataframe", "DataFrame"):
        return frame_categories(X.select_dtypes("category").compute())
    elif (frame := _wrapped(X)) is not None:
        kinds = frame.collect_schema().items()
        wanted = [name for name, kind in kinds if kind in (nw.Categorical, nw.Enum)]
        return frame_categories(as_frame(frame.select(wanted).to_native())) if wanted else {}
    else:
        return {}
    names = column_names(X) if found else ()
    return {names[at]: distinct(to_column(series(X, at)))[0] for at in found}


def open_frame(frame: Any) -> Source:
    rows, width = frame.shape
    if isinstance(frame, pa.Table):
        frame = frame.unify_dictionaries()  # or each chunk would have codes of its own
        block, arrays = _arrow_block(frame), _arrow_arrays(frame)
    else:
        kinds = frame.dtypes.tolist()
        block, arrays = _pandas_block(frame, kinds), _pandas_arrays(frame, kinds)

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        columns = [series(frame, position) for position in positions]
        step = chunk_rows(width)
        for start in range(0, rows, step):
            span = slice(start, start + step)
            parts = (getattr(column, "iloc", column)[span] for column in columns)
            yield Chunk(min(step, rows - start), list(map(to_column, parts)))

    return Source(width, column_names(frame), read, block=block, arrays=arrays)


def to_column(cells: Any) -> Column:
    """One series or one-dimensional array, as NumPy numbers or as an Arrow array."""
    if isinstance(cells, pa.Array):
        return cells
    if isinstance(cells, pa.ChunkedArray):
        return cells.combine_chunks()
    if is_a(cells, "polars", "Series"):
        return cells.to_arrow()
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in NUMERIC:
        return np.asarray(cells)
    if isinstance(cells, np.ndarray):
        return _written(cells, [cell is None or cell != cell for cell in map(_plain, cells)])
    if str(cells.dtype) == "category":
        codes = cells.cat.codes.to_numpy()
        names = text_column([str(name) for name in cells.cat.categories])
        return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), names)
    if hasattr(cells.array, "__arrow_array__"):
        return to_column(pa.array(cells.array))
    if _holds_arrays(cells):
        try:
            return pa.array(cells)
        except pa.ArrowException:
            pass  # as text, it is refused with the place of its first cell
    return _written(cells, cells.isna())


def column_names(frame: Any) -> tuple[str, ...]:
    """As XGBoost records them: the levels of a column's name are joined by spaces."""
    names = frame.column_names if isinstance(frame, pa.Table) else frame.columns.tolist()
    return tuple(" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n in names)


def series(frame: Any, position: int) -> Any:
    return frame.column(position) if isinstance(frame, pa.Table) else frame.iloc[:, position]


def is_a(value: Any, library: str, kind: str) -> bool:
    """A library that nobody has imported cannot have made the value."""
    return isinstance(value, getattr(sys.modules.get(library), kind, ()))


def _wrapped(value: Any) -> Any:
    """The narwhals frame for a value, or None. Most values are ruled out without importing it."""
    if not any(hasattr(type(value), name) for name in ("columns", "collect_schema", "schema")):
        return None
    frame = nw.from_native(value, pass_through=True)
    return frame if isinstance(frame, nw.DataFrame | nw.LazyFrame) else None


def _pandas_block(frame: Any, kinds: list[Any]) -> Block:
    everything = list(range(len(kinds)))

    def cut(positions: list[int], span: slice) -> Floats:
        part = frame.iloc[span]
        part = part if positions == everything else part.take(positions, axis=1)
        return part.to_numpy(np.float32, copy=True)

    plain = (isinstance(kind, np.dtype) and kind.kind in NUMERIC for kind in kinds)
    return Block({at for at, is_plain in enumerate(plain) if is_plain}, cut)


def _arrow_block(table: pa.Table) -> Block:
    def cut(positions: list[int], span: slice) -> Floats:
        columns = table.select(positions)[span].combine_chunks().columns
        return np.array([to_numbers(column.chunk(0)) for column in columns], np.float32).T

    plain = (pa.types.is_integer(k) or pa.types.is_floating(k) for k in table.schema.types)
    return Block({at for at, is_plain in enumerate(plain) if is_plain}, cut)


def _arrow_arrays(table: pa.Table) -> tuple[int, ...]:
    return tuple(at for at, kind in enumerate(table.schema.types) if is_array(kind))


def _pandas_arrays(frame: Any, kinds: list[Any]) -> tuple[int, ...]:
    objects = (at for at, kind in enumerate(kinds) if kind.kind == "O")
    return tuple(at for at in objects if _holds_arrays(series(frame, at)))


def _holds_arrays(cells: Any) -> bool:
    return len(cells) > 0 and isinstance(cells.iloc[0], list | tuple | np.ndarray)


def _plain(cell: Any) -> Any:
    """pandas' NA cannot be compared, so it becomes None."""
    return None if type(cell).__name__ == "NAType" else cell


def _written(cells: Any, absent: Any) -> pa.Array:
    pairs = zip(cells, absent, strict=True)
    return text_column([None if empty else str(cell) for cell, empty in pairs])
