"""Turn a feature's or a base margin's cells into the float32 values that XGBoost would hold."""

import numpy as np
import pyarrow as pa

from leafsum.model.forest import Feature, Floats
from leafsum.table import cells
from leafsum.table.source import Column, Source
from leafsum.table.spelling import Notation


def feature_converter(
    feature: Feature, source: Source, notation: Notation, missing: float
) -> cells.Converter:
    names = feature.categories
    remedy = ""
    if feature.categorical:
        remedy = (
            "The model knows this feature's categories only by their codes. Give their names in "
            "code order with --categories, or write the codes in the table."
        )
    named = None if names is None else cells.by_name(names, "categories", notation, missing)

    def convert(column: Column) -> Floats:
        # XGBoost compares the marker with a frame's numbers, and never with its categories' codes.
        if named and not source.coded:
            return _float32(named(column), np.nan)
        if not feature.categorical:
            return _float32(cells.as_numbers(column, notation), missing)
        marker = missing
        if isinstance(column, pa.DictionaryArray):
            column, marker = column.indices, np.nan  # XGBoost takes a frame's own codes
        codes = _float32(cells.as_numbers(column, notation, remedy), marker)
        bad = (codes < 0) | (codes % 1 > 0) | (codes >= (len(names) if names else 2**24))
        problem = "is not one of this feature's category codes, which are whole numbers from 0."
        way_out = "Correct the cell." if names else remedy
        cells.reject(bad, codes, f"{problem} {way_out} If it means missing, say so with --missing.")
        return codes

    return convert


def as_margin(notation: Notation, column: Column) -> Floats:
    values = _float32(cells.as_numbers(column, notation), np.nan)
    if (empty := np.isnan(values)).any():
        raise cells.CellError(int(empty.argmax()), "the base margin is missing. Fill in the cell.")
    return values


def _float32(numbers: cells.Numbers, missing: float) -> Floats:
    with np.errstate(over="ignore"):
        values = numbers.astype(np.float32)
        values[values == np.float32(missing)] = np.nan
    problem = (
        "is beyond the numbers that XGBoost accepts, which end near ±3.4e38. "
        "Write a finite number, or empty the cell to mark the value as missing."
    )
    cells.reject(np.isinf(values), numbers, problem)
    return values
