"""The whole course in a browser, from a file and from a folder of a web server."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from accessibility import Audit
from leafsum.resources import LANGUAGES
from pages import PAGES
from watching import watched_page

DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 800}
CLIPPED_LABELS = """[...document.querySelectorAll("svg.chart text")].filter((text) => {
  const [own, chart] = [text, text.closest("svg.chart")].map((it) => it.getBoundingClientRect());
  return own.width && (own.left < chart.left - 1 || own.right > chart.right + 1);
}).map((text) => text.textContent)"""


@pytest.fixture(scope="module")
def served(site):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}"
        server.shutdown()


@pytest.fixture(params=["file", "server"])
def base(request, site):
    return site.as_uri() if request.param == "file" else request.getfixturevalue("served")


@pytest.mark.parametrize(("locale", "language"), [("zh-CN", "zh"), ("en-GB", "en"), ("fr", "en")])
def test_the_entrance_leads_to_the_readers_language(visit, base, locale, language):
    expect(visit(f"{base}/index.html", locale=locale)).to_have_url(f"{base}/{language}/index.html")


def test_the_switch_keeps_the_page_the_anchor_and_the_colours(visit, base):
    page = visit(f"{base}/en/lessons/contributions.html#bias")
    page.get_by_title("Switch to dark colours").click()
    page.get_by_role("link", name="中文").click()
    expect(page).to_have_url(f"{base}/zh/lessons/contributions.html#bias")
    expect(page.locator("#bias")).to_be_in_viewport()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


@pytest.mark.parametrize(
    ("language", "query", "lesson"),
    [
        ("zh", "叶子", "leaves"),
        ("zh", "贡献", "contributions"),
        ("zh", "得分相同", "ties"),
        ("zh", "pred_contribs", "contributions"),
        ("en", "pred_contribs", "contributions"),
        ("en", "same score", "ties"),
    ],
)
def test_search(visit, base, language, query, lesson):
    page = visit(f"{base}/{language}/index.html")
    page.locator(".md-search__input").fill(query)
    expect(page.locator(f".md-search-result a[href*='/{lesson}.html']").first).to_be_attached(
        timeout=20_000
    )


def test_search_follows_text_that_no_key_typed(visit, base):
    page = visit(f"{base}/zh/index.html")
    for query, lesson in (("截距", "intercept"), ("重要性", "importance")):
        page.locator(".md-search__input").fill(query)
        first = page.locator(".md-search-result a").first
        expect(first).to_have_attribute("href", re.compile(lesson), timeout=20_000)
    first.click()
    expect(page.locator("article mark").first).to_be_visible()


def test_the_index_is_fetched_only_for_a_search(visit, served):
    page = visit(f"{served}/en/lessons/ties.html")
    page.wait_for_load_state("networkidle")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert fetched and not [name for name in fetched if "search_index" in name]


@pytest.fixture(scope="module", params=LANGUAGES)
def reader(request, browser):
    """One tab for each language, since a new one costs more than a page does."""
    # Each language takes one colour scheme and one width, so that every page meets both.
    language, faults = request.param, []
    size, scheme = (PHONE, "dark") if language == "zh" else (DESKTOP, "light")
    page = watched_page(browser, faults, color_scheme=scheme, viewport=size)
    yield SimpleNamespace(page=page, language=language, size=size, faults=faults, audit=Audit(page))
    page.context.close()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_is_accessible(reader, served, name):
    page = reader.page
    reader.faults.clear()
    page.set_viewport_size(reader.size)
    page.goto(f"{served}/{reader.language}/{name}.html")
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert reader.audit.violations() == []
    assert page.evaluate(CLIPPED_LABELS) == []
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert reader.faults == []


def test_the_audit_finds_faults_on_a_later_page(visit, site):
    page = visit(site / "en/manual/speed.html")
    audit = Audit(page)
    assert audit.violations() == []
    faulty = '<p style="color: #ddd">Pale words</p><button></button>'
    page.locator("h1").evaluate("(it, html) => it.insertAdjacentHTML('afterend', html)", faulty)
    assert {rule for rule, _ in audit.violations()} == {"color-contrast", "button-name"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_phone_keeps_the_margin_on_one_line_and_the_limits_in_view(visit, site, language):
    page = visit(site / language / "lessons/leaf-sum.html", viewport=PHONE)
    assert page.locator("[name=margin]").evaluate("it => it.getClientRects().length") == 1
    page = visit(site / language / "manual/explain.html", viewport=PHONE)
    assert page.locator("#table-limits .scroll").evaluate("it => it.scrollWidth <= it.clientWidth")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_report_clips_no_label(visit, site, language):
    page = visit(site / "example" / language / "features.html")
    assert page.locator("svg.chart text").count()
    assert page.evaluate(CLIPPED_LABELS) == []
