"""Read a table's file. Its first bytes say what kind it is, since its suffix may be wrong."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.arrays import select_or_spread
from leafsum.table.batch import Table
from leafsum.table.convert import build_table
from leafsum.table.options import TableOptions
from leafsum.table.packing import SIGNS, open_packed

# Each reader is imported only when it is needed, since imports are most of a small job.
lazy from leafsum.table.delimited import open_delimited
lazy from leafsum.table.libsvm import read_libsvm
lazy from leafsum.table.parquet import open_arrow, open_parquet, parquet_parts
lazy from leafsum.table.workbook import open_workbook

_FORMATS = (
    "Give a CSV, TSV, Parquet, Arrow, Excel, ODS or LIBSVM file, or a folder of Parquet files."
)
_PARQUET, _ARROW = b"PAR1", (b"ARROW1", b"\xff\xff\xff\xff")
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ARCHIVES = (b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!")
_OTHER = {".json", ".jsonl", ".ubj", ".pkl", ".pickle", ".npy", ".npz"}
_BINARY = {".parquet", ".pq", ".feather", ".arrow", ".xlsx", ".xlsm", ".xls", ".ods"}
_NUMBER = rb"[-+]?[0-9.]+(?:[eE][-+]?\d+)?"
_LIBSVM = re.compile(
    rb"(?:(?:#.*|%b)?\s*\n)*+%b(?:[ \t]+(?:\d+|qid):%b)+[ \t]*(?:[#\r\n]|\Z)" % ((_NUMBER,) * 3)
)
_MARKUP = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|head|meta|table)\b")
_HEAD_BYTES = 1 << 16


def read_file(path: Path, forest: Forest, options: TableOptions) -> Table:
    digest = hashlib.sha256()
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is a pipe or a device, not a file. {_FORMATS}")
        parts = parquet_parts(path) if path.is_dir() else [path]
        for part in parts:
            if part != path:  # a part's folders hold the values of its partition
                digest.update(bytes(part.relative_to(path)))
            with part.open("rb") as handle:
                hashlib.file_digest(handle, lambda: digest)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if not parts:
        raise InputError(f"{path} is a folder without Parquet files. {_FORMATS}")
    return replace(_read(path, parts, forest, options), sha256=digest.hexdigest())


def _read(path: Path, parts: list[Path], forest: Forest, options: TableOptions) -> Table:
    with parts[0].open("rb") as raw:
        head = raw.read(_HEAD_BYTES)
    packing = next((name for sign, name in SIGNS.items() if head.startswith(sign)), None)
    if packing:
        with open_packed(parts[0], packing) as unpacked:
            head = unpacked.read(_HEAD_BYTES)
    is_text = b"\0" not in head
    if head.startswith(_ARCHIVES) or (packing and not is_text and not options.encoding):
        raise InputError(f"{path.name} is compressed. Unpack it first. {_FORMATS}")

    if path.is_dir() or (head.startswith(_PARQUET) and not is_text):
        source = open_parquet(path, parts)
    elif head.startswith(_ARROW):
        source = open_arrow(path)
    elif head.startswith(_WORKBOOK):
        source = open_workbook(path, forest, options)
    elif _MARKUP.match(head):
        raise InputError(
            f"{path.name} is a web page or XML, which some programs export under a spreadsheet's "
            "suffix. Open it in Excel or WPS, and save it as xlsx or CSV."
        )
    elif path.suffix.lower() in _OTHER:
        raise InputError(f"A {path.suffix} file cannot be read as a table. {_FORMATS}")
    elif path.suffix.lower() in _BINARY and not is_text and not options.encoding:
        raise InputError(f"{path.name} is damaged, or is no {path.suffix} file. Save it again.")
    elif _LIBSVM.match(head if len(head) < _HEAD_BYTES else head.rpartition(b" ")[0]):
        return read_libsvm(path, packing, forest, options)
    else:
        source = open_delimited(path, packing, forest, options)
    source, chosen = select_or_spread(source, forest, options)
    return build_table(source, chosen, forest, options)
