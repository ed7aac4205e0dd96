"""A page's text on a slide: its runs of bold, italics and code, and the room that they take."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from bs4 import Tag
from pptx.util import Pt

from leafsum.course.kit.chapters import words

Paragraph = Tag | str


def write_runs(frame: Any, paragraphs: Iterable[Paragraph], size: int | None) -> None:
    """Without a size, the text takes its layout's."""
    for index, source in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        for text, within in _runs(source):
            run = paragraph.add_run()
            run.text = text + "\u2002" * ("number" in within)
            run.font.size = size and Pt(size)
            run.font.bold = bool(within & {"b", "strong", "th", "number"}) or None
            run.font.italic = "em" in within or None
            run.font.name = "Consolas" if "code" in within else None


def ems(source: Paragraph) -> float:
    """A generous guess at a width, since the reader's fonts are unknown."""
    width = 0.0
    for text, within in _runs(source):
        narrow = 0.62 if within & {"code", "th"} else 0.53
        width += sum(1 if _is_wide(sign) else narrow for sign in text)
    return width


def widest_word(source: Tag) -> float:
    """In ems. Chinese may break anywhere."""
    return 0.62 * max(map(len, re.findall(r"[!-~−]+", words(source))), default=3)


def depth(source: Paragraph, room: float) -> float:
    """The height of a paragraph that is `room` wide, both in ems. Chinese fonts are taller."""
    is_chinese = any(_is_wide(sign) for text, _ in _runs(source) for sign in text)
    return math.ceil(ems(source) / room) * (1.45 if is_chinese else 1.25)


def _is_wide(sign: str) -> bool:
    return unicodedata.east_asian_width(sign) in "WF"


def _runs(source: Paragraph) -> list[tuple[str, set[str]]]:
    """Each stretch of text, with the names and classes of the tags around it."""
    if isinstance(source, str):
        return [(source, set())]
    runs: list[tuple[str, set[str]]] = []
    for string in source.find_all(string=True):
        around = {
            name for tag in string.parents for name in (tag.name, *tag.get_attribute_list("class"))
        }
        if text := re.sub(r"\s+", " ", string if runs else string.lstrip()):
            runs.append((text, around))
    return runs or [(" ", set())]  # an empty cell would take the default size
