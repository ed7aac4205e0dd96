"""Text tables. Arrow reads the cells; Python's slower reader finds the header and line numbers."""

import codecs
import csv
import shutil
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table import cells
from leafsum.table.arrow import keep, may_hold
from leafsum.table.layout import (
    OPENING_ROWS,
    Layout,
    Record,
    find_layout,
    is_blank,
    name_counts,
    usual_width,
)
from leafsum.table.options import TableOptions
from leafsum.table.packing import Packing, open_packed
from leafsum.table.source import Chunk, Source

_DELIMITERS = "\t;,| "  # a tie goes to the earlier, since commas are common inside cells
_BLOCK_BYTES = 2 << 20  # also the longest line; Arrow holds some dozens of blocks ahead
_CHUNK_BLOCKS = 8  # one block of a wide table has too few rows to hide the cost of each column


@dataclass(frozen=True)
class _Text:
    path: Path
    encoding: str
    delimiter: str
    packing: Packing | None

    def records(self, *, strict: bool = False) -> Iterator[tuple[int, Record]]:
        """Each record with the line that it starts on."""
        csv.field_size_limit(max(csv.field_size_limit(), _BLOCK_BYTES))
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        line = 1
        try:
            with open_packed(self.path, self.packing, encoding) as handle:
                reader = csv.reader(handle, delimiter=self.delimiter, strict=strict)
                for record in reader:
                    yield line, record
                    line = reader.line_num + 1
        except UnicodeError:
            raise InputError(
                f"{self.path.name} is not {self.encoding.upper()} text. Name its encoding, as in "
                "--encoding gbk. Excel's CSV is gbk on Chinese Windows and cp1252 on Western, "
                "its Unicode Text is utf-16, and its CSV UTF-8 is utf-8."
            ) from None
        except csv.Error:
            raise InputError(
                f"Line {line} has a quotation mark that is not closed where its cell ends. "
                "Close it, or remove it."
            ) from None

    @contextmanager
    def utf8(self) -> Iterator[pa.NativeFile]:
        """Arrow's own `encoding` runs Python on a thread that can abort the process as it exits."""
        with ExitStack() as stack:
            path, packing = self.path, self.packing
            if self.encoding != "utf-8":
                path, packing = Path(stack.enter_context(TemporaryDirectory()), "table"), None
                with (
                    open_packed(self.path, self.packing, self.encoding) as original,
                    path.open("w", encoding="utf-8", newline="") as copy,
                ):
                    shutil.copyfileobj(original, copy)
            file = stack.enter_context(pa.OSFile(bytes(path)))
            yield pa.CompressedInputStream(file, packing) if packing else file

    def opening(self) -> list[tuple[int, Record]]:
        return list(islice(self.records(), OPENING_ROWS))


def open_delimited(
    path: Path, packing: Packing | None, forest: Forest, options: TableOptions
) -> Source:
    text = _choose_delimiter(path, packing, forest, options)
    opening = [record for _, record in text.opening()]
    layout = find_layout(opening, forest, options)
    # Spaces that only line the columns up would be read as empty cells.
    leading = [layout.header[1:]] if layout.header else opening
    if text.delimiter == " " and any("" in record[:-1] for record in leading):
        raise InputError(
            f"The columns of {path.name} are lined up with spaces. "
            "Save it with one comma, tab or space between cells."
        )
    first = next(islice(text.records(), layout.start, None), None)
    if first is None:
        raise InputError("The table has no rows below its header. Give at least one row of data.")
    body = _Body(text, layout, first[0])
    return Source(layout.width, layout.header, body.read, body.place, text.delimiter, sheet=True)


def _choose_delimiter(
    path: Path, packing: Packing | None, forest: Forest, options: TableOptions
) -> _Text:
    try:
        "".encode(encoding := options.encoding or "utf-8")
    except LookupError, ValueError:
        raise InputError(
            f"--encoding {options.encoding} is not known. Try utf-8, gbk, utf-16 or cp1252."
        ) from None

    def merit(text: _Text) -> tuple[int, bool]:
        records = [record for _, record in text.opening()]
        split = usual_width(records) > 1 or (len(forest.features) == 1 and text.delimiter == ",")
        if not split and (text.delimiter == " " or all(len(record) < 2 for record in records)):
            return 0, False
        return max(name_counts(records, forest, options), default=0), split

    name = codecs.lookup(encoding).name
    return max((_Text(path, name, delimiter, packing) for delimiter in _DELIMITERS), key=merit)


