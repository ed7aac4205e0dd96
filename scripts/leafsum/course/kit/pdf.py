"""Prints a document to a PDF that has bookmarks and no date."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from pikepdf import Array, Dictionary, Name, ObjectStreamMode, OutlineItem, Pdf
from playwright.sync_api import Browser

from leafsum.course.kit.radicals import restore_characters

_PAGE_OF = re.compile(r"<!--page:([\w-]+)-->")


@dataclass(frozen=True)
class Bookmark:
    title: str
    anchor: str  # some link must lead there, or Chromium does not record its place
    children: Sequence[Bookmark] = ()


def print_pdf(browser: Browser, html: str, bookmarks: Sequence[Bookmark]) -> bytes:
    """<!--page:ID--> becomes the number of the page that holds that id, if a link leads there."""
    if _PAGE_OF.search(html):
        with _print(browser, html, tagged=False) as trial:  # tags take time, and move nothing
            numbers = {page.obj.objgen: number for number, page in enumerate(trial.pages, 1)}
            places = trial.Root.Dests
            html = _PAGE_OF.sub(lambda slot: str(numbers[places[f"/{slot[1]}"][0].objgen]), html)
    with _print(browser, html, tagged=True) as pdf:
        restore_characters(pdf)
        with pdf.open_outline() as outline:
            outline.root.extend(_outline_item(pdf, bookmark) for bookmark in bookmarks)
        pdf.Root.PageMode = Name.UseOutlines
        pdf.docinfo = pdf.make_indirect(Dictionary(Title=pdf.docinfo.Title, Creator="leafsum"))
        output = io.BytesIO()
        pdf.save(output, deterministic_id=True, object_stream_mode=ObjectStreamMode.generate)
    return output.getvalue()


def _outline_item(pdf: Pdf, bookmark: Bookmark) -> OutlineItem:
    item = OutlineItem(bookmark.title, Array(pdf.Root.Dests[f"/{bookmark.anchor}"].as_list()))
    item.children.extend(_outline_item(pdf, child) for child in bookmark.children)
    item.is_closed = True
    return item


def _print(browser: Browser, html: str, tagged: bool) -> Pdf:
    with browser.new_page(java_script_enabled=False) as tab:
        tab.set_content(html, timeout=0)
        pdf = tab.pdf(prefer_css_page_size=True, print_background=True, tagged=tagged)
    return Pdf.open(io.BytesIO(pdf))
