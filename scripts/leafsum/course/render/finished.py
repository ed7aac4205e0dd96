"""Reads the computed numbers back from the finished pages."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

from leafsum.course.render.page import Edition, Page
from leafsum.course.render.printed import DATA
from leafsum.course.render.prose import locate
from leafsum.errors import BuildError
from leafsum.resources import shown

_SECTION = re.compile(r'<h[12] id="([^"]*)"')


def check_numbers(site: Path, editions: Sequence[Edition]) -> None:
    for twins in zip(*(edition.pages for edition in editions), strict=True):
        folders = [site / edition.locale.language for edition in editions]
        pairs = zip(twins, folders, strict=True)
        check_finished({page: page.built(folder).read_text("utf-8") for page, folder in pairs})


def check_finished(twins: dict[Page, str]) -> None:
    """Given one page's HTML in each language: no number is lost, and each section has the same."""
    for page, html in twins.items():
        if lost := Counter(DATA.findall(page.text)) - Counter(DATA.findall(html)):
            number = next(iter(lost))[0]
            line = f":{page.numbers[number]}" if number in page.numbers else ""
            raise BuildError(
                f"{shown(page.source)}{line}: Markdown drops or changes {number}. "
                "Look for a table row with too many cells."
            )
    sections = {page: _by_section(html) for page, html in twins.items()}
    for page, twin in permutations(twins, 2):
        for anchor, numbers in sections[page].items():
            if extra := sorted(numbers - sections[twin].get(anchor, set())):
                raise BuildError(
                    f"{locate(page.source, f'{{#{anchor}}}')}: this section shows {extra[0]}, and "
                    f"in {shown(twin.source)} it does not. Show the same values in every language."
                )


def _by_section(html: str) -> dict[str, set[str]]:
    _, *parts = _SECTION.split(html)
    return {
        anchor: {text for _, text in DATA.findall(body)}
        for anchor, body in zip(parts[::2], parts[1::2], strict=True)
    }
