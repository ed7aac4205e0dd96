"""The user's rows, as columns that can be probed, and back in the form that the pipeline takes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import narwhals as nw
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from leafsum.model.forest import Floats

_DENSE_CELLS = 2**25  # a larger sparse matrix is not taken apart
_LOOSE_CATEGORIES = 1000  # text with more values than this, which no encoder lists, is free text


@dataclass(frozen=True, eq=False)
class Raw:
    given: Any  # as the pipeline takes it
    frame: pd.DataFrame | None  # the same; None unless it is a table
    restore: Callable[[pd.DataFrame], Any]  # gives other rows the form of `given`
    named: bool


def read_raw(X: Any, fitted_names: list[str] | None) -> Raw:
    """A frame's columns are put in the order of training, and others, such as an id, left out."""
    native = nw.from_native(X, pass_through=True)
    if isinstance(native, nw.LazyFrame):
        native = native.collect()
    if isinstance(native, nw.DataFrame):
        if fitted_names and (kept := [name for name in fitted_names if name in native.columns]):
            native = native.select(kept)
        if native.implementation.is_pandas():
            frame = native.to_native()
            named = all(isinstance(name, str) for name in frame.columns)
            return Raw(frame, frame, lambda rows: rows, named)
        backend = native.implementation

        def to_backend(rows: pd.DataFrame) -> Any:
            return nw.from_arrow(nw.from_native(rows).to_arrow(), backend=backend).to_native()

        return Raw(native.to_native(), native.to_pandas(), to_backend, True)
    if sparse.issparse(X):
        X = X.tocsr()
        frame = pd.DataFrame(X.toarray()) if X.shape[0] * X.shape[1] <= _DENSE_CELLS else None
        return Raw(X, frame, lambda rows: type(X)(rows.to_numpy(float)), False)
    array = X if isinstance(X, np.ndarray) else np.asarray(X, object)
    if array.ndim != 2:
        return Raw(X, None, lambda rows: rows, False)
    kind = {"f": array.dtype, "O": object, "U": object}.get(array.dtype.kind, float)
    return Raw(X, pd.DataFrame(array).infer_objects(), lambda rows: rows.to_numpy(kind), False)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pd.Series
    # Dates, lists and free text are opaque: no threshold or short list of names describes them.
    kind: Literal["number", "category", "opaque"]
    levels: pd.Series  # the categories, those in the rows and those that an encoder knows
    values: Floats  # (rows,) the numbers, or positions in `levels`; NaN if missing

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(map(_label, self.levels))

    def numbers(self, points: Floats) -> pd.Series:
        """Cells for these points. The point 0.1 stands for what a user would write: 0.1."""
        if self.cells.dtype == np.float32:
            return pd.Series(points)
        return pd.Series(decimals(points))

    def blank(self) -> pd.Series:
        """One missing cell, spelled as in the rows, since scikit-learn tells None from NaN."""
        missing = self.cells[np.isnan(self.values)]
        if len(missing):
            return missing.iloc[:1]
        plain = isinstance(self.cells.dtype, np.dtype) and self.cells.dtype.kind in "biu"
        return pd.Series([np.nan], dtype=float if plain else self.cells.dtype)


def decimals(points: Floats) -> NDArray[np.float64]:
    return points.astype(str).astype(np.float64)


def read_column(name: str, cells: pd.Series, known: list[Any], is_text: bool) -> Column:
    known = [each for each in known if not pd.isna(each)]
    opaque = Column(name, cells, "opaque", cells.iloc[:0], np.zeros(len(cells), np.float32))
    dtype = cells.dtype
    coded = isinstance(dtype, pd.CategoricalDtype)
    holds = pd.api.types.infer_dtype(dtype.categories if coded else cells)
    if is_text or holds.startswith(("date", "time", "period")):
        return opaque
    if holds in ("integer", "floating", "mixed-integer-float", "decimal"):
        known = [number for each in known if (number := _number(each)) is not None]
        # An encoder that follows a binning step knows bins, and not the column's own values.
        if not coded and (not known or cells.dropna().isin(known).mean() < 0.5):
            with np.errstate(over="ignore"):
                values = cells.to_numpy(np.float32, na_value=np.nan)
            finite = not np.isinf(values).any()
            return Column(name, cells, "number", cells.iloc[:0], values) if finite else opaque
    try:
        seen = sorted(cells.dropna().unique(), key=lambda cell: (_number(cell) or 0, str(cell)))
    except TypeError:  # lists or dictionaries
        return opaque
    if len(seen) > 1 and set(known).isdisjoint(seen):
        known = []  # an earlier step renames them
    if coded:
        known = [*known, *dtype.categories]
        dtype = pd.CategoricalDtype(list(dict.fromkeys([*dtype.categories, *known])))
    levels = list(dict.fromkeys([*known, *seen]))
    alike = len(set(map(_label, levels))) < len(levels)
    if alike or not levels or (not known and len(levels) > _LOOSE_CATEGORIES):
        return opaque
    codes = pd.Index(levels, dtype=object).get_indexer(cells.astype(object))
    if cells.dtype == np.dtype(object):
        # scikit-learn imputes NaN but encodes None, so beside NaN it is a category.
        none = np.array([cell is None for cell in cells])
        if 0 < none.sum() < (codes < 0).sum():
            codes[none], levels = len(levels), [*levels, None]
    values = np.where(codes < 0, np.nan, codes).astype(np.float32)
    try:
        return Column(name, cells, "category", pd.Series(levels, dtype=dtype), values)
    except TypeError, ValueError:  # the rows' type is too narrow for what training saw
        return Column(name, cells, "category", pd.Series(levels, dtype=object), values)


def _number(cell: Any) -> float | None:
    try:
        number = float(cell)
    except TypeError, ValueError:
        return None
    if isinstance(cell, int | np.integer):
        return int(cell)  # a long id does not survive a float
    return int(number) if number.is_integer() else number


def _label(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float | np.floating) else str(cell)
