"""The whole course in a browser, from a file and from a folder of a web server."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from accessibility import Audit
from leafsum.resources import LANGUAGES
from pages import PAGES
from phone import phone_faults
from searching import addresses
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


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_the_switch_lands_on_the_section_in_view(visit, site, viewport):
    page = visit(site / "en/lessons/leaf-sum.html", "?h=leaf#look-up", viewport=viewport)
    field = page.locator("leafsum-explorer input[name]:visible").last
    field.fill("1.7")
    field.blur()
    expect(page).to_have_url(re.compile(r"1\.7"))
    margin = page.locator("output[name=margin]").first.get_attribute("data-value")

    def switch_from(anchor, beyond):
        scroll = "(it, beyond) => scrollBy(0, it.getBoundingClientRect().top + beyond)"
        page.locator(f"#{anchor}").evaluate(scroll, beyond)
        with page.expect_navigation():
            page.locator(".language-switch").click()
        expect(page.locator(f"#{anchor}")).to_be_in_viewport()
        return urlsplit(page.url)

    assert switch_from("sigmoid", -150).fragment == "sigmoid"
    assert switch_from("ledger", 100).fragment == "ledger"  # its heading has scrolled away
    address = switch_from("top", -500)
    assert address.path.endswith("/zh/lessons/leaf-sum.html") and not address.fragment
    assert "h" not in parse_qs(address.query)
    expect(page.locator("output[name=margin]").first).to_have_attribute("data-value", margin)


def test_the_box_shows_what_the_search_finds(visit, site, base):
    page = visit(f"{base}/zh/lessons/trees.html")
    assert page.evaluate("Leafsum.search") is None, "the index must wait for a search"
    links = page.locator(".md-search-result a")
    for query in ("pred_leaf是什么", "<b>预测结果都一样", "截距"):
        page.locator(".md-search__input").fill(query)  # presses no key, like a paste
        expected = [f"{base}/zh/{each}" for each in addresses(site, "zh", query)]
        expect(links).to_have_count(len(expected))
        shown = links.evaluate_all("all => all.map((link) => link.href)")
        assert [re.sub(r"\?[^#]*", "", each) for each in shown] == expected
    expect(links.first.locator("mark").first).to_be_visible()
    page.keyboard.press("Enter")
    page.wait_for_url(shown[0])
    assert "截距" in page.evaluate("[...CSS.highlights.get('search')].map(String)")


def test_search_by_keyboard_by_address_and_on_a_phone(visit, site):
    page = visit(site / "en/index.html", "?q=same+score")
    box, links = page.locator(".md-search__input"), page.locator(".md-search-result a")
    expect(links.first).to_be_visible()
    assert Audit(page).violations() == []
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(links.nth(1)).to_be_focused()
    page.keyboard.press("Escape")
    expect(links.first).to_be_hidden()
    page.keyboard.type("/qzqz")
    expect(box).to_have_value("qzqz")
    expect(page.locator(".md-search-result__meta")).to_contain_text("Nothing matches")
    page.keyboard.press("Escape")

    page.set_viewport_size(PHONE)
    page.locator(".md-header__button[for=__search]").click()
    expect(box).to_be_focused()
    box.fill("ties")
    links.first.click()
    expect(page).to_have_url(re.compile("lessons/ties.html"))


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
    assert phone_faults(page) == []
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


@pytest.mark.parametrize(("language", "label"), [("en", "Simulated"), ("zh", "模拟")])
def test_the_example_report_says_it_is_simulated_and_what_changed(visit, site, language, label):
    page = visit(site / "example/index.html", f"?lang={language}#change")
    page.wait_for_selector("html.ready #fig-change-rows:visible")
    assert label in page.inner_text("h1") and label in page.title()
    assert "card_use" in page.inner_text("#change .short-answer")  # which the simulation shifts
    assert page.evaluate(CLIPPED_LABELS) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_report_clips_no_label(visit, site, language):
    page = visit(site / "example" / language / "features.html")
    page.wait_for_selector("html.ready #features:visible")
    assert page.locator("svg.chart text").count()
    assert page.evaluate(CLIPPED_LABELS) == []
