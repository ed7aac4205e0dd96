"""The course's own live figures in a browser, with XGBoost as the referee."""

import re
from itertools import product

import numpy as np
import pytest
import xgboost
from playwright.sync_api import expect

from accessibility import Audit
from figure_pages import build
from toys import ask, iris, small

FIGURES = {
    "rounds": "rounds(iris, classes)",
    "map": "tie_map(iris, 2, 3, labels, classes)",
    "leaf": "leaf_calculator(13, 6.5, 0.025, 10)",
    "game": "coalitions(small, 0)",
}
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
STATE = (
    "?fig-game.feature=1&fig-game.known=&fig-leaf.eta=0.3&fig-leaf.lambda=1"
    "&fig-map.scale=1&fig-map.x=2.47&fig-map.y=0.72&fig-rounds.trees=7"
)


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    values = {
        "iris": iris()[1],
        "small": small()[1],
        "labels": ["sepal length", "sepal width", "petal length", "petal width"],
        "classes": ["setosa", "versicolor"],
    }
    folder = tmp_path_factory.mktemp("toys")
    return {
        language: build(folder, {"toys": FIGURES}, language, **values) / "toys.html"
        for language in ("en", "zh")
    }


def numbers(page, selector):
    texts = page.locator(selector).all_text_contents()
    return [float(text.replace("−", "-").rstrip("%")) for text in texts if text]


def shown(page):
    return [" ".join(text.split()) for text in page.locator(".toy").all_text_contents()]


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def check_flower(page):
    """The score is XGBoost's for the values in the fields. Returns those."""
    petal = [float(page.input_value(f"#fig-map [name={key}]")) for key in "xy"]
    expected = ask(iris()[0], [5, 3, *petal])
    assert numbers(page, "#fig-map .score") == pytest.approx(expected, abs=1e-7)
    return petal


def test_rounds_follow_iteration_range(visit, pages):
    booster, explained = iris()
    page = visit(pages["en"])
    page.press("[data-key=trees]", "Home")
    page.get_by_label("Take one tree away").click()
    assert numbers(page, ".tag .score") == [0.5, 0.5]
    for trees in (1, 2, 3):
        page.get_by_label("Add one tree").click()
        expected = ask(booster, explained.batch.values[[1, 0]], iteration_range=(0, trees))
        assert numbers(page, ".tag .score") == pytest.approx(expected, abs=5e-4)
    assert [tag.locator(".class-mark").count() for tag in page.locator(".tag").all()] == [12, 13]
    page.fill("[data-key=trees]", "95")
    page.click("#fig-rounds .toolbar button:first-child")
    expect(page.locator(".tag .score")).to_have_text(["0.804", "0.201"])
    expect(page.locator("[data-key=trees]")).to_have_value("100")
    expect(page.locator("#fig-rounds .toolbar button:first-child")).to_have_text("Play")


def test_arrow_keys_miss_no_cell(visit, pages):
    page = visit(pages["en"], "?fig-map.x=2.3&fig-map.y=0.69")
    page.focus(".flower")
    scores = set()
    for key in ("ArrowRight", "ArrowLeft", "ArrowRight"):
        for press in [key] * 7 + ["ArrowUp"]:
            check_flower(page)
            scores.update(numbers(page, "#fig-map .score"))
            page.keyboard.press(press)
    assert len(scores) == 18


def test_typed_values_compare_in_float32(visit, pages):
    page = visit(pages["en"])
    expect(page.locator(".sharing")).to_have_text("Rows here: 13 of 25")
    for length in ("2.3499997", "2.34999999", "100", "-1", "2.45"):
        page.fill("#fig-map [name=x]", length)
        check_flower(page)
    expect(page.locator(".rule-x")).to_have_text("2.45 ≤ petal length < 2.5")
    expect(page.locator(".sharing")).to_have_text("Rows here: 0 of 25")
    page.fill("#fig-map [name=x]", "")
    page.keyboard.press("Tab")
    assert check_flower(page) == [2.45, 0.4]


def test_a_mouse_drags_the_flower_into_each_cell(visit, pages):
    page = visit(pages["en"])
    page.locator("#fig-map").scroll_into_view_if_needed()
    layout = page.locator(".layout").first
    page.mouse.move(*middle(page.locator(".flower")))
    page.mouse.down()
    for cell in layout.locator(".cell").all():
        page.mouse.move(*middle(cell))
        check_flower(page)
        lit = layout.locator(".chosen-cell")
        assert all(lit.get_attribute(key) == cell.get_attribute(key) for key in "xy")


def test_a_finger_drags_and_taps(visit, pages):
    page = visit(pages["en"], **PHONE)
    page.locator("#fig-map").scroll_into_view_if_needed()
    cells = page.locator(".layout").first.locator(".cell")
    start, end = middle(page.locator(".flower")), middle(cells.last)
    screen = page.context.new_cdp_session(page)
    for kind, at in [("Start", [start]), ("Move", [end]), ("End", [])]:
        touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in at]}
        screen.send("Input.dispatchTouchEvent", touch)
    expect(page.locator(".sharing")).to_have_text("Rows here: 12 of 25")
    page.touchscreen.tap(*middle(cells.nth(2)))
    expect(page.locator(".rule-x")).to_have_text("petal length < 2.35")
    check_flower(page)


