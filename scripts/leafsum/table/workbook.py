"""Excel workbooks. A sheet holds at most about a million rows, so it is read whole."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile, is_zipfile

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.arrow import text_column
from leafsum.table.layout import OPENING_ROWS, Record, find_layout, name_counts
from leafsum.table.notation import find_notation
from leafsum.table.options import TableOptions
from leafsum.table.source import Chunk, Column, Source
from leafsum.table.spelling import is_missing, listed
from leafsum.table.xlsx import Cell, address, survey

_GROUPED = re.compile(r"\s*[+-]?[1-9]\d{0,2}\.\d{3}\s*")


@dataclass(frozen=True)
class _Sheet:
    corner: Cell  # of `rows`
    rows: list[list[Any]]
    uncomputed: list[Cell]

    def opening(self) -> list[Record]:
        return [list(map(_written, row)) for row in self.rows[:OPENING_ROWS]]


def open_workbook(path: Path, forest: Forest, options: TableOptions) -> Source:
    sheets = _sheets(path)
    merits = {
        name: max(name_counts(sheet.opening(), forest, options)) for name, sheet in sheets.items()
    }
    best = [name for name, merit in merits.items() if merit == max(merits.values())]
    if not best:
        raise InputError(f"{path.name} has no sheet with data. Give at least one row of data.")
    if len(best) > 1:
        raise InputError(
            f"The table could be on any of the sheets {listed(best)}. "
            "Save the one that you mean as a file of its own."
        )

    sheet = sheets[best[0]]
    layout = find_layout(sheet.opening(), forest, options)
    body = range(layout.start, len(sheet.rows))
    filled = [at for at in body if any(_written(cell).strip() for cell in sheet.rows[at])]

    @cache
    def column(position: int) -> Column:
        cells = [sheet.rows[at][position] for at in filled]
        if set(map(type, cells)) == {float}:
            return np.array(cells)
        return text_column([_written(cell) or None for cell in cells])

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        yield Chunk(len(filled), list(map(column, positions)), len(body) - len(filled))

    def place(row: int) -> str:
        return f"the sheet's row {sheet.corner[0] + 1 + filled[row]} (row {row}, counted from 0)"

    faults = _doubts(sheet, layout.start) | _faults(sheet, layout.start)
    return Source(layout.width, layout.header, read, place, sheet=True, faults=faults)


def _faults(sheet: _Sheet, start: int) -> dict[int, str]:
    """Each column's first cell that should hold a value and does not. #N/A says "missing"."""
    top, left = sheet.corner
    faults: dict[int, str] = {}
    for row, cells in enumerate(sheet.rows[start:], top + start):
        if CellError not in map(type, cells):
            continue
        for position, cell in enumerate(cells):
            if isinstance(cell, CellError) and not is_missing(cell.value):
                faults.setdefault(
                    position,
                    f"The cell {address((row, left + position))} holds the error {cell.value!r}. "
                    "Correct its formula, or empty the cell to mark the value as missing.",
                )
    for row, column in sheet.uncomputed:
        if row >= top + start and column - left not in faults:
            faults[column - left] = (
                f"The cell {address((row, column))} holds a formula that was never computed. "
                "Open the workbook in Excel or WPS, and save it again."
            )
    return faults


def _doubts(sheet: _Sheet, start: int) -> dict[int, str]:
    """Where text has decimal commas, the text 1.234 may be a thousand and more."""
    texts = [cell for row in sheet.rows[start:] for cell in row if type(cell) is str and cell]
    if not any(map(_GROUPED.fullmatch, texts)):
        return {}
    if find_notation([[text_column(texts)]], "\t").decimal == ".":
        return {}
    top, left = sheet.corner
    doubts: dict[int, str] = {}
    for row, cells in enumerate(sheet.rows[start:], top + start):
        for position, cell in enumerate(cells):
            if type(cell) is str and position not in doubts and _GROUPED.fullmatch(cell):
                doubts[position] = (
                    f"The cell {address((row, left + position))} holds the text {cell!r}, whose "
                    "point may start the decimals or group thousands. Store such cells as numbers."
                )
    return doubts


def _sheets(path: Path) -> dict[str, _Sheet]:
    """Each visible sheet that has cells."""
    sheets: dict[str, _Sheet] = {}
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    try:
        with path.open("rb") as handle, CalamineWorkbook.from_filelike(handle) as book:
            for entry in book.sheets_metadata:
                if (entry.typ, entry.visible) != shown:
                    continue
                uncomputed = survey(path, entry.name)
                sheet = book.get_sheet_by_name(entry.name, load_merged_cells=False)
                if sheet.start is not None:
                    rows = sheet.to_python(preserve_errors=True)
                    sheets[entry.name] = _Sheet(sheet.start, rows, uncomputed)
    except CalamineError, BadZipFile, KeyError, ParseError, zlib.error:
        if _is_archive(path):
            raise InputError(f"{path.name} is a ZIP archive. Unpack it first.") from None
        raise InputError(
            f"{path.name} is not a workbook that can be opened: it may be damaged or have a "
            "password. Save it again as xlsx or CSV."
        ) from None
    return sheets


def _is_archive(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return {"[Content_Types].xml", "content.xml"}.isdisjoint(archive.namelist())


def _written(cell: object) -> str:
    """A float's text reads back as the same float. Excel stores whole numbers as floats, too."""
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
