"""A report in a real browser, opened alone: its addresses, rows and ties, against the exports."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from playwright.sync_api import expect
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import leafsum
from accessibility import Audit
from leafsum.course.publish.site import publish_former_pages
from leafsum.model.narrow import WIDE
from reports import HOSTILE, exported, fitted, hostile, people, unpacked

X, SCORE = people()
X = X.assign(**{f"noise{n}": np.random.default_rng(n).random(len(X)) for n in range(7)})
LINES = 15
FORMER = {
    "overview": "model table-model predictions fig-predictions metrics table-metrics assumed "
    "checks table-checks downloads",
    "rows": "find fig-rows open fig-explorer compare fig-compare",
    "features": "importance fig-importance table-importances direction fig-beeswarm dependence "
    "fig-dependence thresholds table-thresholds unused",
    "trees": "fig-trees reading",
    "ties": "causes table-causes groups",
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Its ids run from 1, so each is also another row's number."""
    model = fitted(xgb.XGBRegressor, X, SCORE, n_estimators=15, max_depth=4)
    return leafsum.explain(model, X, SCORE, tmp_path_factory.mktemp("report"), id=X.index + 1).path


@pytest.fixture(scope="module")
def attacked(tmp_path_factory):
    booster, frame, y, ids = hostile()
    folder = tmp_path_factory.mktemp("hostile")
    return leafsum.explain(booster, frame, y, folder, id=ids, title=HOSTILE[0]).path


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    model = fitted(xgb.XGBRegressor, X, SCORE)
    return leafsum.explain(model, X, SCORE, tmp_path_factory.mktemp("bare"), no_rows=True).path


@pytest.fixture
def read(visit, tmp_path):
    """Opens a copy of the page, with nothing beside it."""

    def open_alone(folder, suffix="", **settings):
        page = visit(
            shutil.copyfile(folder / "index.html", tmp_path / "sent.html"), suffix, **settings
        )
        page.wait_for_selector("html.ready")
        return page

    return open_alone


def listed(page):
    return page.locator("leafsum-row-table tbody th").all_text_contents()


def control(page, name):
    return page.locator(f"leafsum-row-table [name={name}]")


def data(page, element):
    return page.locator(element).evaluate("element => element.data()")


def go(page, href):
    page.evaluate("href => Leafsum.go(href)", href)


def predicted(page):
    return np.float32(page.locator("output[name=prediction]").get_attribute("data-value"))


@pytest.mark.parametrize(
    ("which", "locale", "scheme"),
    [("report", "en-GB", "light"), ("attacked", "zh-CN", "dark"), ("bare", "zh-CN", "light")],
)
def test_every_part_is_sound_on_a_phone(read, request, which, locale, scheme):
    folder = request.getfixturevalue(which)
    page = read(folder, color_scheme=scheme, locale=locale, viewport={"width": 390, "height": 800})
    assert page.locator("html").get_attribute("lang") == locale[:2]
    audit = Audit(page)
    blanks = page.locator("#assumed li").nth(1).inner_text()  # which says that NaN is missing
    for link in page.locator("header nav a").all():
        link.click()
        part = page.locator(".part:visible")
        assert f"#{part.get_attribute('id')}" == link.get_attribute("href")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert not re.search(r"undefined|NaN|\[object", part.inner_text().replace(blanks, ""))
        assert audit.violations() == []
    assert page.locator("main img, main [href^=javascript]").count() == 0
    ids = page.locator("[id]").evaluate_all("all => all.map((each) => each.id)")
    assert len(ids) == len(set(ids))
    for link in page.locator("a[download]").all():
        assert (folder / link.get_attribute("href")).is_file()


def test_the_findings_read_without_scripts_in_both_languages(visit, report):
    text = visit(report / "index.html", java_script_enabled=False).locator("body").inner_text()
    assert "income moves the score most" in text and "income 对得分影响最大" in text


