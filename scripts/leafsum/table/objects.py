"""Read pandas and polars frames, NumPy arrays and SciPy sparse matrices."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.arrow import text_column
from leafsum.table.batch import Table
from leafsum.table.cells import distinct
from leafsum.table.columns import select_columns
from leafsum.table.convert import build_table
from leafsum.table.options import TableOptions
from leafsum.table.source import Chunk, Column, Source, chunk_rows

_DEFAULTS = TableOptions()
_NUMERIC = "biuf"  # kinds of NumPy type


def read_object(
    X: Any,
    y: Any,
    forest: Forest,
    options: TableOptions = _DEFAULTS,
    *,
    ids: Any = None,
    base_margin: Any = None,
) -> Table:
    """`y`, `ids` and `base_margin` follow the rows of `X` by position, as they do in XGBoost."""
    header, (rows, width), cut = _open(X)
    coded = header is None and (_is_sparse(X) or np.asarray(X).dtype.kind in _NUMERIC)

    extras: list[Column] = []
    headings = list(header or [""] * width)

    def attach(what: str, value: Any, named: list[int]) -> list[int]:
        if value is None:
            return named
        _demand_one_order(what, value, X)
        first = len(headings)
        for heading, column in _beside(what, value, rows):
            headings.append(heading)
            extras.append(column)
        return list(range(first, len(headings)))

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        inside = [position for position in positions if position < width]
        blocks, step = cut(inside), chunk_rows(len(positions))
        for start in range(0, rows, step):
            span = slice(start, start + step)
            found = dict(zip(inside, blocks(span), strict=True))
            yield Chunk([found[p] if p < width else extras[p - width][span] for p in positions])

    source = Source(width, header, read, coded=coded)
    chosen = select_columns(source, forest, options)
    chosen = replace(
        chosen,
        target=attach("y", y, chosen.target),
        id=attach("ids", ids, chosen.id),
        base_margin=attach("base_margin", base_margin, chosen.base_margin),
    )
    if len(chosen.id) > 1:
        raise InputError(f"ids has {len(chosen.id)} columns. Give one id for each row.")
    return build_table(replace(source, header=tuple(headings)), chosen, forest, options)


def frame_categories(X: Any) -> dict[str, list[str]]:
    """The category names of each categorical column, in code order. Empty unless X is a frame."""
    if not _is_frame(X):
        return {}
    kinds = ("category", "Categorical", "Enum", "dictionary")
    return {
        name: distinct(_column(_series(X, position)))[0]
        for position, (name, dtype) in enumerate(zip(_names(X), X.dtypes, strict=True))
        if str(dtype).startswith(kinds)
    }


# Given column positions, a function from a span of rows to those columns' cells.
_Cutter = Callable[[list[int]], Callable[[slice], list[Column]]]


def _open(X: Any) -> tuple[tuple[str, ...] | None, tuple[int, int], _Cutter]:
    if _is_frame(X):

        def cut_frame(positions: list[int]) -> Callable[[slice], list[Column]]:
            columns = [_column(_series(X, position)) for position in positions]
            return lambda span: [column[span] for column in columns]

        return _names(X), X.shape, cut_frame

    matrix = X if _is_sparse(X) else _array("X", X)
    if matrix.ndim != 2:
        raise InputError(
            f"X must be a table of rows and columns, but this {type(X).__name__} has "
            f"{matrix.ndim} dimensions. Give a pandas or polars frame, a two-dimensional array or "
            "a sparse matrix. For one row, use X[[i]] or X.iloc[[i]]."
        )
    if _is_sparse(matrix):
        matrix = matrix.tocsr()

    def cut_matrix(positions: list[int]) -> Callable[[slice], list[Column]]:
        def columns(span: slice) -> list[Column]:
            block = matrix[span][:, positions]
            return [_column(cells) for cells in (_dense(block) if _is_sparse(X) else block).T]

        return columns

    return None, matrix.shape, cut_matrix


def _demand_one_order(what: str, value: Any, X: Any) -> None:
    """pandas pairs rows by index, and XGBoost by position. If they disagree, we must ask."""
    ours: Any = getattr(X, "index", None)
    theirs: Any = getattr(value, "index", None)
    if not (_is_a(ours, "pandas", "Index") and _is_a(theirs, "pandas", "Index")):
        return
    alike = (len(ours), ours.nlevels) == (len(theirs), theirs.nlevels)
    if alike and not ours.equals(theirs) and ours.isin(theirs).all():
        raise InputError(
            f"X and {what} have the same index, in different orders. To pair their rows by index, "
            "add .loc[X.index] to the latter. To pair them by position, add .to_numpy()."
        )


def _beside(what: str, value: Any, rows: int) -> list[tuple[str, Column]]:
    """The columns of something that was passed beside X."""
    if _is_frame(value):
        found = [(name, _column(_series(value, i))) for i, name in enumerate(_names(value))]
    elif _is_a(value, "pandas", "Series") or _is_a(value, "polars", "Series"):
        found = [(str(value.name or what), _column(value))]
    else:
        array = value.toarray() if _is_sparse(value) else np.atleast_1d(_array(what, value))
        if what == "base_margin" and array.ndim == 1 and rows and array.size % rows == 0:
            array = array.reshape(rows, -1)  # XGBoost takes several outputs flattened, too
        columns = array.reshape(len(array), -1).T if array.size else [array]
        found = [
            (what if len(columns) == 1 else f"{what}_{i}", _column(cells))
            for i, cells in enumerate(columns)
        ]
    if found and len(found[0][1]) != rows:
        raise InputError(
            f"{what} has {len(found[0][1])} rows, but X has {rows}. Give one for each row of X."
        )
    return found


def _column(cells: Any) -> Column:
    """One series or one-dimensional array, as NumPy numbers or as an Arrow array."""
    if _is_a(cells, "polars", "Series"):
        return cells.to_arrow()
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in _NUMERIC:
        return np.asarray(cells)
    if isinstance(cells, np.ndarray):
        return _written(cells, [cell is None or cell != cell for cell in map(_plain, cells)])
    if str(cells.dtype) == "category":
        codes = cells.cat.codes.to_numpy()
        names = text_column([str(name) for name in cells.cat.categories])
        return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), names)
    if hasattr(cells.array, "__arrow_array__"):
        column = pa.array(cells.array)
        return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    return _written(cells, cells.isna())


def _plain(cell: Any) -> Any:
    """pandas' NA cannot be compared, so it becomes None."""
    return None if type(cell).__name__ == "NAType" else cell


