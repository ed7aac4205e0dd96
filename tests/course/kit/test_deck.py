"""The slides."""

from itertools import combinations

import pptx
import pytest
from pptx.util import Pt

from course.kit.reading import LESSONS, kit_file, squeezed, texts
from pages import article, table_rows

pytestmark = pytest.mark.xdist_group("kit")


@pytest.fixture(scope="session")
def deck(kit, language):
    return pptx.Presentation(kit_file(kit, language, "slides.pptx"))


def written(slide):
    return squeezed("".join(shape.text for shape in slide.shapes if shape.has_text_frame))


def notes(slide):
    return squeezed(slide.notes_slide.notes_text_frame.text)


def slide_with(deck, words):
    [slide] = [slide for slide in deck.slides if words in written(slide)]
    return slide


def table_on(slide):
    [table] = [shape.table for shape in slide.shapes if getattr(shape, "has_table", False)]
    return [[cell.text.replace("−", "-").strip() for cell in row.cells] for row in table.rows]


def test_every_slide_is_made_of_filled_placeholders_and_has_notes(deck):
    assert len(deck.slides) > 4 * len(LESSONS)
    for slide in deck.slides:
        assert slide.shapes.title.text.strip()
        assert notes(slide)
        for shape in slide.shapes:
            assert shape.is_placeholder
            assert not shape.has_text_frame or shape.text.strip()


@pytest.mark.parametrize("name", LESSONS)
def test_slides_hold_the_lessons_words_and_notes_its_prose(deck, kit, language, name):
    shown, spoken = "".join(map(written, deck.slides)), "".join(map(notes, deck.slides))
    on_slides = "h1, .short-answer, .figure figcaption, #takeaways + ul li, .exercise"
    for words in texts(kit, language, name, on_slides):
        assert words in shown
    for paragraph in texts(kit, language, name, "article > p:not(#downloads ~ *)"):
        assert paragraph in spoken
    for answer in texts(kit, language, name, ".solution > :not(summary)"):
        assert answer in spoken
        assert answer not in shown


def test_the_notes_master_is_listed_as_keynote_demands(deck):
    masters, notes_masters, *_ = deck.element
    assert masters.tag.endswith("}sldMasterIdLst")
    assert notes_masters.tag.endswith("}notesMasterIdLst")
    [link] = notes_masters[0].attrib.values()
    assert deck.part.related_part(link) is deck.notes_master.part


def test_a_figure_is_a_described_picture_in_its_own_shape(deck, kit, language):
    [caption] = texts(kit, language, "lessons/model", "#fig-data figcaption")
    [picture] = [shape for shape in slide_with(deck, caption).shapes if hasattr(shape, "image")]
    drawing = article(kit, language, "lessons/model").select_one("#fig-data .drawing")
    assert picture.element.nvPicPr.cNvPr.get("descr") == drawing["aria-label"]
    width, height = picture.image.size
    assert picture.width / picture.height == pytest.approx(width / height, rel=1e-3)


def test_each_formula_has_a_slide_that_shows_it_and_reads_it_aloud(deck, kit, language):
    formulas = [each for name in LESSONS for each in article(kit, language, name)(class_="formula")]
    assert formulas
    pictured = {
        shape.element.nvPicPr.cNvPr.get("descr"): slide
        for slide in deck.slides
        for shape in slide.shapes
        if hasattr(shape, "image")
    }
    for formula in formulas:
        spoken = formula.select_one("[role=img]")["aria-label"]
        assert squeezed(spoken) in written(pictured[spoken])


def test_a_table_can_be_edited(deck, kit, language):
    [caption] = texts(kit, language, "lessons/leaf-sum", "#table-ledger figcaption")
    rows = table_rows(article(kit, language, "lessons/leaf-sum"), "ledger")
    assert table_on(slide_with(deck, caption))[1:] == rows


def test_the_explorer_of_the_leaf_sum_shows_leaves_that_add_up(deck, kit, language):
    [caption] = texts(kit, language, "lessons/leaf-sum", "#fig-explorer figcaption")
    _, intercept, *trees, margin = table_on(slide_with(deck, caption))
    total = float(intercept[4]) + sum(float(tree[3]) for tree in trees)
    assert total == pytest.approx(float(margin[4]), abs=3e-5)  # each is rounded to 5 places
    assert float(margin[4]) == -1.38121


def test_nothing_overlaps_or_runs_into_the_footer(deck):
    footer = max(shape.top for shape in deck.slide_master.shapes)
    for slide in deck.slides:
        boxes = [(s.left, s.top, s.left + s.width, s.top + s.height) for s in slide.shapes]
        for left, top, right, bottom in boxes:
            assert 0 <= left < right <= deck.slide_width, slide.shapes.title.text
            assert 0 <= top < bottom <= footer, slide.shapes.title.text
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


_HEIGHT = """(paragraphs) => paragraphs.map(([runs, width]) => {
  const box = document.body.appendChild(document.createElement("div"));
  box.style = `width: ${width}px; font: 0 Arial, "Liberation Sans", sans-serif`;
  for (const [text, size, bold, code] of runs) {
    const run = box.appendChild(document.createElement("span"));
    run.textContent = text;
    run.style = `font-size: ${size}px; font-weight: ${bold ? 700 : 400}`;
    if (code) run.style.fontFamily = "monospace";
  }
  return box.getBoundingClientRect().height;
})"""


def test_text_fits_its_box_in_real_fonts(deck, language, visit):
    """A table's row grows to hold its text, so one that is too low pushes the table off."""
    page = visit("about:blank")
    page.set_content(f"<!doctype html><html lang={language}><body>")

    def height(frame, width, usual):
        sizes = [(paragraph.runs[0].font.size or usual).pt for paragraph in frame.paragraphs]
        paragraphs = [
            [[(r.text, size, r.font.bold, bool(r.font.name)) for r in each.runs], width / Pt(1)]
            for each, size in zip(frame.paragraphs, sizes, strict=True)
        ]
        return Pt(sum(page.evaluate(_HEIGHT, paragraphs)) + 0.72 * sum(sizes[1:]))

    for slide in deck.slides:
        for shape, model in zip(slide.shapes, slide.slide_layout.placeholders, strict=True):
            if shape.has_text_frame:
                usual = Pt(int(model.element.xpath(".//a:defRPr/@sz")[0]) / 100)
                assert height(shape.text_frame, shape.width, usual) <= shape.height, shape.text
            elif getattr(shape, "has_table", False):
                for row in shape.table.rows:
                    for cell, column in zip(row.cells, shape.table.columns, strict=True):
                        width = column.width - cell.margin_left - cell.margin_right
                        room = row.height - cell.margin_top - cell.margin_bottom
                        assert height(cell.text_frame, width, None) <= room, cell.text
