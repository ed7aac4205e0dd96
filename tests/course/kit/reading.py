"""Reading the kit's files, and the pages that they must agree with."""

import copy
import re
import subprocess
import unicodedata
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace

from pypdf import PdfReader

from leafsum.course.render.page import Edition, Section
from leafsum.resources import LANGUAGES
from leafsum.text.locale import load_locales
from pages import article

LESSONS = ["lessons/model", "lessons/leaves", "lessons/leaf-sum"]
DRAFT = ["index", *LESSONS, "trainers"]


def kit_file(site, language, name):
    return site / language / "kit" / f"leafsum-{language}-{name}"


def squeezed(text):
    """Without spaces and ligatures, which depend on how the lines were set."""
    plain = re.sub("[\ufb00-\ufb06]", lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    return re.sub(r"\s", "", plain)


def edition_of(language, names):
    """Enough of one to make a kit from pages that are already built."""
    pages = [SimpleNamespace(path=f"{name}.md") for name in names]
    return Edition(load_locales()[language], "leafsum", [Section(None, pages)], LANGUAGES)


def poppler_pages(pdf):
    """The text of each page, as a second reader of PDFs has it."""
    done = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True)
    assert done.returncode == 0, done.stderr
    return list(map(squeezed, done.stdout.decode().split("\f")[:-1]))


@cache
def _page(site, language, name):
    page = copy.copy(article(site, language, name))
    for sign in page.select(".headerlink, .web-only"):
        sign.extract()
    return page


def texts(site, language, name, selector):
    found = [squeezed(tag.get_text()) for tag in _page(site, language, name).select(selector)]
    assert found, f"{name} has no {selector}"
    return found


@dataclass
class Block:
    """An element in a PDF's tags."""

    role: str
    pages: list[int]  # from 1, one for each piece of content
    start: int  # how many pieces come before it


class Pdf:
    def __init__(self, file):
        self.reader = PdfReader(file)
        self.pages = [squeezed(page.extract_text()) for page in self.reader.pages]
        self.text = "".join(self.pages)
        self.pieces, self.blocks = [], []
        self._numbers = {
            page.indirect_reference: page.page_number + 1 for page in self.reader.pages
        }
        self._walk(self.reader.root_object["/StructTreeRoot"], None)

    def _walk(self, node, page):
        node = node.get_object()
        if isinstance(node, list):
            for child in node:
                self._walk(child, page)
        elif isinstance(node, int):
            self.pieces.append(page)
        else:
            page = self._numbers[node.raw_get("/Pg")] if "/Pg" in node else page
            start = len(self.pieces)
            for key in {"/K", "/MCID"} & node.keys():
                self._walk(node[key], page)
            if "/S" in node and len(self.pieces) > start:
                self.blocks.append(Block(node["/S"][1:], self.pieces[start:], start))

    def page_of(self, anchor):
        place = self.reader.named_destinations[f"/{anchor}"]
        return self.reader.get_destination_page_number(place) + 1

    def cut_figures(self):
        """The pages of each. A long table is tagged as a figure too, and may run on."""
        tables = {b.start + len(b.pages) for b in self.blocks if b.role == "Table" and _is_long(b)}
        figures = [block for block in self.blocks if block.role == "Figure"]
        assert figures
        return [
            sorted(set(figure.pages))
            for figure in figures
            if len(set(figure.pages)) > 1 and figure.start + len(figure.pages) not in tables
        ]

    def orphaned_headings(self):
        """The pages that end in one."""
        headings = [block for block in self.blocks if block.role in ("H1", "H2", "H3")]
        assert headings
        return [h.pages[0] for h in headings if self.pieces[h.start + len(h.pages)] != h.pages[0]]


def _is_long(table):
    return len(table.pages) > 75


@cache
def printed(site, language, name):
    return Pdf(kit_file(site, language, f"{name}.pdf"))