def test_hostile_text_is_shown_as_typed(read, attacked):
    page = read(attacked, "?fig-rows.sort=row&fig-rows.order=ascending#rows")
    assert listed(page)[: len(HOSTILE)] == [f"{id} #{row}" for row, id in enumerate(HOSTILE)]
    assert page.title() == HOSTILE[0]
    assert set(HOSTILE[:3]) <= set(page.locator("#assumed code").all_text_contents())


def test_the_worst_rows_come_first_and_back_returns_to_each_view(read, report):
    worst = list((exported(report).prediction - SCORE).abs().sort_values(ascending=False).index)
    ids = [str(row + 1) for row in worst]
    page = read(report, viewport={"width": 1440, "height": 900})
    page.get_by_role("link", name="Rows", exact=True).click()
    assert listed(page) == ids[:LINES]
    assert [line[0] for line in data(page, "leafsum-row-table")[1:]] == worst
    control(page, "next").click()
    page.locator("leafsum-row-table tbody th a").first.click()
    assert predicted(page) == np.float32(exported(report).prediction[worst[LINES]])
    expect(page.locator("leafsum-row-table [aria-current]")).to_be_in_viewport()
    expect(page.locator("output[name=prediction]")).to_be_in_viewport()

    truth = page.locator("leafsum-explorer .truth")
    said = truth.inner_text().removeprefix("Target: ")
    assert float(said) == pytest.approx(np.asarray(SCORE)[worst[LINES]], rel=1e-6)
    page.locator("leafsum-explorer .ledger a").first.click()
    expect(page.locator("leafsum-tree-browser .outcome")).to_contain_text(f"Row {worst[LINES]} ")
    page.go_back()
    expect(truth).to_be_visible()
    page.go_back()
    expect(page.locator("leafsum-explorer .identity")).to_have_text("Row 0")
    assert listed(page) == ids[LINES : 2 * LINES]
    page.go_back()
    expect(page.locator("#overview")).to_be_visible()

    page.go_forward()
    page.get_by_role("link", name="中文").click()
    expect(page.locator("leafsum-row-table .count")).to_have_text("第 16–30 个，共 200 个")


def test_an_id_wins_over_a_row_number(read, report):
    page, wanted = read(report, "#rows"), np.float32(exported(report).prediction)
    for typed, row in (("15", 14), ("#15", 15), ("１５０", 149)):
        control(page, "find").fill(typed)
        control(page, "find").press("Enter")
        assert predicted(page) == wanted[row]
    box = page.locator("leafsum-explorer .stepper input")
    expect(box).to_have_value("150")
    for typed, row in (("#15", 15), ("15", 14)):
        box.fill(typed)
        assert predicted(page) == wanted[row]
    box.press("ArrowUp")
    assert (box.input_value(), predicted(page)) == ("16", wanted[15])
    control(page, "find").fill("nobody")
    expect(page.locator("leafsum-row-table .count")).to_have_text("No row matches.")
    page.locator("leafsum-explorer [name=noise0]").fill("5")
    expect(page.locator("leafsum-explorer .truth")).to_be_hidden()


def test_a_row_that_is_not_held_says_why_and_opens_no_other(read, tmp_path, monkeypatch):
    monkeypatch.setattr("leafsum.report.held.OPENABLE_BYTES", 5000)
    model = fitted(xgb.XGBRegressor, X, SCORE)
    page = read(leafsum.explain(model, X, out=tmp_path / "r", id=X.index + 1).path, "#rows")
    held = {line[0] for line in data(page, "leafsum-row-table")[1:]}
    row = next(row for row in range(1, 200) if row not in held and row + 1 in held)
    before = predicted(page)
    control(page, "find").fill(str(row + 1))
    control(page, "find").press("Enter")
    expect(page.locator("leafsum-row-table .doubt")).to_contain_text(f'--include="{row + 1}"')
    page.locator("leafsum-explorer .stepper input").fill(str(row + 1))
    expect(page.locator("leafsum-explorer .stepper .fault")).to_contain_text("--include adds a row")
    assert predicted(page) == before

    go(page, f"?fig-explorer.row={row}#rows")
    page.wait_for_url(re.compile("absent"))
    page.reload()
    expect(page.locator("#open .absence")).to_contain_text(f"#{row} is not in this page")
    expect(page.locator("leafsum-explorer")).to_be_hidden()
    go(page, f"?fig-explorer.row={row + 1}#rows")
    expect(page.locator("leafsum-explorer .identity")).to_have_text(f"Row {row + 1}")
    expect(page.locator("#open .absence")).to_be_hidden()


