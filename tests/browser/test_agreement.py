"""A report says of which rows each number is, raises its doubts, and opens only the row meant."""

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from playwright.sync_api import expect

import leafsum
from leafsum.errors import InputError
from readers import opened
from reports import exported, fitted, text_of

ROWS, CUTOFF = 1000, 0.3
FIND = "leafsum-row-table [name=find]"


def month(seed):
    random = np.random.default_rng(seed)
    gain = random.lognormal(7, 1, ROWS).round() * (random.random(ROWS) < 0.08)
    X = pd.DataFrame({"debt": random.normal(size=ROWS), "age": random.integers(18, 70, ROWS)})
    X = X.assign(capital_gain=gain, hours_per_week=random.normal(40, 5, ROWS)).astype(float)
    return X, (2 * X.debt + random.logistic(size=ROWS) > 1).astype(float)


(MAY, MAY_Y), (JUNE, Y) = month(0), month(1)
SHIFTED = JUNE.assign(capital_gain=100 * JUNE.capital_gain, age=JUNE.age.where(JUNE.index >= 100))
SOME = Y.where(Y.index % 4 == 0)
IDS = [f"0{10001 + row}" for row in range(ROWS - 1)] + ["010002"]


@pytest.fixture(scope="module")
def model():
    return fitted(xgb.XGBClassifier, MAY, MAY_Y.astype(int))


@pytest.fixture(scope="module")
def explain(model, tmp_path_factory):
    def run(X, y, **options):
        out = tmp_path_factory.mktemp("report")
        return leafsum.explain(model, X, y, out, cutoff=CUTOFF, lang="en", **options)

    return run


@pytest.fixture(scope="module")
def full(explain):
    old = fitted(xgb.XGBClassifier, MAY[:200], MAY_Y[:200].astype(int))
    return explain(SHIFTED, SOME, id=IDS, baseline_data=MAY, baseline_model=old)


def text(result):
    return " ".join(text_of(result.path / "index.html").split())


def test_a_rate_says_which_rows_have_a_target(full, model, visit):
    above = model.predict_proba(SHIFTED)[:, 1] >= CUTOFF
    known = SOME[above].dropna()
    assert f"Of those, {len(known)} have a target, and {known.mean():.1%} of these" in text(full)
    assert "for the 250 rows with a target, of 1,000" in text(full)
    page = opened(visit, full.path, "#decisions")
    expect(page.locator("#fig-cutoff")).to_contain_text("only the 250 rows with a target")
    page.click("nav [href='#change']")
    expect(page.locator("#change-rows")).to_contain_text("only the rows with a target")


@pytest.mark.parametrize("y", [SOME, Y.where(Y.index >= 25)], ids=["most blank", "few blank"])
def test_without_rows_the_share_above_has_one_value(explain, model, visit, y):
    result = explain(JUNE, y, no_rows=True, baseline_data=MAY)
    above = model.predict_proba(JUNE)[:, 1] >= CUTOFF
    page = opened(visit, result.path, "#decisions")
    said = page.inner_text("#decisions")
    assert "ten groups" not in said
    page.click("nav [href='#change']")
    now = page.locator("#fig-change-scores dd").last.inner_text().split(" → ")[1]
    if y is SOME:
        assert f"{above.sum()} of 1,000 rows ({above.mean():.1%})" in said
        assert f"{above.sum()} of 1,000 rows" in text(result) and now == f"{above.mean():.1%}"
    else:
        assert f"{above[25:].sum()} of the 975 rows with a target" in said and "1,000" not in said
        assert "Of the 975 rows with a target" in text(result)
        assert now == f"≥ {above.sum() // 10}.0%"
    assert "shifted a lot" not in text(result) + repr(result)


