"""A report in a real browser: its row table, comparison and charts, against the exports."""

import re

import numpy as np
import pytest
import xgboost as xgb
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import leafsum
from leafsum.figures.listing import ALL_LISTED
from reports import HOSTILE, PAGES, exported, fitted, hostile, people

X, SCORE = people()
X = X.assign(**{f"noise{n}": np.random.default_rng(n).random(len(X)) for n in range(7)})
NUMBERS = "leafsum-row-table tbody a"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    model = fitted(xgb.XGBRegressor, X, SCORE, n_estimators=15, max_depth=4)
    ids = [f"Person-{row * 7}" for row in X.index]
    return leafsum.explain(model, X, SCORE, tmp_path_factory.mktemp("report"), id=ids).path


@pytest.fixture(scope="module")
def attacked(tmp_path_factory):
    booster, frame, y, ids = hostile()
    return leafsum.explain(booster, frame, y, tmp_path_factory.mktemp("hostile"), id=ids).path


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    model = fitted(xgb.XGBRegressor, X, SCORE)
    return leafsum.explain(model, X, SCORE, tmp_path_factory.mktemp("bare"), no_rows=True).path


def listed(page):
    return list(map(int, page.locator(NUMBERS).all_inner_texts()))


def control(page, name):
    return page.locator(f"leafsum-row-table [name={name}]")


def data(page, element):
    return page.locator(element).evaluate("element => element.data()")


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize(
    ("which", "language", "scheme"),
    [("report", "en", "light"), ("attacked", "zh", "dark"), ("bare", "zh", "light")],
)
def test_pages_are_sound_on_a_phone(visit, request, which, language, scheme, name):
    folder = request.getfixturevalue(which) / language
    page = visit(
        folder / f"{name}.html", color_scheme=scheme, viewport={"width": 390, "height": 800}
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("article img, article [href^=javascript]").count() == 0
    found = Axe().run(page, "article", {"preload": False}).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious] == []
    for link in page.locator("article a[href]").evaluate_all("links => links.map(a => a.pathname)"):
        assert folder.joinpath(link).is_file()


def test_hostile_text_is_shown_as_typed(visit, attacked):
    page = visit(attacked / "en/rows.html")
    control(page, "sort").select_option(index=0)
    control(page, "order").select_option(index=0)
    ids = page.locator("leafsum-row-table tbody td:nth-child(3)").all_text_contents()
    assert ids[: len(HOSTILE)] == list(HOSTILE)
    overview = visit(attacked / "en/index.html").locator("#assumed ~ ul code").all_text_contents()
    assert set(HOSTILE[:3]) <= set(overview)


@pytest.mark.parametrize("which", ["report", "attacked"])
def test_scripts_repaint_what_python_drew(visit, request, which):
    folder = request.getfixturevalue(which) / "en"
    for name, parts in (
        ("rows", "leafsum-row-table tr, leafsum-compare tr"),
        ("features", ".gallery text"),
    ):
        still = visit(folder / f"{name}.html", java_script_enabled=False).locator(parts)
        live = visit(folder / f"{name}.html").locator(parts)
        assert live.all_text_contents() == still.all_text_contents() != []


def test_the_worst_rows_come_first_and_pages_turn(visit, report):
    worst = list((exported(report).prediction - SCORE).abs().sort_values(ascending=False).index)
    page = visit(report / "en/rows.html")
    assert listed(page) == worst[:10]
    control(page, "next").click()
    assert listed(page) == worst[10:20]
    expect(page).to_have_url(re.compile("fig-rows.page=1"))
    assert listed(visit(page.url)) == worst[10:20]
    assert [line[0] for line in data(page, "leafsum-row-table")[1:]] == worst


def test_a_row_is_found_by_number_or_id_and_opened(visit, report):
    page = visit(report / "en/rows.html")
    control(page, "find").fill("person-14")
    assert listed(page)[0] == 2
    assert sorted(listed(page)) == [2, 20, 21]
    control(page, "find").fill("nobody")
    expect(page.locator("leafsum-row-table .count")).to_have_text("No row matches.")
    control(page, "find").fill("199")
    control(page, "find").press("Enter")
    shown = page.locator("leafsum-explorer output[name=prediction]").get_attribute("data-value")
    assert np.float32(shown) == np.float32(exported(report).prediction[199])


@pytest.mark.parametrize(
    ("column", "test", "value", "wanted"),
    [
        ("age", "≥", "60", X.age >= 60),
        ("age", "≠", "30", X.age.notna() & (X.age != 30)),
        ("age", "is missing", None, X.age.isna()),
        ("income", "=", str(X.income[5]), X.income == X.income[5]),
        ("city", "=", "Pune", X.city == "Pune"),
        ("Target", "<", "9", SCORE < 9),
    ],
)
def test_filters_and_sorting_survive_a_reload(visit, report, column, test, value, wanted):
    page = visit(report / "en/rows.html")
    control(page, "column").select_option(column)
    control(page, "test").select_option(test)
    if column == "city":
        control(page, "category").select_option(value)
    elif value:
        control(page, "value").fill(value)
    control(page, "sort").select_option("noise6")
    expect(page.locator("leafsum-row-table [aria-sort=descending]")).to_have_text("noise6")
    expect(page).to_have_url(re.compile("fig-rows.sort="))
    rows = [line[0] for line in data(visit(page.url), "leafsum-row-table")[1:]]
    assert rows == list(X[wanted].noise6.sort_values(ascending=False).index)


