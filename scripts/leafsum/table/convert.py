"""The one path from any source to checked batches."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leafsum.errors import InputError
from leafsum.model.forest import Floats, Forest
from leafsum.table import cells
from leafsum.table.batch import Batch, Table
from leafsum.table.columns import Selection
from leafsum.table.features import as_margin, feature_converter
from leafsum.table.notation import find_notation
from leafsum.table.options import TableOptions
from leafsum.table.source import Block, Chunk, Column, Source
from leafsum.table.spelling import Notation, quoted
from leafsum.table.target import check_target_count, plan_target
lazy from leafsum.table.remarks import Remarks

# A table with more values than this is read again for each pass, so that memory stays flat.
KEPT_VALUES = 25_000_000
_PARALLEL_ROWS = 2_000


@dataclass(frozen=True)
class _Plan:
    """One column to read, and the field of `Batch` that it goes to."""

    field: str
    position: int
    convert: Callable[[Column], NDArray[Any]]


def build_table(source: Source, chosen: Selection, forest: Forest, options: TableOptions) -> Table:
    """Check every cell now, so that a fault in the last row is found before any work is done."""
    _check_columns(source, chosen, forest)
    notation = _notation(source, chosen, forest)
    reader = _Reader(source, chosen, forest, notation, options.missing)
    names = tuple(map(source.name, chosen.target))
    classes = options.classes
    if chosen.target:
        labels = (chunk.columns[0] for chunk in source.read(chosen.target[:1]))
        try:
            target = plan_target(forest, names[0], labels, classes, notation)
        except cells.CellError as error:
            raise _located(error, source, chosen.target[0], 0) from None
        except InputError:
            if source.sheet:  # the class too many may be the label of a row of totals
                reader.check()
            raise
        reader.plans += [_Plan("target", position, target.convert) for position in chosen.target]
        classes = target.classes
    rows, blank_rows, kept = reader.check()

    def batches(size: int) -> Iterator[Batch]:
        for whole in [kept] if kept else (batch for batch, _ in reader.read()):
            for start in range(0, len(whole.rows), size):
                part = _rows(whole, slice(start, start + size))
                yield _join([part]) if kept else part  # the caller is free to change it

    headings = None if forest.named else _headings(source, chosen.features)
    used = {*chosen.features, *chosen.target, *chosen.id, *chosen.base_margin, *source.faults}
    spare = {
        heading.strip(): partial(_spare_numbers, source, position, notation)
        for position, heading in enumerate(source.header or ())
        if position not in used and heading.strip()
    }
    return Table(
        rows,
        batches,
        chosen.matched_by,
        names,
        classes,
        blank_rows=blank_rows,
        headings=headings,
        spare=spare,
    )


def _spare_numbers(source: Source, position: int, notation: Notation) -> Floats | None:
    try:
        return np.concatenate(
            [as_margin(notation, chunk.columns[0]) for chunk in source.read([position])]
        )
    except cells.CellError, InputError:
        return None


class _Reader:
    def __init__(
        self, source: Source, chosen: Selection, forest: Forest, notation: Notation, missing: float
    ) -> None:
        self.source, self.chosen, self.forest = source, chosen, forest
        self.notation, self.missing = notation, missing
        plain = source.block.positions if source.block else ()
        pairs = zip(forest.features, chosen.features, strict=True)
        self.in_block = np.array([at in plain and not each.categorical for each, at in pairs])
        self.block_positions: list[int] = np.array(chosen.features)[self.in_block].tolist()
        self.plans = [self._feature(index) for index in np.flatnonzero(~self.in_block).tolist()]
        self.plans += [_Plan("ids", position, cells.as_text) for position in chosen.id]
        margin = partial(as_margin, notation)
        self.plans += [_Plan("base_margin", position, margin) for position in chosen.base_margin]

    def check(self) -> tuple[int, int, Batch | None]:
        """The numbers of rows and of blank rows, and the whole table if it is small enough."""
        remarks = Remarks(self.source, self.chosen, self.forest) if self.source.sheet else None
        width = len(self.plans) + len(self.block_positions)
        rows = blank_rows = 0
        kept: list[Batch] = []
        for batch, chunk in self.read(remarks.others if remarks else ()):
            if remarks:
                remarks.add(batch, chunk.columns[: len(self.in_block)], chunk.columns[width:])
            rows += chunk.rows
            blank_rows += chunk.blank_rows
            kept = [*kept, batch] if rows * width <= KEPT_VALUES else []
        if not rows:
            raise InputError("The table has no rows. Give at least one row of data.")
        if remarks:
            remarks.refuse_any()
        return rows, blank_rows, _join(kept) if kept else None

    def read(self, others: Sequence[int] = ()) -> Iterator[tuple[Batch, Chunk]]:
        """Each batch with its cells: those of the plans, and then of the `others`."""
        start = 0
        for chunk in self.source.read([*(plan.position for plan in self.plans), *others]):
            converted: dict[str, list[NDArray[Any]]] = {}
            for plan, column in zip(self.plans, self._convert_all(chunk, start), strict=True):
                converted.setdefault(plan.field, []).append(column)
            arrays = {
                field: columns[0] if field == "ids" else np.array(columns).T.copy()
                for field, columns in converted.items()
            }
            stop = start + chunk.rows
            if self.source.block and self.block_positions:
                block = self._cut(self.source.block, slice(start, stop))
                arrays["values"] = self._merged(block, arrays.get("values"))
            yield Batch(np.arange(start, stop, dtype=np.int64), **arrays), chunk
            start = stop

    def _feature(self, index: int) -> _Plan:
        feature = self.forest.features[index]
        convert = feature_converter(feature, self.source, self.notation, self.missing)
        return _Plan("values", self.chosen.features[index], convert)

    def _convert_all(self, chunk: Chunk, start: int) -> list[NDArray[Any]]:
        """A large chunk's columns are shared among the cores. The leftmost fault is still named."""
        convert = partial(self._convert, start=start)
        if chunk.rows < _PARALLEL_ROWS or len(self.plans) < 2:
            return list(map(convert, self.plans, chunk.columns, strict=False))
        with ThreadPoolExecutor(os.process_cpu_count()) as pool:
            return list(pool.map(convert, self.plans, chunk.columns))

    def _convert(self, plan: _Plan, column: Column, start: int) -> NDArray[Any]:
        try:
            return plan.convert(column)
        except cells.CellError as error:
            raise _located(error, self.source, plan.position, start) from None

    def _cut(self, block: Block, span: slice) -> Floats:
        with np.errstate(over="ignore"):
            values = block.cut(self.block_positions, span)
            if not math.isnan(self.missing):
                values[values == np.float32(self.missing)] = np.nan
        if (endless := np.isinf(values)).any():
            # Read by itself, the column is refused with the cell's place and its own value.
            index = np.flatnonzero(self.in_block)[endless.any(axis=0).argmax()]
            plan = self._feature(int(index))
            start = 0
            for chunk in self.source.read([plan.position]):
                self._convert(plan, chunk.columns[0], start)
                start += chunk.rows
        return values

    def _merged(self, block: Floats, rest: Floats | None) -> Floats:
        if rest is None:
            return np.ascontiguousarray(block)
        values = np.empty((len(block), len(self.in_block)), np.float32)
        values[:, self.in_block], values[:, ~self.in_block] = block, rest
        return values


