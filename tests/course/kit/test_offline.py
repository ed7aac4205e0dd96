"""The zip, and the links that offer the kit."""

import zipfile
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from course.kit.reading import DRAFT, LESSONS, kit_file
from pages import PAGES, article, differing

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
    # A draft leaves its links to the other pages as they were written.
    undrafted = {unpacked / language / f"{name}.md" for name in PAGES if name not in DRAFT}
    undrafted.add(unpacked / "example" / language / "index.html")
    assert unpacked / language / "lessons" / "leaves.ipynb" in targets
    assert [target for target in targets - undrafted if not target.is_file()] == []


def test_a_live_figure_works_in_the_unpacked_site(unpacked, language, visit):
    page = visit(unpacked / language / "lessons" / "leaf-sum.html")
    margin = page.locator("#fig-explorer output[name=margin]")
    assert margin.inner_text() == "−1.3812"
    page.locator("#fig-explorer .field input[type=number]").nth(2).fill("5")
    margin.filter(has_not_text="−1.3812").wait_for()
    assert float(margin.get_attribute("data-value")) > 0


def test_a_second_build_gives_the_same_bytes(twins):
    """Publishing refuses a version whose files have changed."""
    assert differing(*twins) == []
