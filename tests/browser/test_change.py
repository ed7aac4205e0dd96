"""What changed, in a real browser, against XGBoost's and the pipelines' own answers."""

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from playwright.sync_api import expect
from sklearn.pipeline import make_pipeline

import leafsum
import pipelines
from accessibility import Audit
from reports import HOSTILE, exported, fitted, hostile, people, text_of

(BEFORE, EARLIER_Y), (NOW, Y) = pipelines.census(500, seed=1), pipelines.census()
NOW.loc[NOW.index[:150], "hours_per_week"] = np.nan
CUTOFF = 0.4


@pytest.fixture(scope="module")
def models():
    def piped(X, y, words):
        steps = pipelines.columns(pipelines.filled(add_indicator=True), words)
        return make_pipeline(steps, xgb.XGBClassifier(n_estimators=8, n_jobs=1)).fit(X, y)

    return piped(BEFORE, EARLIER_Y, "drop"), piped(NOW, Y, pipelines.one_hot())


@pytest.fixture(scope="module")
def result(models, tmp_path_factory):
    options = {"baseline_model": models[0], "baseline_data": BEFORE, "cutoff": CUTOFF}
    ids = [f"L{row}" for row in range(len(NOW))]
    return leafsum.explain(models[1], NOW, Y, tmp_path_factory.mktemp("both"), id=ids, **options)


@pytest.fixture
def read(visit):
    def open_part(result, query="?lang=en", **settings):
        page = visit(result.path / "index.html", f"{query}#change", **settings)
        page.wait_for_selector("html.ready #change:visible")
        return page

    return open_part


def numbers(locator):
    return [float(text.replace("−", "-")) for text in locator.all_text_contents()]


def test_the_scores_and_the_split_are_the_models_own(result, models, read):
    page = read(result)
    was, now = models[0].predict_proba(BEFORE)[:, 1], models[1].predict_proba(NOW)[:, 1]
    assert page.locator("#fig-change-scores dd").all_text_contents() == [
        f"{result.psi['prediction']:.3f}",
        f"{was.mean():.3f} → {now.mean():.3f}",
        f"{np.mean(was >= CUTOFF):.1%} → {np.mean(now >= CUTOFF):.1%}",
    ]
    assert f"(PSI {result.psi['prediction']:.3f})" in text_of(result.path / "index.html")
    names = page.locator("#fig-change-split .step title").all_text_contents()
    shown = dict(zip(names, numbers(page.locator("#fig-change-split .amount")), strict=True))
    change = exported(result.path, "change").set_index("feature").change.rename({"bias": "Bias"})
    assert shown == pytest.approx({**change, "Mean margin": change.sum()}, abs=5e-4)


def test_a_features_blanks_and_bins(result, read):
    page = read(result)
    line = page.locator("#fig-change-shifts tr", has_text="hours_per_week")
    blanks = [f"{X.hours_per_week.isna().mean():.1%}" for X in (BEFORE, NOW)]
    assert line.locator("td").last.inner_text() == " → ".join(blanks)
    page.click("#fig-change-shifts button:text-is('workclass')")
    page.wait_for_url("**fig-change-shifts.feature=workclass**")
    page.reload()
    shares = " → ".join(f"{(X.workclass == 'State').mean():.1%}" for X in (BEFORE, NOW))
    expect(page.locator("#fig-change-shifts .bin", has_text="State")).to_contain_text(shares)


def test_a_row_that_crossed_opens_with_both_explanations(result, models, read):
    page = read(result)
    was, now = (model.predict_proba(NOW)[:, 1] for model in models)
    down = np.flatnonzero((was >= CUTOFF) & (now < CUTOFF))
    said = f"{len(down)} down.", f"go down, {Y.iloc[down].mean():.1%} really"
    assert all(each in page.inner_text("#change-rows > p") for each in said)
    page.select_option("#fig-change-rows [name=list]", "down")
    row = down[np.argsort((now - was)[down], kind="stable")[1]]
    page.locator("#fig-change-rows tbody button").nth(1).click()
    page.wait_for_url(f"**fig-change-rows.row={row}**")
    page.click("#fig-change-rows .opened a")
    expect(page.locator("#open")).to_be_visible()
    shown = page.locator("leafsum-explorer [name=prediction]").get_attribute("data-value")
    assert float(shown) == pytest.approx(now[row], abs=1e-6)
    page.go_back()
    page.reload()
    expect(page.locator("#fig-change-rows .opened")).to_contain_text(f"L{row}")
    both = numbers(page.locator("#fig-change-rows .result .amount"))
    assert both == pytest.approx([was[row], now[row]], abs=1e-4)


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
def test_it_fits_a_phone_and_is_accessible(result, read, language, scheme):
    phone = {"width": 390, "height": 800}
    page = read(result, f"?lang={language}", viewport=phone, color_scheme=scheme)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    table = page.locator("#fig-change-shifts .sideways")
    assert table.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert Audit(page).violations() == []


def test_users_text_stays_text_with_several_classes(read, tmp_path):
    booster, X, y, ids = hostile()
    options = {"baseline_model": booster[:2], "baseline_data": X[:120], "lang": "en"}
    page = read(leafsum.explain(booster, X, y, tmp_path / "report", id=ids, **options))
    listed = page.locator("#fig-change-shifts tbody th").all_text_contents()
    assert sorted(listed) == sorted(X) and not page.locator("#change img").count()
    assert set(page.locator("#fig-change-rows tbody th").all_text_contents()) <= set(HOSTILE)
    rows = X.apply(lambda column: column.cat.codes if column.dtype == "category" else column)
    was, now = (
        each.inplace_predict(rows.to_numpy(), validate_features=False).argmax(axis=1)
        for each in (booster[:2], booster)
    )
    assert f"another class: {(was != now).sum()}." in page.inner_text("#change-rows")


@pytest.mark.parametrize("given", ["private", "same", "unread"])
def test_it_says_why_no_row_is_listed(given, read, tmp_path):
    X, score = people()
    model = fitted(xgb.XGBRegressor, X, score)
    earlier = pd.concat([X[:120], score.rename("gone")[:120]], axis=1)
    options, said = {
        "private": (
            {"baseline_model": model.get_booster()[:2], "no_rows": True, "baseline_data": earlier},
            "no single rows",
        ),
        "same": ({"baseline_model": model}, "the same prediction"),
        "unread": (
            {
                "baseline_model": fitted(xgb.XGBRegressor, earlier, earlier.gone),
                "baseline_data": earlier,
            },
            "cannot read",
        ),
    }[given]
    page = read(leafsum.explain(model, X, score, tmp_path / "report", lang="en", **options))
    assert said in page.inner_text("#change-rows") and not page.locator("#fig-change-rows").count()
    assert not any(word in page.inner_html("#change") for word in ("NaN", "undefined", "Infinity"))
