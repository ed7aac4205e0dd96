"""What calamine does not tell of an xlsx sheet: how far it reaches, and what was never computed."""

import re
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

from leafsum.errors import InputError
from leafsum.table.spelling import quoted

type Cell = tuple[int, int]  # its row and column, from 0

_SMALL_AREA = 2_000_000  # cells that any sheet may span; calamine keeps 32 bytes for each
_SPARSEST = 20  # beyond that, a sheet may span so many cells for each one that is filled
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_FILLED = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
_FORMULA = re.compile(
    rb"<(?:\w+:)?c ([^>]*)>\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[^>]*>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)


def address(cell: Cell) -> str:
    row, column = cell
    letters = ""
    while column >= 0:
        column, letter = column // 26 - 1, column % 26
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def survey(path: Path, sheet: str) -> list[Cell]:
    """The sheet's formulas that have no value. Refuses a sheet that would fill the memory."""
    if not is_zipfile(path):
        return []
    with ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return []
        book = archive.read("xl/workbook.xml")
        xml = archive.read(_part(archive, book, sheet))
    _refuse_far_cell(xml, sheet)
    if not re.search(rb"<(?:\w+:)?f[ >/]", xml):
        return []
    formulas = _FORMULA.findall(xml)
    # XlsxWriter stores 0 for every formula, and asks Excel to compute them on opening.
    pending = re.search(rb'fullCalcOnLoad="(1|true)"', book)
    zeros = pending and all(value == b"0" for _, value in formulas)
    # A formula that gives empty text has been computed.
    bare = (tag for tag, value in formulas if zeros or not (value or b't="str"' in tag))
    places = (re.search(rb'\br="([A-Z]+)(\d+)"', tag) for tag in bare)
    return [_cell(*place.groups()) for place in places if place]


def _part(archive: ZipFile, book: bytes, sheet: str) -> str:
    entries = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    (entry,) = (entry for entry in entries if entry.get("name") == sheet)
    (key,) = (value for name, value in entry.items() if name.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    (target,) = (link.attrib["Target"] for link in links if link.get("Id") == key)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _refuse_far_cell(xml: bytes, sheet: str) -> None:
    """calamine lays out the whole rectangle around a sheet's cells, however empty it is."""
    if declared := _DIMENSION.search(xml, 0, 4096):
        row, column = _cell(*declared.groups())
        if (row + 1) * (column + 1) <= max(_SMALL_AREA, len(xml) // 10):
            return
    cells = [_cell(*found.groups()) for found in _FILLED.finditer(xml)]
    rows = 1 + max((row for row, _ in cells), default=0)
    columns = 1 + max((column for _, column in cells), default=0)
    if rows * columns > max(_SMALL_AREA, _SPARSEST * len(cells)):
        usual_row, usual_column = cells[len(cells) // 2]
        far = max(cells, key=lambda at: max(at[0] / (usual_row + 1), at[1] / (usual_column + 1)))
        raise InputError(
            f"The cell {address(far)} of the sheet {quoted(sheet)} lies far outside the table. "
            "Delete it, or copy the table to a new workbook."
        )


def _cell(letters: bytes, digits: bytes) -> Cell:
    column = 0
    for letter in letters:
        column = 26 * column + letter - ord("A") + 1
    return int(digits) - 1, column - 1
