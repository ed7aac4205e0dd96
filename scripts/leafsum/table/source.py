"""What every kind of table is reduced to before its cells are interpreted."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from numpy.typing import NDArray

from leafsum.model.forest import Floats

# A NumPy column holds numbers. An Arrow column may hold anything.
type Column = NDArray[Any] | pa.Array


@dataclass(frozen=True)
class Chunk:
    rows: int
    columns: list[Column]
    blank_rows: int = 0  # left out of these columns


@dataclass(frozen=True)
class Block:
    """Columns of numbers in memory, which can be taken all at once."""

    positions: Container[int]
    cut: Callable[[list[int], slice], Floats]  # a new array of these columns and rows


def _row(row: int) -> str:
    return f"row {row} (counted from 0)"


@dataclass(frozen=True)
class Source:
    width: int
    header: tuple[str, ...] | None
    read: Callable[[Sequence[int]], Iterator[Chunk]]  # the columns at these positions, in order
    place: Callable[[int], str] = _row  # where the user can find a data row
    delimiter: str | None = None  # of a text file
    coded: bool = False  # a matrix, which holds categories as codes
    sheet: bool = False  # text or a workbook, to which people add rows by hand
    block: Block | None = None
    arrays: tuple[int, ...] = ()  # the columns that hold an array in each cell
    faults: Mapping[int, str] = frozendict()  # why a column cannot be used

    def name(self, position: int) -> str:
        named = self.header is not None and self.header[position].strip()
        return named or f"column {position + 1}"


def chunk_rows(width: int) -> int:
    """Enough rows to hide the cost of each call, and few enough to keep memory flat."""
    return max(256, 2_000_000 // max(width, 1))
