"""Read a CSV, TSV, Parquet or xlsx file."""

import hashlib
from dataclasses import replace
from pathlib import Path

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.batch import Table
from leafsum.table.columns import select_columns
from leafsum.table.convert import build_table
from leafsum.table.options import TableOptions
from leafsum.table.source import Source
lazy from leafsum.table.delimited import open_delimited
lazy from leafsum.table.parquet import open_parquet
lazy from leafsum.table.workbook import open_workbook

_FORMATS = "Give one CSV, TSV, Parquet or xlsx file."
_PACKED = {".gz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".rar"}
_OTHER = {".json", ".jsonl", ".ubj", ".pkl", ".pickle", ".npy", ".npz", ".feather", ".libsvm"}


def read_file(path: Path, forest: Forest, options: TableOptions) -> Table:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a pipe, not a file. {_FORMATS}")
        with path.open("rb") as handle:
            digest = hashlib.file_digest(handle, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    source = _open(path, forest, options)
    table = build_table(source, select_columns(source, forest, options), forest, options)
    return replace(table, sha256=digest)


def _open(path: Path, forest: Forest, options: TableOptions) -> Source:
    """Each reader is imported only when it is needed, since imports are most of a small job."""
    suffix = path.suffix.lower()
    if suffix in _PACKED:
        raise InputError(f"{path.name} is compressed. Unpack it first. {_FORMATS}")
    if suffix in _OTHER:
        raise InputError(f"A {suffix} file cannot be read as a table. {_FORMATS}")
    if suffix in (".parquet", ".pq"):
        return open_parquet(path)
    if suffix in (".xlsx", ".xlsm", ".xls"):
        return open_workbook(path, forest, options)
    return open_delimited(path, forest, options)
