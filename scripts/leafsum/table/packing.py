"""Compressed text, which is read as a stream and never unpacked to disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any, Literal
lazy import zlib
lazy from compression.zstd import ZstdError

from leafsum.errors import InputError

type Packing = Literal["gzip", "bz2", "zstd"]  # Python and Arrow know each by this name

SIGNS: dict[bytes, Packing] = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\x28\xb5\x2f\xfd": "zstd"}


@contextmanager
def open_packed(
    path: Path, packing: Packing | None, encoding: str | None = None
) -> Iterator[IO[Any]]:
    """The file's text, or without an encoding its bytes."""
    opener: Any = import_module(f"compression.{packing}").open if packing else open
    how = {"mode": "rt", "encoding": encoding, "newline": ""} if encoding else {"mode": "rb"}
    with opener(path, **how) as handle:
        try:
            yield handle
        except EOFError, OSError, zlib.error, ZstdError:
            if not packing:
                raise
            raise InputError(f"{path.name} is damaged or cut short. Copy it again.") from None
