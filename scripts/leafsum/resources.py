"""Where the authored files are: inside an installed package, or else in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parents[1]
DOCS = ROOT / "docs"
TEMPLATES = ROOT / "templates"
LANGUAGES = ("en", "zh")


def shown(path: Path) -> str:
    """A path as a message names it."""
    return path.relative_to(ROOT).as_posix() if path.is_relative_to(ROOT) else str(path)
