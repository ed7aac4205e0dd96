"""Run a pipeline's fitted steps, and read their output as XGBoost does."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from leafsum.model.forest import Feature, Floats
from leafsum.model.pipeline.unwrap import Steps


@dataclass(frozen=True, eq=False)
class Encoded:
    """Rows as XGBoost receives them. Sparse ones stay so, since they can be very wide."""

    matrix: Any  # float32 (rows, columns): an array, or a CSR array
    missing: float

    def dense(self, rows: slice = slice(None), columns: Sequence[int] | None = None) -> Floats:
        """With NaN for a missing value, which an absent entry is too."""
        block = self.matrix[rows] if rows != slice(None) else self.matrix
        block = block if columns is None else block[:, columns]
        if sparse.issparse(block):
            entries = block.tocoo()
            block = np.full(block.shape, np.nan, np.float32)
            block[entries.row, entries.col] = entries.data
        return np.where(block == np.float32(self.missing), np.float32(np.nan), block)

    def infinite(self) -> int | None:
        """A column that holds an infinity, if any does."""
        if sparse.issparse(self.matrix):
            columns = self.matrix.indices[np.isinf(self.matrix.data)]
        else:
            columns = np.flatnonzero(np.isinf(self.matrix).any(axis=0))
        return int(columns[0]) if len(columns) else None

    def differs(self, other: Encoded) -> NDArray[np.bool_]:
        """(columns,) whether the column differs in any row."""
        return np.asarray((self._comparable() != other._comparable()).sum(axis=0)) > 0

    def _comparable(self) -> Any:
        matrix = self.matrix.copy()
        values = matrix.data if sparse.issparse(matrix) else matrix
        values[np.isnan(values)] = np.inf
        return matrix


@dataclass(frozen=True)
class Transformer:
    steps: Steps
    features: tuple[Feature, ...]  # XGBoost's own
    missing: float

    def __call__(self, rows: Any) -> Encoded:
        with warnings.catch_warnings(action="ignore"):
            for _, step in self.steps:
                rows = step.transform(rows)
        with np.errstate(over="ignore", under="ignore"):
            matrix = self._matrix(rows)
        if matrix.shape[1:] != (len(self.features),):
            raise ValueError(
                f"its output has the shape {matrix.shape}, but XGBoost was trained on "
                f"{len(self.features)} columns"
            )
        # A frame's markers are gone by now, and a category's code is none.
        return Encoded(matrix, np.nan if nw.dependencies.is_into_dataframe(rows) else self.missing)

    def _matrix(self, rows: Any) -> Any:
        if sparse.issparse(rows):
            return sparse.csr_array(rows).astype(np.float32)
        if not nw.dependencies.is_into_dataframe(rows):
            return np.asarray(rows, np.float32)
        frame = nw.from_native(rows, eager_only=True).to_pandas()
        pairs = zip(self.features, frame.items(), strict=True)
        return np.column_stack([_numbers(each, cells, self.missing) for each, (_, cells) in pairs])


def _numbers(feature: Feature, cells: pd.Series, missing: float) -> Floats:
    if not isinstance(cells.dtype, pd.CategoricalDtype):
        values = cells.to_numpy(np.float32, na_value=np.nan)
        return np.where(values == np.float32(missing), np.float32(np.nan), values)
    names = [str(name) for name in cells.cat.categories]
    codes = np.r_[pd.Index(feature.categories or names).get_indexer(names), -1][cells.cat.codes]
    if (unknown := (codes < 0) & cells.notna()).any():
        raise ValueError(f"XGBoost knows no category {cells[unknown].iloc[0]!r} of {feature.name}")
    return np.where(cells.isna(), np.nan, codes).astype(np.float32)
