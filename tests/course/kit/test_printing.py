"""One page, printed from the browser."""

import io

import pytest

from course.kit.reading import Pdf, texts

pytestmark = pytest.mark.xdist_group("kit")

LESSON = "lessons/leaf-sum"


def test_a_page_prints_whole_with_its_terms_and_without_answers(kit, language, visit):
    page = visit(kit / language / f"{LESSON}.html")
    paper = Pdf(io.BytesIO(page.pdf(format="A4", tagged=True)))
    # Here the browser maps some Chinese characters to their radicals, so only numbers are sought.
    assert "0.75" in texts(kit, language, LESSON, ".exercise")[-1]
    assert "0.75" in paper.text
    assert "1.1035" in texts(kit, language, LESSON, ".solution")[-1]
    assert "1.1035" not in paper.text
    assert "CCBY4.0" in paper.pages[-1]
    assert paper.cut_figures() == []
    assert paper.orphaned_headings() == []
    page.emulate_media(media="print")
    assert page.locator("article :is(button, input):visible").count() == 0


def test_a_dark_page_prints_as_a_light_one(kit, visit):
    colours = """() => [...document.querySelectorAll("article, article *")]
      .filter((element) => element.getClientRects().length)
      .map((element) => {
        const { color, backgroundColor, fill } = getComputedStyle(element);
        return [element.tagName, color, backgroundColor, fill].join(" ");
      })"""
    found = {}
    for scheme, name in (("light", "default"), ("dark", "slate")):
        page = visit(kit / "en" / f"{LESSON}.html", color_scheme=scheme)
        assert page.locator("body").get_attribute("data-md-color-scheme") == name
        page.add_style_tag(content="* { transition: none !important; }")
        page.emulate_media(media="print")
        found[scheme] = set(page.evaluate(colours))
    assert found["dark"] == found["light"]