def test_filters_and_sorting_survive_a_reload_and_a_bad_address_falls_back(read, report):
    page = read(
        report, "?fig-rows.sort=9&fig-rows.page=x&fig-rows.column=-1&fig-compare.row=1e9#rows"
    )
    expect(page.locator("leafsum-row-table [aria-sort=descending]")).to_have_text("Absolute error")
    control(page, "sort").select_option("noise6")
    for column, test, value, wanted in (
        ("age", "≥", "60", X.age >= 60),
        ("age", "≠", "30", X.age.notna() & (X.age != 30)),
        ("age", "is missing", None, X.age.isna()),
        ("income", "=", str(X.income[5]), X.income == X.income[5]),
        ("Target", "<", "9", SCORE < 9),
        ("city", "=", "Pune", X.city == "Pune"),
    ):
        control(page, "column").select_option(label=column)
        control(page, "test").select_option(label=test)
        if column == "city":
            control(page, "value").select_option(label=value)
        elif value:
            control(page, "value").fill(value)
        rows = list(X[wanted].noise6.sort_values(ascending=False).index)
        assert [line[0] for line in data(page, "leafsum-row-table")[1:]] == rows
    page.wait_for_url(re.compile("fig-rows.value=2"))
    page.reload()
    expect(page.locator("leafsum-row-table tbody th").first).to_have_text(str(rows[0] + 1))


def test_sliders_keep_to_the_data_and_features_can_be_searched(read, report):
    page = read(report, "#rows")
    age, noise = page.get_by_label("Slide age"), page.get_by_label("Slide noise0")
    assert [age.get_attribute(key) for key in ("min", "max", "step")] == ["18", "69", "1"]
    assert 0 <= float(noise.get_attribute("min")) < float(noise.get_attribute("max")) <= 1
    page.get_by_label("Search the 11 features").fill("INC")
    expect(page.locator("leafsum-explorer .field label span")).to_have_text(["income"])
    page.locator("leafsum-explorer [data-feature='0']").first.click()
    expect(page.locator("leafsum-explorer [name=age]")).to_be_focused()


def test_a_very_wide_model_offers_only_the_features_that_it_tests(read, tmp_path):
    values = np.random.default_rng(0).random((200, WIDE + 100), np.float32)
    model = xgb.XGBRegressor(n_estimators=5, max_depth=4, max_bin=16).fit(values, values[:, -1])
    used = list(model.get_booster().get_score())
    page = read(leafsum.explain(model, values, out=tmp_path / "r", lang="en").path, "#rows")
    explorer, last = page.locator("leafsum-explorer"), f"f{values.shape[1] - 1}"
    assert explorer.locator(".field [name]").evaluate_all("all => all.map(f => f.name)") == used
    expect(explorer).to_contain_text(f"no tree tests them: {values.shape[1] - len(used):,}.")
    values[0, -1] = 1 - values[0, -1]
    explorer.locator(f"[name={last}]").fill(str(values[0, -1]))
    assert predicted(page) == pytest.approx(model.predict(values[:1])[0], abs=1e-6)


