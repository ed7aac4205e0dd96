"""Reads the files that authors edit. A mistake is named with its file and line."""

import re
import tomllib
from pathlib import Path
from typing import Any

from leafsum.errors import BuildError
from leafsum.resources import shown


def read_text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BuildError(f"{shown(file)}:{line}: this is not UTF-8. Save the file so.") from error


def read_toml(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise BuildError(
            f"{shown(file)}:{error.lineno}: this is not valid TOML ({error.msg}). "
            "Check the commas, quotes and brackets here and on the line before."
        ) from error


def place_of(file: Path, pattern: str) -> str:
    """file:line of the first match, or just the file."""
    text = read_text(file)
    if found := re.search(pattern, text, re.MULTILINE):
        return f"{shown(file)}:{text.count('\n', 0, found.end()) + 1}"
    return shown(file)


def place_of_key(file: Path, key: str) -> str:
    """In TOML or YAML."""
    return place_of(file, rf"""^ *["'\[]?{re.escape(key)}["']? *[=:.\]]""")
