"""What the render stage hands to the publish stage."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from leafsum.text.locale import Locale

# Stands in the Markdown for a fragment.
SLOT = re.compile(r"<!--fragment:(\d+)-->")


@dataclass(frozen=True)
class Fragment:
    """Finished HTML. Markdown never parses it, which is quick and keeps users' text as text."""

    html: str
    plain: str = ""  # what a notebook shows in its place, as Markdown
    pictures: tuple[str, ...] = ()  # or the SVG charts that it shows, which `plain` describes
    live: bool = False  # so its caption may ask for what a picture cannot do


@dataclass(frozen=True, eq=False)
class Page:
    path: str  # within a language's folder, such as lessons/ties.md
    source: Path
    title: str
    text: str  # Markdown with slots, or a notebook's JSON
    fragments: tuple[Fragment, ...]
    files: Mapping[str, bytes]  # what it needs beside it, by path within the language's folder
    anchors: tuple[str, ...]  # of headings, figures, tables, formulas and exercises, in order
    numbers: Mapping[str, int]  # each computed number that it prints or draws -> its first line

    def built(self, folder: Path) -> Path:
        """The finished page, in its language's folder."""
        return (folder / self.path).with_suffix(".html")


@dataclass(frozen=True)
class Section:
    title: str | None  # None puts the pages at the top level of the menu
    pages: Sequence[Page]
    first_number: int | None = None  # numbers the pages in the menu


@dataclass(frozen=True)
class Edition:
    """A whole site in one language."""

    locale: Locale
    name: str
    sections: Sequence[Section]
    languages: Sequence[str]  # all in which the site is built

    @property
    def pages(self) -> list[Page]:
        return [page for section in self.sections for page in section.pages]
