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
def test_both_languages_have_the_same_anchors(site, name):
    english, chinese = (
        [tag["id"] for tag in article(site, language, name).select(":is(h1, h2, h3, figure)[id]")]
        for language in LANGUAGES
    )
    assert english == chinese and english[0] == "top"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", PAGES)
def test_no_markup_is_left_showing(site, name, language):
    page = article(site, language, name)
    for tag in page.select("pre, code, script, template"):
        tag.decompose()
    assert not re.findall(r"\*\*|`|\{#|\]\(|\|--|&#\d", page.get_text())


@pytest.mark.parametrize("name", PAGES)
def test_chinese_prose_has_full_width_punctuation(site, name):
    page = article(site, "zh", name)
    for tag in page.select("pre, code, script"):
        tag.replace_with("x")
    assert not re.findall(r".{0,9}[\u4e00-\u9fff][,;:?!.(].{0,9}", page.get_text())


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
    page = BeautifulSoup(file.read_text("utf-8"), "html.parser")
    loaded = [tag.get("src") or tag["href"] for tag in page.select("script[src], link[href$=css]")]
    ours = [link for link in loaded if not re.search("assets/(javascripts|stylesheets)/", link)]
    files = [file, *(file.parent / urlsplit(link).path for link in ours)]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 100_000
