"""Excel workbooks. A sheet holds at most about a million rows, so it is read whole."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.arrow import text_column
from leafsum.table.layout import OPENING_ROWS, Record, find_layout, is_blank, name_counts
from leafsum.table.options import TableOptions
from leafsum.table.source import Chunk, Source
from leafsum.table.spelling import listed


def open_workbook(path: Path, forest: Forest, options: TableOptions) -> Source:
    sheets = _sheets(path)
    merits = {
        name: max(name_counts(records[:OPENING_ROWS], forest, options))
        for name, (_, records) in sheets.items()
    }
    best = [name for name, merit in merits.items() if merit == max(merits.values())]
    if not best:
        raise InputError(f"{path.name} has no sheet with data. Give at least one row of data.")
    if len(best) > 1:
        raise InputError(
            f"The table could be on any of the sheets {listed(best)}. "
            "Save the one that you mean as a file of its own."
        )

    top, records = sheets[best[0]]
    layout = find_layout(records[:OPENING_ROWS], forest, options)
    body = range(layout.start, len(records))
    filled = [index for index in body if not is_blank(records[index])]

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        columns = [text_column([records[i][p] or None for i in filled]) for p in positions]
        yield Chunk(columns, len(body) - len(filled))

    def place(row: int) -> str:
        return f"the sheet's row {top + filled[row]} (row {row}, counted from 0)"

    return Source(layout.width, layout.header, read, place, sheet=True)


def _sheets(path: Path) -> dict[str, tuple[int, list[Record]]]:
    """Each visible sheet that has cells: the number of its first used row, and its rows as text."""
    sheets: dict[str, tuple[int, list[Record]]] = {}
    try:
        with path.open("rb") as handle, CalamineWorkbook.from_filelike(handle) as book:
            for entry in book.sheets_metadata:
                if (entry.typ, entry.visible) != (
                    SheetTypeEnum.WorkSheet,
                    SheetVisibleEnum.Visible,
                ):
                    continue
                sheet = book.get_sheet_by_name(entry.name, load_merged_cells=False)
                if sheet.start is not None:
                    rows: list[Record] = [list(map(_written, row)) for row in sheet.to_python()]
                    sheets[entry.name] = sheet.start[0] + 1, rows
    except CalamineError:
        raise InputError(
            f"{path.name} is not a workbook that can be opened: it may be damaged or have a "
            "password. Save it again as xlsx or CSV."
        ) from None
    return sheets


def _written(cell: object) -> str:
    """A float's text reads back as the same float. Excel stores whole numbers as floats, too."""
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
