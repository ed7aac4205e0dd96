"""The explorer, the tree browser and the leaf matrix, as a reader works them."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from accessibility import Audit
from figure_pages import build, deep, penguins, walkthrough, without_rows

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True}
SETOSA, VERSICOLOR, ODD = 0.20081411, 0.80391562, 0.64632964  # the walkthrough's three rows


@pytest.fixture(scope="module")
def birds():
    return penguins()


@pytest.fixture(scope="module")
def pages(tmp_path_factory, birds):
    iris = walkthrough()
    sample = replace(
        iris.batch, rows=np.array([0, 70, 900]), ids=np.array(["a", "<b>", "c"], object)
    )
    figures = {
        "iris": {"e": "explorer(iris)", "b": "tree_browser(iris)", "m": "leaf_matrix(iris)"},
        "apart": {
            "e": "explorer(iris, rows=sample, trees_page='trees.html#fig-b')",
            "m": "leaf_matrix(iris, trees_page='trees.html#fig-b')",
        },
        "trees": {"b": "tree_browser(rowless)"},
        "birds": {"e": "explorer(birds)", "w": "waterfall(birds, 3)", "t": "tree(birds, 1, 3)"},
        "deep": {"b": "tree_browser(deep)", "e": "explorer(deep)"},
    }
    values = {"iris": iris, "sample": sample, "rowless": without_rows(iris), "birds": birds}
    return build(tmp_path_factory.mktemp("figures"), figures, deep=deep(8, 3), **values)


def results(page, name="prediction"):
    return page.eval_on_selector_all(
        f"output[name={name}]", "all => all.map(e => +e.dataset.value)"
    )


def test_an_edit_moves_everything_and_survives_a_reload(visit, pages):
    page = visit(pages / "iris.html", "#top")
    assert results(page) == pytest.approx([SETOSA])
    page.fill("[name=f2]", "5")
    page.fill("[name=f3]", "0.2")
    page.fill("#fig-b .stepper.tree input", "1")
    expect(page).to_have_url(re.compile(r"\?fig-b.tree=1&fig-e.x2=5&fig-e.x3=0.2#top$"))
    page.locator(".entries a").first.focus()
    expect(page.locator(".entries a").first).to_have_attribute("href", re.compile("fig-e.x3=0.2"))
    for _ in range(2):
        assert results(page) == pytest.approx([ODD])
        expect(page.locator(".waterfall")).to_contain_text("f2 = 5")
        expect(page.locator(".entries .path").nth(1)).to_have_text("f2 ≥ 2.35")
        expect(page.locator("#fig-b .outcome")).to_contain_text("Your values reach leaf 2")
        page.reload()
    page.click(".reset")
    assert results(page) == pytest.approx([SETOSA])
    expect(page).to_have_url(re.compile(r"\?fig-b.tree=1#top$"))


def test_a_slider_is_flat_between_thresholds(visit, pages):
    page = visit(pages / "iris.html")
    slider = page.get_by_label("Slide f2")
    slider.press("ArrowRight")
    assert float(page.input_value("[name=f2]")) > 1.6
    assert results(page) == pytest.approx([SETOSA])
    # One drag, which must outlive the repaints on its way.
    slider.hover(position={"x": 12, "y": 20})
    box = slider.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 12, box["y"] + 20, steps=6)
    expect(slider).to_be_focused()
    assert results(page) == pytest.approx([ODD])


def test_a_box_is_read_as_it_is_shown_or_refused_in_words(visit, pages):
    page = visit(pages / "iris.html")
    box, fault = page.locator("[name=f2]"), page.locator(".field .fault").nth(2)
    for text in ("1e39", "4,5", "0x10"):
        box.fill(text)
        expect(fault).to_contain_text(re.compile(f"“{text}” was not used.*no commas.*float32"))
        assert results(page) == pytest.approx([SETOSA])
    box.blur()
    expect(box).to_have_value("1.6")
    box.fill("")
    box.press_sequentially("４。50")
    expect(box).to_have_value("４。50")
    expect(page.locator(".waterfall")).to_contain_text("f2 = 4.5")
    expect(fault).to_be_empty()


def test_back_and_forward_agree_with_the_address(visit, pages):
    page = visit(pages / "iris.html")
    page.fill("[name=f2]", "2.5")
    first = results(page)
    page.click("#fig-m a.number")
    page.fill("[name=f2]", "5")
    expect(page).to_have_url(re.compile(r"x2=5#fig-m$"))
    for move, value, expected in [(page.go_back, "2.5", first), (page.go_forward, "5", [ODD])]:
        move()
        expect(page).to_have_url(re.compile(f"x2={value}(#|$)"))
        expect(page.locator("[name=f2]")).to_have_value(value)
        assert results(page) == pytest.approx(expected) and first != pytest.approx([ODD])


def test_a_bad_address_gives_the_defaults(visit, pages):
    state = (
        "e.row=9 e.x2=abc e.x3=1e99 e.output=4 e.from=-1 b.tree=100 b.node=3 b.values=1_2 m.row=x"
    )
    page = visit(pages / "iris.html", "?" + "&".join(f"fig-{part}" for part in state.split()))
    assert results(page) == pytest.approx([SETOSA])
    expect(page.locator("#fig-b .summary")).to_contain_text("Tree 0. Row 0 reaches leaf 1")


def test_blanks_categories_and_classes(visit, pages, birds):
    page = visit(pages / "birds.html")
    for name in birds.forest.names[1:]:
        page.get_by_label(f"Make {name} missing").click()
    assert results(page) == pytest.approx(birds.prediction[3])
    page.select_option("[name=island]", "Biscoe")
    assert results(page, "margin") == pytest.approx(birds.margin[271])
    page.get_by_role("button", name="class 2").press("Enter")
    expect(page).to_have_url(re.compile("output=2"))
    page.reload()
    expect(page.locator(".entries th")).to_have_text(["2", "5", "8", "11"])
    assert results(page, "margin") == pytest.approx(birds.margin[271])


def test_the_highlight_is_the_predicted_class(visit, pages):
    page = visit(pages / "birds.html")
    seen = set()
    for length in ("39", "55", "39", "55"):
        page.fill("[name=bill_length_mm]", length)
        page.select_option("[name=island]", "Dream")
        predicted = f"class {np.argmax(results(page))}"
        expect(page.locator(".likeliest button")).to_have_text(predicted)
        expect(page.locator(".verdict")).to_contain_text(predicted)
        # The sum that is shown follows it, until the reader picks another.
        expect(page.locator(".subject").first).to_have_text(
            "class 2" if len(seen) == 2 else predicted
        )
        seen.add(predicted)
        if len(seen) == 2:
            page.get_by_role("button", name="class 2").click()
    assert seen == {"class 0", "class 1"}


def test_rows_are_picked_by_number(visit, pages):
    page = visit(pages / "apart.html")
    page.evaluate(
        "document.addEventListener('leafsum-change', (e) => { window.seen = e.target.state.row })"
    )
    page.get_by_label("Next row").click()
    assert (page.evaluate("seen"), page.inner_text(".identity")) == (70, "ID: <b>")
    assert results(page) == pytest.approx([VERSICOLOR])
    page.fill(".stepper.row input", "71")
    expect(page.locator(".stepper .fault")).to_contain_text("no such row")
    page.locator("leafsum-explorer").evaluate("(explorer) => explorer.set({row: 900})")
    expect(page.locator(".stepper.row input")).to_have_value("900")
    assert results(page) == pytest.approx([ODD])


@pytest.mark.parametrize("name", ["iris.html", "apart.html"])
def test_a_ledger_line_opens_its_tree_with_the_edited_row(visit, pages, name):
    page = visit(pages / name)
    page.fill("[name=f2]", "5")
    page.fill("[name=f3]", "5")
    page.locator(".strip input").press("End")
    page.locator(".entries .path").last.click()
    expect(page.locator("#fig-b .summary")).to_contain_text("Tree 99. Your values reach leaf 2")
    expect(page.locator("#fig-b svg.tree")).to_be_in_viewport()
    page.go_back()
    expect(page).to_have_url(re.compile(rf"{name}\?fig-e.from=96&fig-e.x2=5&fig-e.x3=5$"))
    expect(page.locator("[name=f3]")).to_have_value("5")


@pytest.mark.parametrize("name", ["iris.html", "apart.html"])
def test_a_cell_opens_its_tree_by_keyboard(visit, pages, name):
    page = visit(pages / name)
    for key in ("ArrowUp", "ArrowDown", "ArrowRight", "ArrowRight"):
        page.locator(".board").press(key)
    expect(page.locator(".reading")).to_contain_text("Row 1, tree 2: leaf 2")
    # The mouse reads other cells on its way to the link, which stays as it is.
    link = page.get_attribute("a.open", "href")
    page.locator(".sensor").hover(position={"x": 300, "y": 80})
    expect(page.locator(".reading")).to_contain_text("Row 2")
    assert page.get_attribute("a.open", "href") == link
    page.keyboard.press("Enter")
    expect(page.locator("#fig-b .summary")).to_contain_text("Tree 2. Row 1 reaches leaf 2")


def test_a_cell_opens_its_tree_by_touch(visit, pages):
    page = visit(pages / "iris.html", **PHONE)
    page.locator(".board").scroll_into_view_if_needed()
    box = page.locator(".cells").evaluate(
        "(cells) => { const m = cells.getScreenCTM(); return [m.a, m.d, m.e, m.f] }"
    )
    page.touchscreen.tap(box[2] + 40.5 * box[0], box[3] + 1.5 * box[1])
    expect(page.locator("#fig-b .summary")).to_contain_text("Tree 40. Row 1 reaches leaf 2")


def test_a_deep_tree_unfolds_where_the_reader_asks(visit, pages):
    page = visit(pages / "deep.html")
    folded = page.locator(".node.folded").first
    node = page.locator(f".node[data-node='{folded.get_attribute('data-node')}']")
    folded.press("Enter")
    expect(node).to_be_focused()
    expect(page).to_have_url(re.compile("fig-b.node="))
    page.reload()
    expect(node).to_have_class("node split")
    page.click(".back")
    expect(node).to_have_class("node folded")
    page.locator(".overview svg").click(position={"x": 2, "y": 90})
    expect(page.locator(".node[data-node='1']")).to_have_class(re.compile("split"))


def test_a_phone_shows_the_input_and_the_result_together(visit, pages):
    page = visit(pages / "deep.html", **PHONE)
    page.fill("[name=f19]", "1")
    expect(page.locator("[name=f19]")).to_be_in_viewport()
    expect(page.locator("output[name=prediction]")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_without_scripts_the_figures_stand_and_the_controls_go(visit, pages):
    page = visit(pages / "iris.html", java_script_enabled=False)
    assert page.inner_text("output[name=prediction]") == "0.2008"
    assert page.locator("svg.chart:visible").count() == 3
    assert page.locator("figure input:visible").count() == 0


@pytest.mark.parametrize(
    ("name", "settings"),
    [("iris", {}), ("birds", {"color_scheme": "dark", **PHONE}), ("deep", {})],
)
def test_no_serious_accessibility_fault(visit, pages, name, settings):
    page = visit(pages / f"{name}.html", "?fig-e.x2=3", **settings)
    assert Audit(page).violations() == []
