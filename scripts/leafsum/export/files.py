"""Tables on disk, as CSV or Parquet, written batch by batch."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.csv
from numpy.typing import NDArray
lazy from pyarrow.parquet import ParquetWriter

from leafsum.export.formulas import as_text
from leafsum.export.tables import Coded, FileColumn

Format = Literal["csv", "parquet"]

_CSV_BLOCK = 1024  # rows


class TableFile(ExitStack):
    """One table. The first `write` fixes its columns, and leaving the context finishes it."""

    def __init__(self, folder: Path, name: str, format: Format) -> None:
        super().__init__()
        self.path = folder / f"{name}.{format}"
        self._csv = format == "csv"
        self._append: Callable[[pa.Table], None] | None = None

    def write(self, columns: Sequence[FileColumn]) -> None:
        arrays = [self._array(values) for _, values in columns]
        table = pa.Table.from_arrays(arrays, [name for name, _ in columns])
        self._append = self._append or self._open(table.schema)
        self._append(table)

    def _array(self, values: NDArray | Coded) -> pa.Array:
        """Arrays are made from buffers, because `pa.array` would import pandas."""
        if isinstance(values, Coded):
            texts = np.array([*self._encoded(values.texts), b""], object)[values.codes].tolist()
            return _strings(texts, pa.py_buffer(np.packbits(values.codes >= 0, bitorder="little")))
        if values.dtype == object:
            return _strings(self._encoded(values), None)
        buffers = [None, pa.py_buffer(np.ascontiguousarray(values))]
        return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)

    def _encoded(self, texts: Iterable[str]) -> list[bytes]:
        return [text.encode() for text in (map(as_text, texts) if self._csv else texts)]

    def _open(self, schema: pa.Schema) -> Callable[[pa.Table], None]:
        file = self.enter_context(self.path.open("wb"))
        if not self._csv:
            # Dictionaries pay for node ids only. Statistics would pile up in memory until the end.
            small = [field.name for field in schema if field.type == pa.int32()]
            writer = ParquetWriter(file, schema, use_dictionary=small, write_statistics=False)
            return self.enter_context(writer).write_table
        header = io.StringIO()
        csv.writer(header).writerow(map(as_text, schema.names))
        # Without the byte-order mark, Excel reads the file in the system's legacy encoding.
        file.write((header.getvalue().removesuffix("\r\n") + "\n").encode("utf-8-sig"))
        # Spelling out numbers is most of the work, and Arrow's writer gives it one core.
        pool = self.enter_context(ThreadPoolExecutor(pa.cpu_count()))
        return lambda table: file.writelines(pool.map(_lines, table.to_batches(_CSV_BLOCK)))


def _strings(texts: list[bytes], filled: pa.Buffer | None) -> pa.Array:
    offsets = np.cumsum([0, *map(len, texts)], dtype=np.int32)
    buffers = [filled, pa.py_buffer(offsets), pa.py_buffer(b"".join(texts))]
    return pa.Array.from_buffers(pa.string(), len(texts), buffers)


def _lines(block: pa.RecordBatch) -> pa.Buffer:
    text = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(include_header=False, batch_size=_CSV_BLOCK)
    pyarrow.csv.write_csv(block, text, options)
    return text.getvalue()
