"""Find the header and the first data row among the opening rows of a text file or a sheet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.options import TableOptions
from leafsum.table.spelling import fold, heading_key, is_missing, is_number

OPENING_ROWS = 100  # a header below these is not looked for

Record = Sequence[str]


@dataclass(frozen=True)
class Layout:
    header: tuple[str, ...] | None
    width: int
    start: int  # how many records come before the data


def is_blank(record: Record) -> bool:
    return not any(cell.strip() for cell in record)


def usual_width(records: Sequence[Record]) -> int:
    widths = Counter(len(record) for record in records if not is_blank(record))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _numbered(record: Record) -> int:
    """How many cells count 0, 1, 2, …, as pandas heads an array's columns. 0 if any does not."""
    numbers = [cell for cell in record if cell and is_number(cell)]
    return len(numbers) if numbers == list(map(str, range(len(numbers)))) else 0


def name_counts(records: Sequence[Record], forest: Forest, options: TableOptions) -> list[int]:
    """How many of the expected column names each record holds."""
    asked = [*options.target, *options.base_margin, options.id or ""]
    words = {heading_key(name) for name in asked if not is_number(name)}  # a number may be a place
    wanted = set(map(heading_key, forest.names)) | words
    counts: list[int] = []
    for record in records:
        found = wanted.intersection(map(heading_key, record))
        counts.append(len(found))
        # A data row may hold some names by chance if they are numbers, but hardly most of them.
        if 0 < 2 * len(found) < len(wanted) and not found & words and _is_data(record, set()):
            counts[-1] = 0
        if counts[-1] == len(wanted):
            break
    return counts


def find_layout(records: Sequence[Record], forest: Forest, options: TableOptions) -> Layout:
    counts = name_counts(records, forest, options)
    if any(counts):
        return _headed(records, counts.index(max(counts)))

    width = usual_width(records)
    categories = {fold(name) for feature in forest.features for name in feature.categories or ()}
    start = 0
    for index, record in enumerate(records):
        if is_blank(record):
            start += bool(start)  # the gap below a title
            continue
        count = _numbered(record)
        if count >= min(2, width) and categories.isdisjoint(map(fold, record)):
            if count < 4:  # so short a run may as well be data
                raise InputError(
                    f"The first row, {', '.join(record)}, could be a header or data. "
                    f"Head the columns {', '.join(forest.names)}."
                )
            return _headed(records, index)
        if _is_data(record, categories):
            return Layout(None, width, start)
        if len(record) == width and 2 * sum(bool(cell.strip()) for cell in record) > width:
            return _headed(records, index)
        start = index + 1  # a title
    raise InputError("The table has no rows. Give at least one row of data.")


def _headed(records: Sequence[Record], index: int) -> Layout:
    return Layout(tuple(records[index]), len(records[index]), index + 1)


def _is_data(record: Record, categories: set[str]) -> bool:
    """Whether half the cells are values. A stray word must not turn a row into a header."""
    filled = [cell for cell in record if not is_missing(cell)]
    values = sum(is_number(cell) or fold(cell) in categories for cell in filled)
    return 2 * values >= len(filled)
