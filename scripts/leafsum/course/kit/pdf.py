"""Prints a document to a PDF that has bookmarks and no date."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit, IndirectObject

from leafsum.course.kit.radicals import restore_characters

_PAGE_OF = re.compile(r"<!--page:([\w-]+)-->")


@dataclass(frozen=True)
class Bookmark:
    title: str
    anchor: str  # some link must lead there, or Chromium does not record its place
    children: Sequence[Bookmark] = ()


def print_pdf(browser: Browser, html: str, bookmarks: Sequence[Bookmark]) -> bytes:
    """<!--page:ID--> becomes the number of the page that holds that id, if a link leads there."""
    reader, places = _print(browser, html)
    if _PAGE_OF.search(html):
        numbered = _PAGE_OF.sub(lambda slot: str(places[slot[1]][0] + 1), html)
        reader, places = _print(browser, numbered)
    writer = PdfWriter(clone_from=reader)
    restore_characters(writer)

    def mark(entries: Sequence[Bookmark], parent: IndirectObject | None) -> None:
        for entry in entries:
            page, top = places[entry.anchor]
            item = writer.add_outline_item(
                title=entry.title,
                page_number=page,
                parent=parent,
                fit=Fit.xyz(top=top),
                is_open=False,
            )
            mark(entry.children, item)

    mark(bookmarks, None)
    writer.pdf_header = reader.pdf_header
    writer.page_mode = "/UseOutlines"
    title = writer.metadata and writer.metadata.title
    writer.metadata = {"/Title": title, "/Creator": "leafsum"}
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()


def _print(browser: Browser, html: str) -> tuple[PdfReader, dict[str, tuple[int, Any]]]:
    """The PDF, and for each id that is linked to, its page from 0 and its height on that page."""
    with browser.new_page(java_script_enabled=False) as tab:
        tab.set_content(html, timeout=0)
        pdf = tab.pdf(prefer_css_page_size=True, print_background=True, tagged=True)
    reader = PdfReader(io.BytesIO(pdf))
    pages: dict[object, int] = {
        page.indirect_reference: index for index, page in enumerate(reader.pages)
    }
    places = reader.named_destinations.items()
    return reader, {name.lstrip("/"): (pages[place.page], place.top) for name, place in places}