def test_the_open_row_shows_its_target_until_it_is_edited(visit, report):
    page = visit(report / "en/rows.html")
    page.locator(NUMBERS).first.click()
    truth = page.locator("leafsum-explorer .truth")
    said = truth.inner_text().removeprefix("Target: ").replace("−", "-")
    assert float(said) == pytest.approx(np.asarray(SCORE)[listed(page)[0]], rel=1e-6)
    page.locator("leafsum-explorer [name=noise0]").fill("5")
    expect(truth).to_be_hidden()


def test_a_very_wide_model_offers_only_the_features_that_it_tests(visit, tmp_path):
    values = np.random.default_rng(0).random((200, ALL_LISTED + 100), np.float32)
    model = xgb.XGBRegressor(n_estimators=20, max_depth=4).fit(values, values[:, -1])
    used = list(model.get_booster().get_score())
    page = visit(leafsum.explain(model, values, out=tmp_path, lang="en").path / "en/rows.html")
    explorer, last = page.locator("leafsum-explorer"), f"f{values.shape[1] - 1}"
    assert explorer.locator(".field [name]").evaluate_all("all => all.map(f => f.name)") == used
    expect(explorer).to_contain_text(f"no tree tests them: {values.shape[1] - len(used):,}.")
    assert control(page, "sort").locator("option").count() == len(used) + 2

    explorer.locator(f".steps [data-feature='{last[1:]}']").click()
    expect(explorer.locator(f"[name={last}]")).to_be_focused()
    values[0, -1] = 1 - values[0, -1]
    explorer.locator(f"[name={last}]").fill(str(values[0, -1]))
    shown = float(explorer.locator("[name=margin]").get_attribute("data-value"))
    assert shown == pytest.approx(model.predict(values[:1])[0], abs=1e-6)


def test_a_bad_address_falls_back(visit, report):
    bad = "?fig-rows.sort=999&fig-rows.page=x&fig-rows.column=-1&fig-compare.row=1e9"
    assert listed(visit(report / "en/rows.html", bad)) == listed(visit(report / "en/rows.html"))


def test_two_rows_are_compared_by_feature_and_by_tree(visit, report):
    page = visit(report / "en/rows.html", "?fig-explorer.row=3")
    other = listed(page)[0]
    page.locator("leafsum-row-table tbody button").first.click()
    lines = data(page, "leafsum-compare")
    second_table = [line[0] for line in lines].index("By tree")
    shares, margin = exported(report, "contributions"), exported(report).margin
    assert lines[0][1:3] == ["Row 3", f"Row {other}"]
    name, *_, amount = lines[1]
    assert amount == pytest.approx(shares[name][other] - shares[name][3], abs=1e-5)
    for *parts, total in (lines[1:second_table], lines[second_table + 1 :]):
        assert total[3] == pytest.approx(margin[other] - margin[3], abs=1e-5)
        assert sum(part[3] for part in parts) == pytest.approx(total[3], abs=1e-5)
    page.locator("leafsum-explorer [name=income]").fill("1")
    expect(page.locator("leafsum-compare thead .first").first).to_have_text("Row 3, edited")


def test_every_feature_in_use_has_its_chart(visit, report):
    page = visit(report / "en/features.html")
    titles = page.locator(".gallery .heading").all_text_contents()
    page.locator("leafsum-dependence [name=next]").click()
    later = page.locator(".gallery .heading").all_text_contents()
    assert sorted(titles + later) == sorted(X.columns.drop("constant"))
    points = [line for line in data(page, "leafsum-dependence") if line[0] == later[0]]
    wanted = np.c_[X[later[0]], exported(report, "contributions")[later[0]]].astype(np.float32)
    np.testing.assert_array_equal(np.float32([line[2:] for line in points]), wanted)


def test_charts_follow_the_chosen_output(visit, attacked):
    page = visit(attacked / "en/features.html", "?fig-dependence.output=2")
    name, _, _, amount = data(page, "leafsum-dependence")[1]
    assert amount == pytest.approx(exported(attacked, "contributions")[name][2])
    page.locator("leafsum-panels select").select_option(index=1)
    expect(page.locator("svg.swarm:visible")).to_contain_text("7 * 191")


def test_a_tie_leads_to_its_rows_and_a_row_to_its_trees(visit, attacked):
    page = visit(attacked / "en/ties.html")
    link = page.locator(".tie-groups a").nth(1)
    row = link.inner_text()
    link.click()
    expect(page.locator("leafsum-explorer .stepper input")).to_have_value(row)
    page.locator("leafsum-explorer .entries a").first.click()
    expect(page.locator("leafsum-tree-browser .outcome")).to_contain_text(f"Row {row} ")
