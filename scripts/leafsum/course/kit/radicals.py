"""Makes the Chinese in a PDF copy and search as it was written.

A font draws a character and its radical, such as U+957F and U+2ED3, with one glyph. Chromium maps
that glyph back to the radical, and adds a correction that only some PDF readers apply.
"""

import re
import unicodedata

from pikepdf import Pdf

# Unicode normalises the Kangxi radicals, but not these, from the CJK Radicals Supplement.
_SUPPLEMENT = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)
_RADICAL = r"(2E[89A-F][\dA-F]|2F[\dA-D][\dA-F])"
_SINGLE = re.compile(rf"(?m)^(<\w+>) <{_RADICAL}>$")
_RANGE = re.compile(rf"(?m)^<(\w+)> <(\w+)> <{_RADICAL}>$")


def restore_characters(pdf: Pdf) -> None:
    maps = {
        font.ToUnicode.objgen: font.ToUnicode
        for page in pdf.pages
        for font in page.resources.get("/Font", {}).values()
        if "/ToUnicode" in font
    }
    for stream in maps.values():
        text = stream.read_bytes().decode("latin-1")
        text = _SINGLE.sub(lambda line: f"{line[1]} {_character(int(line[2], 16))}", text)
        stream.write(_RANGE.sub(_spelt_out, text).encode("latin-1"))


def _character(radical: int) -> str:
    return f"<{ord(unicodedata.normalize('NFKC', chr(radical)).translate(_SUPPLEMENT)):04X}>"


def _spelt_out(line: re.Match[str]) -> str:
    """Radicals that are neighbours stand for characters that are not."""
    first, last, radical = (int(number, 16) for number in line.groups())
    characters = " ".join(_character(radical + step) for step in range(last - first + 1))
    return f"<{line[1]}> <{line[2]}> [{characters}]"
