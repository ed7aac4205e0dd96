"""How people write names, numbers and missing values."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

# The words that pandas reads as missing, in any letter case.
_MISSING = {"", "na", "n/a", "#n/a", "#na", "<na>", "nan", "-nan", "null", "none"}
_SIGNS = str.maketrans("−－＋．，", "--+.,")  # Python itself reads full-width digits
_WORDS = {"true": 1.0, "false": 0.0}
_INFINITY = re.compile(r"[+-]?inf(inity)?")
_JOINTS = re.compile(r"[ _]+|(?<=[a-z])[.-](?=[a-z])")
_SPACERS = " '’"  # these group thousands in any notation


def fold(text: str) -> str:
    """The text without its differences of letter case, spacing and character width."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def heading_key(text: str) -> str:
    """Equal for Hours Per Week, hours_per_week and hours-per-week. A number keeps its marks."""
    return _JOINTS.sub(" ", fold(text))


def is_missing(text: str) -> bool:
    return fold(text) in _MISSING


@dataclass(frozen=True)
class Notation:
    """The marks in a table's numbers. A mark is empty if the table does not reveal it."""

    decimal: str = "."
    thousands: str = ""

    def read(self, text: str) -> float | None:
        """The number, NaN for a missing value, or None if the text is neither."""
        # Not `fold`, which would turn 10² into 102.
        text = " ".join(text.lower().translate(_SIGNS).split())
        if text in _MISSING:
            return math.nan
        if text in _WORDS:
            return _WORDS[text]
        if _INFINITY.fullmatch(text):
            return float(text)
        if not _number(self).fullmatch(text):
            if self.thousands:
                return None
            readings = {POINT.read(text), COMMA.read(text)} - {None}
            return readings.pop() if len(readings) == 1 else None
        marks = dict.fromkeys(_SPACERS + self.thousands, "") | {self.decimal or ".": "."}
        return float("".join(marks.get(character, character) for character in text))


POINT = Notation(".", ",")
COMMA = Notation(",", ".")


@cache
def _number(notation: Notation) -> re.Pattern[str]:
    digits = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{_SPACERS}{notation.thousands}]\d{{3}})+)"
    if notation.decimal:
        digits = rf"(?:{digits}(?:[{notation.decimal}]\d*)?|[{notation.decimal}]\d+)"
    return re.compile(rf"[+-]?{digits}(?:e[+-]?\d+)?")


def is_number(text: str) -> bool:
    """Whether the text is a number or a missing value in either notation."""
    return POINT.read(text) is not None or COMMA.read(text) is not None


def quoted(text: str) -> str:
    """A user's text for a message: short, and with no control character for a terminal to obey."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(texts: Sequence[str]) -> str:
    shown = ", ".join(map(quoted, texts[:8]))
    return shown if len(texts) <= 8 else f"{shown} and {len(texts) - 8} more"
