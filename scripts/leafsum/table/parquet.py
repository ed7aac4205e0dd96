"""Parquet, read a few pages at a time, and only the columns that are asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from leafsum.errors import InputError
from leafsum.table.source import Chunk, Source, chunk_rows


def open_parquet(path: Path) -> Source:
    with _opened(path) as file:
        schema = file.schema_arrow
    # pandas stores a frame's unnamed index as a column.
    names = tuple(name for name in schema.names if not name.startswith("__index_level_"))

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        wanted = [names[position] for position in positions]
        with _opened(path) as file:
            size = chunk_rows(len(wanted))
            for batch in file.iter_batches(size, columns=sorted(set(wanted)), use_threads=False):
                yield Chunk([_decoded(batch.column(name)) for name in wanted])

    if len(set(names)) < len(names):
        raise InputError(f"Two columns of {path.name} share a name. Give each a name of its own.")
    return Source(len(names), names, read)


def _decoded(column: pa.Array) -> pa.Array:
    """A file's dictionary order need not be the training order, so its indices are not codes."""
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


@contextmanager
def _opened(path: Path) -> Iterator[pyarrow.parquet.ParquetFile]:
    try:
        # Given a name instead of a file, Arrow might take it for an address to download.
        with pa.OSFile(bytes(path)) as file:
            yield pyarrow.parquet.ParquetFile(file, buffer_size=1 << 16, pre_buffer=False)
    except pa.ArrowException, OSError:
        raise InputError(
            f"{path.name} is damaged, cut short or not a Parquet file. Write or copy it again."
        ) from None