def test_two_rows_are_compared_by_feature_and_by_tree(read, report):
    page = read(report, "?fig-explorer.row=3#rows")
    other = int(listed(page)[0]) - 1
    page.locator("leafsum-row-table .versus").first.click()
    lines = data(page, "leafsum-compare")
    shares, margin = exported(report, "contributions"), exported(report).margin
    assert lines[0][1:3] == ["Row 3 (ID 4)", f"Row {other} (ID {other + 1})"]
    name, *_, amount = lines[1]
    assert amount == pytest.approx(shares[name][other] - shares[name][3], abs=1e-5)

    def amounts(selector):
        cells = page.locator(f"leafsum-compare {selector} .amount")
        return cells.evaluate_all("all => all.map((cell) => Number(cell.dataset.value))")

    for *parts, total in (amounts(".by_feature"), amounts(".by_tree")):
        assert sum(parts) == pytest.approx(total, abs=1e-5)
        assert total == pytest.approx(margin[other] - margin[3], abs=1e-5)
    page.locator("leafsum-compare [aria-expanded]").first.click()
    assert sum(amounts(".within")) == pytest.approx(parts[0], abs=1e-5)
    page.locator("leafsum-explorer [name=income]").fill("1")
    expect(page.locator("leafsum-compare .summary")).to_contain_text("Row 3 (ID 4), edited")


def test_a_tie_says_what_it_costs_and_opens_all_its_rows(read, attacked):
    page, groups = read(attacked, "#ties"), exported(attacked, "ties")
    sizes = groups["size"]
    share = (sizes * (sizes - 1)).sum() / (200 * 199)
    assert share < 0.01
    expect(page.locator("#cost")).to_contain_text(f"cannot order {100 * share:.2g}% of all pairs")
    expect(page.locator("#parting")).to_contain_text("The rows differ in")
    page.get_by_role("link", name=f"Open all {sizes[0]} rows").first.click()
    rows = exported(attacked).query("prediction_0 == @groups.prediction_0[0]").row
    assert sorted(line[0] for line in data(page, "leafsum-row-table")[1:]) == list(rows)
    page.get_by_role("button", name="Show all rows").click()
    expect(page.locator("leafsum-row-table .count")).to_contain_text("of 200")


def test_private_counts_are_never_shown_as_exact(read, bare):
    page = read(bare, "#trees")
    counts = re.findall(r"rows ([^a-z]*\d\+?|under 10)", page.locator("svg.tree").text_content())
    assert counts and all(re.search(r"0\+|under 10", count) for count in counts)
    expect(page.locator("leafsum-histogram")).to_contain_text("rounded down to tens")


@pytest.mark.parametrize("locale", ["en-GB", "zh-CN"])
def test_private_tied_rows_have_one_count_and_it_is_a_floor(read, tmp_path, locale):
    values = np.random.default_rng(0).random((61, 3))
    model = xgb.XGBRegressor(n_estimators=30, n_jobs=1).fit(values, values.sum(axis=1))
    rows = np.r_[values, values[:12]]  # 24 rows tie, in 12 pairs, among 61 predictions
    folder = leafsum.explain(model, rows, out=tmp_path / "r", no_rows=True).path
    page = read(folder, locale=locale)
    card = page.locator("#overview .bars").last
    assert card.locator("td:last-child").all_inner_texts() == ["20+", "60+"]
    assert not re.search(r"\b24\b", card.locator("..").inner_text())
    go(page, "#ties")
    lead = page.inner_text("#ties .short-answer")
    assert set(re.findall(r"\d+\+?", lead)) == {"20+", "73", "60+"}
    expect(page.locator("#table-causes tbody tr").first).to_contain_text("20+")
    assert unpacked(folder / "index.html")["ties"]["pairs"] == 10


@pytest.mark.parametrize(
    ("locale", "words"), [("en-GB", "debt is not missing"), ("zh-CN", "debt 不缺失")]
)
def test_a_split_on_missingness_is_put_in_words(read, tmp_path, locale, words):
    frame = pd.DataFrame({"debt": np.tile([1, 2, 3, np.nan], 20)})
    steps = SimpleImputer(add_indicator=True), xgb.XGBRegressor(n_estimators=1, max_depth=1)
    model = make_pipeline(*steps).fit(frame, frame.debt.isna())
    page = read(leafsum.explain(model, frame, out=tmp_path / "r").path, "#trees", locale=locale)
    assert " ".join(page.locator("svg.tree text.main").all_text_contents()).startswith(words)
    go(page, "#rows")
    expect(page.locator("leafsum-explorer .by-tree")).to_contain_text(words)