def test_shifted_features_reach_the_headline(full, visit):
    psi = f"(PSI {full.psi['capital_gain']:.3f})"
    assert full.psi["capital_gain"] > 0.25
    assert psi in text(full) and "from 0.0% to 10.0% missing" in text(full)
    assert psi in repr(full) and "0.0% to 10.0% missing" in repr(full)
    page = opened(visit, full.path, "?fig-change-shifts.feature=capital_gain#change")
    names = page.locator("#fig-change-shifts .bin title").all_text_contents()
    assert [name[:2] for name in names[:2]] == ["= ", "(0"] and len(names) == 5


def test_with_only_a_baseline_model_the_rows_are_the_current_ones(explain):
    old = fitted(xgb.XGBClassifier, MAY.assign(debt=MAY.debt + 2), MAY_Y.astype(int))
    result = explain(JUNE, Y, baseline_model=old)
    assert "The current rows depart from that model's" in text(result)
    assert "The current rows depart from the baseline model's" in repr(result)


def test_a_wrong_target_is_doubted(explain, full):
    wrong = explain(JUNE, (JUNE.debt + 3 * MAY.debt > -2).astype(int))
    assert wrong.metrics["auc"] > 0.55
    for result, doubted in ((wrong, True), (full, False)):
        assert ("every row the same answer" in text(result)) == doubted
        assert ("every row the same answer" in repr(result)) == doubted


def test_enter_opens_only_the_row_that_is_meant(full, visit):
    assert "2 rows share theirs" in text(full) and "2 rows share theirs" in repr(full)
    page = opened(visit, full.path, "#rows")
    for typed, said in (("1050", "exactly"), ("10568", "exactly"), ("010002", "Several rows")):
        page.fill(FIND, typed)
        page.press(FIND, "Enter")
        expect(page.locator(".unsure")).to_contain_text(said)
        assert "explorer.row" not in page.url
    expect(page.locator("table.rows tbody th")).to_have_text(["010002 #1", "010002 #999"])
    box = page.locator("leafsum-explorer .stepper input")
    box.fill("010002")
    expect(page.locator("leafsum-explorer .stepper .fault")).to_contain_text("share the ID")
    box.fill("010002 #999")
    page.wait_for_url("**fig-explorer.row=999**")


def test_back_restores_the_view(full, visit):
    page = opened(visit, full.path, "#rows")
    box = page.locator("leafsum-explorer .stepper input")
    for typed in ("010568", "010217"):
        page.fill(FIND, typed)
        page.press(FIND, "Enter")
        expect(box).to_have_value(typed)
        expect(page.locator(FIND)).to_have_value(typed)
    page.go_back()
    for each in (box, page.locator(FIND)):
        expect(each).to_have_value("010568")
    expect(page.locator("table.rows tbody th")).to_have_text(["010568"])

    prediction = page.locator("leafsum-explorer [name=prediction]")
    before = prediction.get_attribute("data-value")
    expect(page.locator("leafsum-crossings[data-stale]")).to_have_count(0)
    page.locator("#crossings td button").first.click()
    expect(prediction).not_to_have_attribute("data-value", before)
    page.go_back()
    expect(prediction).to_have_attribute("data-value", before)
    expect(box).to_have_value("010568")

    page.click("nav [href='#change']")
    link = page.get_by_text("Open it in Rows")
    link.scroll_into_view_if_needed()
    link.click()
    expect(link).to_be_hidden()
    page.go_back()
    expect(link).to_be_in_viewport()


def test_the_decisions_frame_is_the_file(full, model):
    wanted = exported(full.path, "decisions").drop(columns=["row", "id"])
    found = full.decisions
    assert found.pop("id").tolist() == IDS
    pd.testing.assert_frame_equal(found.fillna(""), wanted.fillna(""), check_dtype=False)
    with pytest.raises(InputError, match="cutoff="):
        _ = leafsum.explain(model, JUNE, out=None).decisions


def test_the_importances_and_the_header_fit(full, visit):
    page = opened(visit, full.path, "#features", viewport={"width": 1280, "height": 900})
    table = page.locator("#table-importances .scroll")
    assert table.evaluate("it => it.scrollWidth <= it.clientWidth")
    page.set_viewport_size({"width": 375, "height": 800})
    assert page.locator("header").bounding_box()["height"] < 110