def test_the_calculator_gives_the_leaf_that_xgboost_grows(visit, pages):
    page = visit(pages["en"])
    # At a probability of one half, 26 rows of class 0 have G = 13 and H = 6.5.
    rows = xgboost.DMatrix(np.zeros((26, 1)), np.zeros(26))
    for eta, penalty in [(1, 0), (0.3, 1), (0.01, 37.5)]:
        page.fill(".box[name=eta]", str(eta))
        page.fill("[type=range][data-key=lambda]", str(penalty))
        recipe = {"objective": "binary:logistic", "base_score": 0.5, "eta": eta, "lambda": penalty}
        leaf = xgboost.train(recipe, rows, 1).predict(rows, output_margin=True)[:1]
        assert numbers(page, "#fig-leaf .result") == pytest.approx(leaf, abs=1e-6)
        assert numbers(page, ".filled") == [eta, penalty]
        assert min(numbers(page, "#fig-leaf .plot-y text")) <= leaf
    box, fault = page.locator(".box[name=lambda]"), page.locator("[data-fault=lambda]")
    box.fill("２００")
    assert (
        numbers(page, ".filled") == [0.01, 200]
        and max(numbers(page, "#fig-leaf .plot-x text")) == 200
    )
    for text in ("-6.5", "4,5"):
        box.fill(text)
        expect(fault).to_contain_text(f"“{text}” was not used. Type a number from 0 to")
        expect(page.locator("#fig-leaf svg")).to_have_css("opacity", "0.3")
    box.blur()
    assert numbers(page, ".filled") == [0.01, 200] and box.input_value() == "200"
    table = page.eval_on_selector("leafsum-leaf-calculator", "figure => figure.data()")
    assert table[1][2:] == pytest.approx([0.01, 0, -0.02])
    page.click(".reset button")
    assert numbers(page, "#fig-leaf .result") == [-0.019697]
    expect(page).to_have_url(re.compile(r"toys\.html$"))


def test_coalitions_add_up_to_pred_contribs(visit, pages):
    booster, explained = small()
    row = explained.batch.values[0]
    *contributions, bias = ask(booster, row, pred_contribs=True)[0]
    page = visit(pages["en"])
    margins = {}
    for known in product([False, True], repeat=3):
        for box, checked in zip(page.locator("[name=known]").all(), known, strict=True):
            box.set_checked(checked)
        (margins[known],) = numbers(page, ".coalition-tree .margin")
        assert sum(numbers(page, ".share")) == pytest.approx(100, abs=0.4)
        terms = sum(numbers(page, ".coalition-tree .term")) + explained.forest.intercept[0]
        assert terms == pytest.approx(margins[known], abs=5e-3)
        assert set(numbers(page, ".end.shown text")) == {margins[known]}
    assert margins[False, False, False] == pytest.approx(bias, abs=5e-4)
    assert margins[True, True, True] == pytest.approx(ask(booster, row)[0], abs=5e-4)
    for radio, expected in zip(page.locator(".toy [type=radio]").all(), contributions, strict=True):
        radio.check()
        assert sum(numbers(page, ".pairs .term")) == pytest.approx(expected, abs=3e-4)
        totals = numbers(page, ".pairs :is(.shapley, .contribution)")
        assert totals == pytest.approx([expected] * 2, abs=6e-5)
    for known in [(False, False, False), (False, False, True)]:
        page.locator(".pairs .pair").first.click()
        assert numbers(page, ".coalition-tree .margin") == [margins[known]]


def test_the_address_holds_the_state(visit, pages):
    page = visit(pages["en"], "#top")
    page.fill("[data-key=trees]", "7")
    page.fill("[name=x]", "2.47")
    page.fill("[name=y]", "0.72")
    page.check("[name=scale]")
    page.fill(".box[name=eta]", "0.3")
    page.fill(".box[name=lambda]", "1")
    page.locator("[name=known]:checked").click()
    page.locator(".toy [type=radio]").nth(1).check()
    expect(page).to_have_url(pages["en"].as_uri() + STATE + "#top")
    assert shown(visit(pages["en"], STATE)) == shown(page)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_scripts_start_from_the_static_figure(visit, pages, language):
    static = shown(visit(pages[language], java_script_enabled=False))
    page = visit(pages[language])
    assert shown(page) == static
    for junk in ("constructor", "1e999"):
        page.goto(pages[language].as_uri() + re.sub(r"=[^&]*", f"={junk}", STATE))
        assert shown(page) == static
        expect(page).to_have_url(pages[language].as_uri())


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
def test_accessible_on_a_phone(visit, pages, language, scheme):
    page = visit(pages[language], color_scheme=scheme, **PHONE)
    assert Audit(page).violations() == []
    # Each is drawn to the phone's width, and not shrunk to it.
    scales = page.eval_on_selector_all("svg.chart", "all => all.map((s) => s.getScreenCTM().a)")
    assert scales == pytest.approx([1] * 5, abs=0.01)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    tables = page.eval_on_selector_all(".toy", "figures => figures.map(f => f.data().length - 1)")
    assert tables == [202, 18, 101, 12]
