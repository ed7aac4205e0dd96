"""Read a frame, a matrix or a DMatrix, with the targets, ids and margins passed beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.arrays import select_or_spread
from leafsum.table.batch import Table
from leafsum.table.convert import build_table
from leafsum.table.frames import as_frame, column_names, is_a, open_frame, series, to_column
from leafsum.table.frames import frame_categories as frame_categories
from leafsum.table.matrices import as_array, is_sparse, open_dmatrix, open_matrix
from leafsum.table.options import TableOptions
from leafsum.table.source import Chunk, Column

_DEFAULTS = TableOptions()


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
    if (frame := as_frame(X)) is not None:
        source, rows = open_frame(frame), len(frame)
    elif is_a(X, "xgboost", "DMatrix"):
        source, rows = open_dmatrix(X, forest)
        if y is None and not options.target and (labels := X.get_label()).size:
            y = labels.reshape(rows, -1)
        if base_margin is None and not options.base_margin and X.get_base_margin().size:
            base_margin = X.get_base_margin()
    else:
        source, rows = open_matrix(X)
    source, chosen = select_or_spread(source, forest, options)

    width = source.width
    extras: list[Column] = []
    headings = list(source.header or [""] * width)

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
        start = 0
        for chunk in source.read(inside):
            span = slice(start, start + chunk.rows)
            found = dict(zip(inside, chunk.columns, strict=True))
            columns = [found[p] if p < width else extras[p - width][span] for p in positions]
            yield Chunk(chunk.rows, columns)
            start = span.stop

    chosen = replace(
        chosen,
        target=attach("y", y, chosen.target),
        id=attach("ids", ids, chosen.id),
        base_margin=attach("base_margin", base_margin, chosen.base_margin),
    )
    if len(chosen.id) > 1:
        raise InputError(f"ids has {len(chosen.id)} columns. Give one id for each row.")
    return build_table(replace(source, header=tuple(headings), read=read), chosen, forest, options)


def _demand_one_order(what: str, value: Any, X: Any) -> None:
    """pandas pairs rows by index, and XGBoost by position. If they disagree, we must ask."""
    ours: Any = getattr(X, "index", None)
    theirs: Any = getattr(value, "index", None)
    if not (is_a(ours, "pandas", "Index") and is_a(theirs, "pandas", "Index")):
        return
    alike = (len(ours), ours.nlevels) == (len(theirs), theirs.nlevels)
    if alike and not ours.equals(theirs) and ours.isin(theirs).all():
        raise InputError(
            f"X and {what} have the same index, in different orders. To pair their rows by index, "
            "add .loc[X.index] to the latter. To pair them by position, add .to_numpy()."
        )


def _beside(what: str, value: Any, rows: int) -> list[tuple[str, Column]]:
    """The columns of something that was passed beside X."""
    if (frame := as_frame(value)) is not None:
        found = [(name, to_column(series(frame, i))) for i, name in enumerate(column_names(frame))]
    elif isinstance(value, pa.Array | pa.ChunkedArray):
        found = [(what, to_column(value))]
    elif is_a(value, "pandas", "Series") or is_a(value, "polars", "Series"):
        found = [(str(value.name or what), to_column(value))]
    else:
        array = value.toarray() if is_sparse(value) else np.atleast_1d(as_array(what, value))
        if what == "base_margin" and array.ndim == 1 and rows and array.size % rows == 0:
            array = array.reshape(rows, -1)  # XGBoost takes several outputs flattened, too
        columns = array.reshape(len(array), -1).T if array.size else [array]
        found = [
            (what if len(columns) == 1 else f"{what}_{i}", to_column(cells))
            for i, cells in enumerate(columns)
        ]
    if found and len(found[0][1]) != rows:
        raise InputError(
            f"{what} has {len(found[0][1])} rows, but X has {rows}. Give one for each row of X."
        )
    return found
