"""The one path from any source to checked batches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from leafsum.errors import InputError
from leafsum.model.forest import Feature, Floats, Forest
from leafsum.table import cells
from leafsum.table.batch import Batch, Table
from leafsum.table.columns import Selection
from leafsum.table.notation import find_notation
from leafsum.table.options import TableOptions
from leafsum.table.source import Column, Source
from leafsum.table.spelling import Notation, quoted
from leafsum.table.target import check_target_count, plan_target
from leafsum.table.totals import ColumnSums

# A table with more values than this is read again for each pass, so that memory stays flat.
KEPT_VALUES = 25_000_000


@dataclass(frozen=True)
class _Plan:
    """One column to read, and the field of `Batch` that it goes to."""

    field: str
    position: int
    convert: Callable[[Column], NDArray[Any]]


def build_table(source: Source, chosen: Selection, forest: Forest, options: TableOptions) -> Table:
    """Check every cell now, so that a fault in the last row is found before any work is done."""
    check_target_count(forest, len(chosen.target))
    if len(chosen.base_margin) not in (0, forest.outputs):
        raise InputError(
            f"The base margin needs one column for each of the model's outputs: {forest.outputs}, "
            f"not {len(chosen.base_margin)}. Give it as it was in training."
        )
    notation = _notation(source, chosen, forest)
    plans = [
        _Plan("values", position, _feature(feature, source, notation, options.missing))
        for feature, position in zip(forest.features, chosen.features, strict=True)
    ]
    plans += [_Plan("ids", position, cells.as_text) for position in chosen.id]
    plans += [_Plan("base_margin", p, partial(_margin, notation)) for p in chosen.base_margin]
    names = tuple(map(source.name, chosen.target))
    classes = options.classes
    if chosen.target:
        labels = (chunk.columns[0] for chunk in source.read(chosen.target[:1]))
        try:
            target = plan_target(forest, names[0], labels, classes, notation)
        except cells.CellError as error:
            raise _located(error, source, chosen.target[0], 0) from None
        plans += [_Plan("target", position, target.convert) for position in chosen.target]
        classes = target.classes

    rows = blank_rows = 0
    kept: list[Batch] = []
    sums = ColumnSums(len(forest.features))
    for batch, blank in _convert(source, plans):
        if source.sheet:
            sums.add(batch.values)
        rows += len(batch.rows)
        blank_rows += blank
        kept = [*kept, batch] if rows * len(plans) <= KEPT_VALUES else []
    if not rows:
        raise InputError("The table has no rows. Give at least one row of data.")
    if sums.are_in_last_row():
        raise InputError(
            f"The last row, {source.place(rows - 1)}, holds the sums of the rows above it. "
            "Delete it if it is a row of totals. If it is data, move it up."
        )
    kept = [_join(kept)] if kept else []

    def batches(size: int) -> Iterator[Batch]:
        for whole in kept or (batch for batch, _ in _convert(source, plans)):
            for start in range(0, len(whole.rows), size):
                yield _join([whole], slice(start, start + size))

    headings = None if forest.named else _headings(source, chosen.features)
    return Table(
        rows, batches, chosen.matched_by, names, classes, blank_rows=blank_rows, headings=headings
    )


def _headings(source: Source, positions: list[int]) -> tuple[str, ...] | None:
    found = tuple(source.header[at].strip() for at in positions) if source.header else ()
    usable = len(set(found) - {""}) == len(positions) and not all(map(str.isdecimal, found))
    return found if usable else None


def _notation(source: Source, chosen: Selection, forest: Forest) -> Notation:
    pairs = zip(forest.features, chosen.features, strict=True)
    numeric = [position for feature, position in pairs if feature.categories is None]
    numeric += chosen.target + chosen.base_margin
    if source.delimiter is None or not numeric:
        return Notation()
    return find_notation((chunk.columns for chunk in source.read(numeric)), source.delimiter)


def _convert(source: Source, plans: list[_Plan]) -> Iterator[tuple[Batch, int]]:
    start = 0
    for chunk in source.read([plan.position for plan in plans]):
        converted: dict[str, list[NDArray[Any]]] = {}
        for plan, column in zip(plans, chunk.columns, strict=True):
            try:
                converted.setdefault(plan.field, []).append(plan.convert(column))
            except cells.CellError as error:
                raise _located(error, source, plan.position, start) from None
        arrays = {
            field: columns[0] if field == "ids" else np.array(columns).T.copy()
            for field, columns in converted.items()
        }
        stop = start + len(chunk.columns[0])
        yield Batch(np.arange(start, stop, dtype=np.int64), **arrays), chunk.blank_rows
        start = stop


def _located(error: cells.CellError, source: Source, position: int, start: int) -> InputError:
    named = source.header is not None and source.header[position].strip()
    column = quoted(named) if named else position + 1
    return InputError(f"Column {column}, {source.place(start + error.index)}: {error}")


def _join(batches: list[Batch], rows: slice = slice(None)) -> Batch:
    """A copy, which the caller is free to change."""
    return Batch(
        **{
            field.name: np.concatenate([getattr(batch, field.name)[rows] for batch in batches])
            for field in fields(Batch)
            if getattr(batches[0], field.name) is not None
        }
    )


def _feature(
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
        if named and not source.coded:
            return _float32(named(column), missing)
        if not feature.categorical:
            return _float32(cells.as_numbers(column, notation), missing)
        if isinstance(column, pa.DictionaryArray):
            column = column.indices  # XGBoost takes a frame's own codes
        codes = _float32(cells.as_numbers(column, notation, remedy), missing)
        bad = (codes < 0) | (codes % 1 > 0) | (codes >= (len(names) if names else 2**24))
        problem = "is not one of this feature's category codes, which are whole numbers from 0."
        way_out = "Correct the cell." if names else remedy
        cells.reject(bad, codes, f"{problem} {way_out} If it means missing, say so with --missing.")
        return codes

    return convert


def _margin(notation: Notation, column: Column) -> Floats:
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
