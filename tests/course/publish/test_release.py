"""Citations, their metadata and the sitemap, in built sites; and CITATION.cff."""

import subprocess
import sys
import tomllib
from xml.etree import ElementTree

import pytest
import yaml
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from pybtex.database import parse_string

from leafsum.course.publish.release import read_release
from leafsum.course.render.citations import Citation
from leafsum.errors import BuildError
from leafsum.resources import LANGUAGES, ROOT
from releases import PAGES, build

pytestmark = pytest.mark.xdist_group("release")

CONFIG = yaml.safe_load((ROOT / "mkdocs.yml").read_text("utf-8"))
DAY = CONFIG["extra"]["released"]
ADDRESS = "https://example.org/course"
TITLE = 'Is pred_leaf 100% "A & B"?'


def read(site, path):
    page = BeautifulSoup((site / path).read_text("utf-8"), "html.parser")
    meta = {tag["name"]: tag["content"] for tag in page.select("meta[name]")}
    return page, [block.get_text() for block in page.select(".citation")], meta


@pytest.fixture(scope="module")
def addressed(tmp_path_factory):
    pages = PAGES | {"lessons/sum": f"# {TITLE} {{#top}}"}
    return build(tmp_path_factory.mktemp("addressed") / "site", pages, "1.2.3", f"{ADDRESS}/")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_style_gives_the_version_and_its_address(addressed, language):
    url = f"{ADDRESS}/1.2.3/{language}/lessons/sum.html"
    _, (bibtex, apa, gbt), meta = read(addressed, f"{language}/lessons/sum.html")
    entry = parse_string(bibtex, "bibtex").entries[f"leafsum-1.2.3-{language}-lessons-sum"]
    assert [str(author) for author in entry.persons["author"]] == ["{The leafsum authors}"]
    assert dict(entry.fields) == {
        "title": r'{Is pred\_leaf 100\% "A \& B"?}',
        "howpublished": "leafsum, version 1.2.3",
        "year": str(DAY.year),
        "url": url,
    }
    when = f"{DAY:%Y, %B} {DAY.day}"
    assert apa == f"The leafsum authors. ({when}). {TITLE} (Version 1.2.3). leafsum. {url}"
    assert gbt == f"The leafsum authors. {TITLE}[EB/OL]. leafsum 1.2.3. ({DAY}). {url}."
    names = ["title", "author", "publication_date", "language", "public_url"]
    expected = [TITLE, "The leafsum authors,", f"{DAY:%Y/%m/%d}", language, url]
    assert [meta[f"citation_{name}"] for name in names] == expected


@given(st.text(st.sampled_from('a {}\\%$#_^~&@",<中')))
@settings(max_examples=50, derandomize=True, deadline=None)
def test_no_title_breaks_the_bibtex(title):
    styles = Citation(read_release(CONFIG), "en", "a.html", title).styles
    (entry,) = parse_string(styles["BibTeX"].unescape(), "bibtex").entries.values()
    assert list(entry.fields)[:3] == ["title", "howpublished", "year"]
    assert "<" not in styles["BibTeX"]


def test_the_sitemap_pairs_the_languages(addressed):
    (sitemap,) = addressed.rglob("sitemap*")
    found = {
        url.findtext("{*}loc"): {a.get("hreflang"): a.get("href") for a in url.findall("{*}link")}
        for url in ElementTree.parse(sitemap).getroot()
    }
    pairs = [{code: f"{ADDRESS}/1.2.3/{code}/{name}.html" for code in LANGUAGES} for name in PAGES]
    assert found == {url: pair for pair in pairs for url in pair.values()}


def test_no_address_is_invented(tmp_path):
    site = build(tmp_path / "site")
    page, styles, meta = read(site, "zh/lessons/sum.html")
    assert len(styles) == 3 and all("1.0.0" in style for style in styles)
    assert not any(sign in text for text in [*styles, *meta.values()] for sign in ("//", "None"))
    assert not page.select("link[rel=canonical]") and not list(site.rglob("sitemap*"))
    assert page.select_one("footer a[rel=license]").text == "CC BY 4.0"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"site_url": "example.org/course"}, "whole address"),
        ({"site_url": "https://example.org/?page=1"}, "whole address"),
        ({"extra": {"released": "soon"}}, "YYYY-MM-DD"),
    ],
)
def test_a_bad_setting_is_named(change, message):
    with pytest.raises(BuildError, match=message):
        read_release(CONFIG | change)


def test_citation_cff_is_valid():
    options = ["--builtin-schema", "citation-file-format", "--force-filetype", "yaml"]
    command = [sys.executable, "-m", "check_jsonschema", *options, ROOT / "CITATION.cff"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_citation_cff_agrees_with_its_sources():
    cited = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert cited["title"] == project["name"]
    assert cited["version"] == project["version"]
    assert cited["abstract"] == project["description"]
    assert cited["authors"] == [{"name": CONFIG["site_author"]}]
    assert cited["date-released"] == DAY.isoformat()
    assert cited.get("url") == CONFIG["site_url"]
