"""NumPy arrays, SciPy sparse matrices and XGBoost's DMatrix as a Source."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.frames import NUMERIC, is_a, to_column
from leafsum.table.source import Block, Chunk, Column, Source, chunk_rows


def open_matrix(X: Any) -> tuple[Source, int]:
    """The source, and its number of rows."""
    matrix = X if is_sparse(X) else as_array("X", X)
    if matrix.ndim != 2:
        raise InputError(
            f"X must be a table of rows and columns, but this {type(X).__name__} has "
            f"{matrix.ndim} dimensions. Give a frame, a two-dimensional array or "
            "a sparse matrix. For one row, use X[[i]] or X.iloc[[i]]."
        )
    if is_sparse(matrix):
        matrix = matrix.tocsr()
    rows, width = matrix.shape
    everything = list(range(width))

    def cut(positions: list[int], span: slice, kind: Any = np.float32) -> Any:
        part = matrix[span] if positions == everything else matrix[span][:, positions]
        if not is_sparse(part):
            return part.astype(kind or part.dtype)
        # An absent entry is missing, not zero.
        entries = part.tocoo()
        dense = np.full(part.shape, np.nan, kind)
        dense[entries.row, entries.col] = entries.data
        return dense

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        step = chunk_rows(width)
        for start in range(0, rows, step):
            columns = cut(list(positions), slice(start, start + step), None).T if positions else ()
            yield Chunk(min(step, rows - start), list(map(to_column, columns)))

    if matrix.dtype.kind not in NUMERIC:
        return Source(width, None, read), rows
    return Source(width, None, read, coded=True, block=Block(range(width), cut)), rows


def open_dmatrix(data: Any, forest: Forest) -> tuple[Source, int]:
    if is_a(data, "xgboost", "QuantileDMatrix") or is_a(data, "xgboost", "ExtMemQuantileDMatrix"):
        raise InputError(
            f"A {type(data).__name__} keeps only the bin of each value. "
            "Give the frame or array that it was made from."
        )
    source, rows = open_matrix(data.get_data())
    source = replace(source, header=tuple(data.feature_names) if data.feature_names else None)
    if not any(feature.categories for feature in forest.features):
        return source, rows
    # Its codes follow the frame that it was made from, which need not be the order in training.
    found = data.get_categories(export_to_arrow=True)
    if found.empty():
        return source, rows
    names = [categories for _, categories in found.to_arrow()]

    def named(position: int, codes: Any) -> Column:
        if names[position] is None:
            return codes
        indices = pa.array(np.nan_to_num(codes).astype(np.int32), mask=np.isnan(codes))
        return pa.DictionaryArray.from_arrays(indices, names[position])

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        for chunk in source.read(positions):
            yield Chunk(chunk.rows, list(map(named, positions, chunk.columns, strict=True)))

    return replace(source, read=read, coded=False), rows


def as_array(what: str, value: Any) -> Any:
    if isinstance(value, np.ma.MaskedArray):
        return np.where(value.mask, np.nan, value.data)
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"The rows of {what} differ in length. Give them one length.") from None
    # In a list that mixes text and numbers, NumPy would spell NaN as a word.
    return np.asarray(value, dtype=object) if array.dtype.kind == "U" else array


def is_sparse(value: Any) -> bool:
    return "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(value)
