"""The zip, and the links that offer the kit."""

import shutil
import zipfile
from contextlib import nullcontext
from dataclasses import replace
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

import pptx
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from course.kit.reading import DRAFT, LESSONS, edition_of, kit_file, poppler_pages
from leafsum.course.kit.build import build_kit
from leafsum.course.publish.site import course_release
from pages import PAGES, article, differing

pytestmark = pytest.mark.xdist_group("kit")

FILES = ["slides.pptx", "worksheet.pdf", "answers.pdf", "course.pdf"]


@pytest.fixture(scope="module")
def unpacked(kit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("离线 copy")
    with zipfile.ZipFile(kit / "leafsum-offline.zip") as archive:
        archive.extractall(folder)
    [site] = folder.iterdir()
    return site


def linked(file, tags):
    for tag in tags:
        url = urlsplit(tag.get("href") or tag.get("src") or "")
        if url.path and not url.scheme:
            yield (file.parent / unquote(url.path)).resolve()


def offered(site, language):
    links = article(site, language, "trainers").select("a[href]")
    targets = linked(site / language / "trainers.html", links)
    return {target for target in targets if target.suffix in (".pdf", ".pptx", ".zip")}


def test_the_trainers_page_offers_every_file(kit, language):
    files = {kit_file(kit, language, name) for name in FILES} | {kit / "leafsum-offline.zip"}
    assert offered(kit, language) == files
    assert all(file.is_file() for file in files)


def test_the_zip_holds_everything_but_itself(kit, unpacked, language):
    changed = set(differing(kit, unpacked)) - {".leafsum"}  # marks a folder as ours to replace
    assert changed == {"en/trainers.html", "zh/trainers.html", "leafsum-offline.zip"}
    assert offered(unpacked, language) == {kit_file(unpacked, language, name) for name in FILES}
    for name in LESSONS:
        assert (unpacked / language / f"{name}.ipynb").is_file()


def test_the_zip_has_no_dead_link(unpacked, language):
    targets = set()
    for file in [unpacked / "index.html", *(unpacked / language).rglob("*.html")]:
        page = BeautifulSoup(file.read_text("utf-8"), "html.parser")
        targets.update(linked(file, page.select("[href], [src]")))
    # A draft leaves its links to the other pages as they were written, in prose or in a figure.
    left_out = [unpacked / language / name for name in PAGES if name not in DRAFT]
    undrafted = {page.with_suffix(suffix) for page in left_out for suffix in (".md", ".html")}
    undrafted.add(unpacked / "example" / "index.html")
    assert unpacked / language / "lessons" / "leaves.ipynb" in targets
    assert [target for target in targets - undrafted if not target.is_file()] == []


def test_a_live_figure_works_in_the_unpacked_site(unpacked, language, visit):
    page = visit(unpacked / language / "lessons" / "leaf-sum.html")
    margin = page.locator("#fig-explorer output[name=margin]")
    assert margin.inner_text() == "−1.3812"
    page.locator("#fig-explorer .field input[name]").nth(2).fill("5")
    margin.filter(has_not_text="−1.3812").wait_for()
    assert float(margin.get_attribute("data-value")) > 0


def rebuilt(kit, folder, browser, edition, release):
    """The kit's pages, with that edition's files made again in this process."""
    site = shutil.copytree(kit, folder / "site", ignore=shutil.ignore_patterns(".leafsum"))
    shutil.rmtree(site / edition.locale.language / "kit")
    with patch("leafsum.course.kit.build.chromium", lambda: nullcontext(browser)):
        build_kit(site, [edition], release)
    return site


def test_a_second_build_gives_the_same_bytes(kit, language, browser, tmp_path):
    """Publishing refuses a version whose files have changed. test_installed covers the pages."""
    again = rebuilt(kit, tmp_path, browser, edition_of(language, DRAFT), course_release())
    assert differing(kit, again) == [".leafsum"]


def test_a_published_kit_gives_the_sites_address(kit, browser, tmp_path):
    release = replace(course_release(), address="https://example.org/course")
    site = rebuilt(kit, tmp_path, browser, edition_of("en", ["lessons/leaves"]), release)
    address = f"https://example.org/course/{release.version}/en/"
    for name in FILES[1:]:
        pages = poppler_pages(kit_file(site, "en", name).read_bytes())
        assert pages and all(address in page for page in pages), name
    book = PdfReader(kit_file(site, "en", "course.pdf"))
    links = [note.get_object() for page in book.pages for note in page.annotations or ()]
    assert any(
        link["/A"]["/URI"].startswith(f"{address}lessons/") for link in links if "/A" in link
    )
    deck = pptx.Presentation(kit_file(site, "en", "slides.pptx"))
    assert any(address in shape.text for shape in deck.slides[0].shapes)
    notes = "".join(slide.notes_slide.notes_text_frame.text for slide in deck.slides)
    assert f"{address}lessons/leaves.html#fig-matrix" in notes
