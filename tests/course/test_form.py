"""What every page and lesson promises."""

import gzip
import re
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from leafsum.resources import DOCS, LANGUAGES, ROOT
from pages import LESSONS, PAGES, article, contents_of


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_parts(site, name, language):
    page = article(site, language, name)
    answer = page.select_one("h1 + .short-answer").get_text().strip()
    assert len(re.findall(r"[.?!](?:\s|$)|[。？！]", answer)) == 2
    assert page.select(".output") and page.select("figure svg.chart")
    assert page.select("#takeaways + ul > li") and page.select("#exercises ~ .exercise")
    assert len(page.select(".exercise")) == len(page.select("details.solution:not([open])"))
    assert page.select(".downloads a[href$='.ipynb']") and page.select(".downloads a[href$='.csv']")
    for figure in page.select("figure.figure"):
        assert figure.select_one(".drawing")["aria-label"] and figure.figcaption.get_text()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_its_twins_anchors_no_stray_markup_and_chinese_punctuation(site, name):
    pages = {language: article(site, language, name) for language in LANGUAGES}
    english, chinese = (
        [tag["id"] for tag in page.find_all(["h1", "h2", "h3", "figure"], id=True)]
        for page in pages.values()
    )
    assert english == chinese and english[0] == "top"
    for page in pages.values():
        for hint in page.select("leafsum-answer template"):
            hint.replace_with(BeautifulSoup(hint.decode_contents(), "html.parser"))
        for tag in page.find_all(["pre", "code", "script"]):
            tag.replace_with("x")
        assert not re.findall(r"\*\*|`|\{#|\]\(|\|--|&#\d|<data|[\ufdd0\ufdd1]", page.get_text())
    assert not re.findall(r".{0,9}[\u4e00-\u9fff][,;:?!.(].{0,9}", pages["zh"].get_text())


@pytest.mark.parametrize("source", sorted(DOCS.glob("lessons/*/*.md")), ids=str)
def test_no_long_decimal_is_typed_into_a_lesson(source):
    prose = re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}|`.*?`", "", source.read_text("utf-8"))
    assert not re.findall(r"\d\.\d{3,}", prose)


def test_the_site_names_no_local_path(site):
    for name, content in contents_of(site).items():
        assert str(ROOT).encode() not in content and b"/tmp/" not in content, name


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_adds_at_most_100_kb_to_the_theme(site, name, language):
    file = site / language / f"{name}.html"
    tags = "".join(re.findall(r"<script [^>]*></script>|<link [^>]*>", file.read_text("utf-8")))
    page = BeautifulSoup(tags, "html.parser")
    loaded = [tag.get("src") or tag["href"] for tag in page.select("script[src], link[href$=css]")]
    ours = [link for link in loaded if not re.search("assets/(javascripts|stylesheets)/", link)]
    files = [file, *(file.parent / urlsplit(link).path for link in ours)]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 100_000