def _check_columns(source: Source, chosen: Selection, forest: Forest) -> None:
    check_target_count(forest, len(chosen.target))
    if len(chosen.base_margin) not in (0, forest.outputs):
        raise InputError(
            f"The base margin needs one column for each of the model's outputs: {forest.outputs}, "
            f"not {len(chosen.base_margin)}. Give it as it was in training."
        )
    for position, fault in source.faults.items():
        if position in (*chosen.features, *chosen.target, *chosen.id, *chosen.base_margin):
            raise InputError(fault)


def _headings(source: Source, positions: list[int]) -> tuple[str, ...] | None:
    found = tuple(source.header[at].strip() for at in positions) if source.header else ()
    usable = len(set(found) - {""}) == len(positions) and not all(map(str.isdecimal, found))
    return found if usable else None


def _notation(source: Source, chosen: Selection, forest: Forest) -> Notation:
    if source.delimiter is None:
        return Notation()
    pairs = zip(forest.features, chosen.features, strict=True)
    numeric = [position for feature, position in pairs if feature.categories is None]
    numeric += chosen.target + chosen.base_margin
    if not numeric:
        return Notation()
    return find_notation((chunk.columns for chunk in source.read(numeric)), source.delimiter)


def _located(error: cells.CellError, source: Source, position: int, start: int) -> InputError:
    named = source.header is not None and source.header[position].strip()
    column = quoted(named) if named else position + 1
    return InputError(f"Column {column}, {source.place(start + error.index)}: {error}")


def _filled(batch: Batch) -> list[str]:
    return [field.name for field in fields(Batch) if getattr(batch, field.name) is not None]


def _rows(batch: Batch, span: slice) -> Batch:
    return Batch(**{name: getattr(batch, name)[span] for name in _filled(batch)})


def _join(batches: list[Batch]) -> Batch:
    names = _filled(batches[0])
    return Batch(**{name: np.concatenate([getattr(b, name) for b in batches]) for name in names})
