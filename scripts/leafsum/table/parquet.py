"""Parquet and Arrow files, read a few pages at a time, and only the columns that are asked for."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet

from leafsum.errors import InputError
from leafsum.table.arrow import is_array, text_column
from leafsum.table.source import Chunk, Source, chunk_rows

_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"


def parquet_parts(folder: Path) -> list[Path]:
    """A folder's parts, in the order in which pandas reads them.

    `pyarrow.dataset` would list them too, but it imports pandas.
    """
    if (folder / "_delta_log").exists():
        raise InputError(
            f"{folder.name} is a Delta table, whose files include deleted rows. "
            "Export it as Parquet, or read it into a frame."
        )
    parts = []
    for path in sorted(folder.rglob("*"), key=Path.as_posix):
        hidden = any(name.startswith(("_", ".")) for name in path.relative_to(folder).parts)
        if path.is_file() and not hidden:
            with path.open("rb") as handle:
                if path.suffix in (".parquet", ".pq") or handle.read(4) == b"PAR1":
                    parts.append(path)
    return parts


def open_parquet(path: Path, parts: list[Path]) -> Source:
    with _parquet(parts[0]) as file:
        schema = file.schema_arrow
    stored = _names(path, schema)
    names = (*stored, *(key for key in _partition(path, parts[0]) if key not in stored))
    arrays = tuple(at for at, name in enumerate(stored) if is_array(schema.field(name).type))

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        wanted = [names[position] for position in positions]
        inside = sorted(set(wanted).intersection(stored))
        # An array's length is not known beforehand.
        size = chunk_rows(len(wanted) + 500 * len(set(arrays).intersection(positions)))
        for part in parts:
            keys = _partition(path, part)
            with _parquet(part) as file:
                if absent := set(wanted).difference(file.schema_arrow.names, keys):
                    raise InputError(
                        f"{part.name} has no column {min(absent)!r}, unlike {parts[0].name}. "
                        f"Keep only the parts of one table in {path.name}."
                    )
                for batch in file.iter_batches(size, columns=inside, use_threads=False):
                    found = {name: _decoded(batch.column(name)) for name in batch.schema.names}
                    for key in set(wanted).difference(found):
                        found[key] = pa.repeat(text_column([keys[key]])[0], len(batch))
                    yield Chunk(len(batch), [found[name] for name in wanted])

    return Source(len(names), names, read, arrays=arrays)


def open_arrow(path: Path) -> Source:
    """An Arrow IPC file or stream. Feather is the same."""
    with _arrow(path) as (schema, _):
        names = _names(path, schema)
    arrays = tuple(at for at, name in enumerate(names) if is_array(schema.field(name).type))

    def read(positions: Sequence[int]) -> Iterator[Chunk]:
        step = chunk_rows(len(positions))
        with _arrow(path) as (_, batches):
            for batch in batches:
                for start in range(0, len(batch), step):
                    part = batch.slice(start, step)
                    yield Chunk(len(part), [_decoded(part.column(names[at])) for at in positions])

    return Source(len(names), names, read, arrays=arrays)


def _names(path: Path, schema: pa.Schema) -> tuple[str, ...]:
    # pandas stores a frame's unnamed index as a column.
    names = tuple(name for name in schema.names if not name.startswith("__index_level_"))
    if len(set(names)) < len(names):
        raise InputError(f"Two columns of {path.name} share a name. Give each a name of its own.")
    return names


def _partition(folder: Path, part: Path) -> dict[str, str | None]:
    """The columns that a part's folders stand for, such as year=2024."""
    pairs = (name.split("=", 1) for name in part.relative_to(folder).parts[:-1] if "=" in name)
    return {unquote(key): None if value == _NO_VALUE else unquote(value) for key, value in pairs}


def _decoded(column: pa.Array) -> pa.Array:
    """A file's dictionary order need not be the training order, so its indices are not codes."""
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


@contextmanager
def _opened(path: Path, kind: str) -> Iterator[pa.NativeFile]:
    try:
        # Given a name instead of a file, Arrow might take it for an address to download.
        with pa.OSFile(bytes(path)) as file:
            yield file
    except pa.ArrowException, OSError:
        raise InputError(
            f"{path.name} is damaged, cut short or not {kind} file. Write or copy it again."
        ) from None


@contextmanager
def _parquet(path: Path) -> Iterator[pyarrow.parquet.ParquetFile]:
    with _opened(path, "a Parquet") as file:
        yield pyarrow.parquet.ParquetFile(file, buffer_size=1 << 16, pre_buffer=False)


@contextmanager
def _arrow(path: Path) -> Iterator[tuple[pa.Schema, Iterator[pa.RecordBatch]]]:
    with _opened(path, "an Arrow") as file:
        if file.read_at(6, 0) == b"ARROW1":
            reader = pa.ipc.open_file(file)
            yield reader.schema, map(reader.get_batch, range(reader.num_record_batches))
        else:
            file.seek(0)
            stream = pa.ipc.open_stream(file)
            yield stream.schema, iter(stream)