def _gathered(batches: Iterator[pa.RecordBatch]) -> Generator[pa.RecordBatch]:
    """The first batch comes alone, since it is often all that is needed.

    Each later one is parsed while the caller converts the one before.
    """

    def gather() -> pa.RecordBatch | None:
        held = list(islice(batches, _CHUNK_BLOCKS))
        return pa.concat_batches(held) if held else None

    yield from islice(batches, 1)
    with ThreadPoolExecutor(1) as parser:
        coming = parser.submit(gather)
        while (batch := coming.result()) is not None:
            coming = parser.submit(gather)
            yield batch


@dataclass(frozen=True)
class _Body:
    text: _Text
    layout: Layout
    first_line: int

    @property
    def keeps_empty(self) -> bool:
        """A line of bare separators is no row. In one column, "" is a missing value."""
        return self.layout.width == 1

    def read(self, positions: Sequence[int]) -> Iterator[Chunk]:
        spans_lines = False
        try:
            with (
                self.text.utf8() as file,
                self._reader(file) as reader,
                closing(_gathered(iter(reader))) as batches,
            ):
                for batch in batches:
                    columns = [batch.column(position) for position in positions]
                    filled = self._filled(batch)
                    if not filled.all():
                        columns = [keep(column, filled) for column in columns]
                    spans_lines |= any(may_hold(column, b"\r\n") for column in batch.columns)
                    yield Chunk(int(filled.sum()), list(columns), int((~filled).sum()))
        except pa.ArrowInvalid, UnicodeError, OSError:
            self._find_fault()
            raise InputError(
                f"A line of {self.text.path.name} is longer than {_BLOCK_BYTES >> 20} MB. "
                "Remove the columns of long text, or save the table as Parquet."
            ) from None
        # Arrow lets an open quotation mark swallow the lines below it.
        if spans_lines:
            self._find_fault()

    def place(self, row: int) -> str:
        line, _ = next(islice(self._rows(), row, None))
        return f"line {line} (row {row}, counted from 0)"

    def _reader(self, file: pa.NativeFile) -> pyarrow.csv.CSVStreamingReader:
        names = [str(position) for position in range(self.layout.width)]
        return pyarrow.csv.open_csv(
            file,
            pyarrow.csv.ReadOptions(
                column_names=names,
                skip_rows=self.first_line - 1,
                block_size=_BLOCK_BYTES,
                use_threads=False,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.text.delimiter,
                newlines_in_values=True,
                invalid_row_handler=self._skip_if_blank,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )

    def _skip_if_blank(self, row: pyarrow.csv.InvalidRow) -> str:
        return (
            "skip" if is_blank(row.text.replace('""', "").split(self.text.delimiter)) else "error"
        )

    def _filled(self, batch: pa.RecordBatch) -> NDArray[np.bool_]:
        filled = np.full(len(batch), self.keeps_empty)
        for column in batch.columns:
            if filled.all():
                break
            filled |= ~cells.is_blank(column)
        return filled

    def _rows(self, *, strict: bool = False) -> Iterator[tuple[int, Record]]:
        for line, record in islice(self.text.records(strict=strict), self.layout.start, None):
            if not is_blank(record) or (self.keeps_empty and len(record) == self.layout.width):
                yield line, record

    def _find_fault(self) -> None:
        for line, record in self._rows(strict=True):
            if len(record) != self.layout.width:
                raise InputError(
                    f"Line {line} has {len(record)} cell{'s' * (len(record) > 1)}, "
                    f"but the table has {self.layout.width} "
                    f"columns. Give it one cell for each column, and put any cell that holds "
                    f"{self.text.delimiter!r} in quotation marks. If the line is a note, remove it."
                )