def _written(cells: Any, absent: Any) -> pa.Array:
    pairs = zip(cells, absent, strict=True)
    return text_column([None if empty else str(cell) for cell, empty in pairs])


def _dense(block: Any) -> Any:
    """An absent entry is missing, not zero."""
    entries = block.tocoo()
    dense = np.full(block.shape, np.nan, order="F")
    dense[entries.row, entries.col] = entries.data
    return dense


def _array(what: str, value: Any) -> Any:
    if isinstance(value, np.ma.MaskedArray):
        return np.where(value.mask, np.nan, value.data)
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"The rows of {what} differ in length. Give them one length.") from None
    # In a list that mixes text and numbers, NumPy would spell NaN as a word.
    return np.asarray(value, dtype=object) if array.dtype.kind == "U" else array


def _names(frame: Any) -> tuple[str, ...]:
    """As XGBoost records them: the levels of a column's name are joined by spaces."""
    return tuple(
        " ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns
    )


def _series(frame: Any, position: int) -> Any:
    return frame.iloc[:, position] if hasattr(frame, "iloc") else frame.to_series(position)


def _is_frame(value: Any) -> bool:
    return _is_a(value, "pandas", "DataFrame") or _is_a(value, "polars", "DataFrame")


def _is_sparse(value: Any) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)


def _is_a(value: Any, library: str, kind: str) -> bool:
    """A library that nobody has imported cannot have made the value."""
    return library in sys.modules and isinstance(value, getattr(sys.modules[library], kind))