def test_it_prints_whole_or_one_row_and_a_picture_claims_no_licence(read, report):
    page = read(report, "#rows")
    with page.expect_download() as saved:
        page.locator("#fig-explorer [data-tool=svg]").click()
    picture = saved.value.path().read_text("utf-8")
    assert "Computed by leafsum" in picture and "CC BY" not in picture
    assert not re.search("CC BY|authors", page.locator("body").inner_text())

    def pages():
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))

    page.locator("leafsum-explorer [name=age]").fill("30")
    assert pages() == 1
    named = page.locator("#open .on-paper").text_content()
    assert named.startswith("Row 0 (ID 1), edited") and "age from missing to 30" in named
    go(page, "#overview")
    assert 5 <= pages() <= 15


def test_many_classes_say_that_they_scroll_and_show_the_predicted_one(read, tmp_path):
    classes = (SCORE.rank(method="first").astype(int) - 1) // 10
    model = fitted(xgb.XGBClassifier, X.assign(score=SCORE), classes, n_estimators=2)
    rows = X.assign(score=SCORE).sort_values("score", ascending=False)
    page = read(leafsum.explain(model, rows, out=tmp_path / "r", lang="en").path)
    go(page, "#rows")
    expect(page.locator("leafsum-explorer .verdict")).to_contain_text("Scroll for all 20")
    likeliest = page.locator("leafsum-explorer .likeliest button")
    expect(likeliest).to_have_text("class 19")
    expect(likeliest).to_be_in_viewport()


def test_a_pipelines_rules_admit_or_bar_the_value_that_it_routes_apart(read, tmp_path):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"debt": random.integers(-2, 3, 400), "shop": random.integers(0, 30, 400)})
    # In a sparse matrix a zero is missing, and so may go either way.
    steps = make_column_transformer((OneHotEncoder(), ["shop"]), remainder="passthrough")
    y = (frame.debt == 0) | (frame.debt == 2)
    model = make_pipeline(steps, xgb.XGBRegressor(n_estimators=1, max_depth=1)).fit(frame, y)
    page = read(leafsum.explain(model, frame, out=tmp_path / "r", lang="en").path, "#ties")
    barring, admitting = page.locator(".tie-groups li").all_text_contents()
    assert re.match(r"debt < [\d.]+ and ≠ 0", barring)
    assert re.match(r"debt ≥ [\d.]+ or = 0", admitting)


def test_a_rule_over_very_many_categories_lists_those_that_it_bars(read, tmp_path):
    names = [f"shop{code}" for code in range(20_000)]
    frame = pd.DataFrame({"shop": pd.Categorical.from_codes(np.arange(20_000), names)})
    y = 9.0 * (frame.shop == "shop7")
    model = fitted(xgb.XGBRegressor, frame, y, n_estimators=1, max_depth=1)
    folder = leafsum.explain(model, frame, out=tmp_path / "r", lang="en").path
    (rule,) = exported(folder, "ties").rule
    assert re.fullmatch(r"\(?shop not in {shop7}( or shop is missing\))?", rule)
    assert (folder / "index.html").stat().st_size < 10**6
    expect(read(folder, "#ties").locator("[open] li")).to_contain_text("shop ≠ shop7")


def test_the_published_examples_addresses_lead_to_their_places(visit, attacked, tmp_path):
    shutil.copy(attacked / "index.html", tmp_path)
    publish_former_pages(tmp_path)
    page = visit(tmp_path / "zh/rows.html", "?fig-explorer.row=7#top")
    expect(page.locator("#rows leafsum-explorer .identity")).to_have_text("样本 7")
    page.goto((tmp_path / "en/index.html").as_uri() + "#table-files")
    expect(page.locator("#table-files")).to_be_in_viewport()
    for part, anchors in FORMER.items():
        for anchor in anchors.split():
            go(page, f"#{anchor}")
            expect(page.locator(f"#{part} #{anchor}")).to_be_in_viewport()
