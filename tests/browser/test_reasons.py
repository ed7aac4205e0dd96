"""The open row's reasons and crossings, against real models that are asked every other value."""

import re

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from playwright.sync_api import expect
from scipy.special import expit

import leafsum
import pipelines
from readers import cells, number, numbers, opened
from reports import HOSTILE, exported, hostile

X, Y = pipelines.census()
X = X.reset_index(drop=True)
Y = Y.to_numpy()
NATIVE = X.astype(dict.fromkeys(pipelines.WORDS, "category"))
CUTOFF = 0.4
ALL = "?fig-crossings.all=1#rows"
PIPELINES = ["scaled", "sparse", "zero as missing", "logarithm", "decreasing", "ordinal bins"]


def native(seed, **settings):
    settings = {"n_estimators": 15, "max_depth": 4, "subsample": 0.6, "n_jobs": 1, **settings}
    return xgb.XGBClassifier(enable_categorical=True, random_state=seed, **settings).fit(NATIVE, Y)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return leafsum.explain(native(0), NATIVE, Y, tmp_path_factory.mktemp("row"), cutoff=CUTOFF)


def show(page, row):
    page.evaluate("row => Leafsum.go(Leafsum.report.rowLink(row))", row)


def every_value(column):
    """Each value of the column's kind within its range, then a blank if it has any."""
    blank = [np.nan] * bool(column.isna().any())
    if column.name in pipelines.WORDS:
        return [*column.dropna().unique(), *blank]
    unit = 10 if column.name == "hours_per_week" else 1
    return [*np.arange(round(column.min() * unit), round(column.max() * unit) + 1) / unit, *blank]


def crossing(model, frame, row, name):
    """The prediction for each value of one feature that takes the row across."""
    values = every_value(frame[name])
    trials = frame.iloc[[row] * (len(values) + 1)].reset_index(drop=True)
    trials[name] = pd.Series([frame[name][row], *values]).astype(frame[name].dtype)
    scores = model.predict_proba(trials)[:, 1]
    above = scores >= np.float32(CUTOFF)
    return pd.Series(scores[1:], values)[above[1:] != above[0]]


@pytest.mark.filterwarnings("ignore:Bins whose width are too small")
@pytest.mark.parametrize("case", [1, 2, "dart", *PIPELINES])
def test_each_crossing_is_the_nearest_and_none_is_missed(visit, tmp_path, case):
    if case in PIPELINES:
        model, frame = pipelines.fitted(pipelines.COLUMNWISE[case](), X, Y), X
    else:
        dart = {"rate_drop": 0.3}
        model, frame = native(3, **dart) if case == "dart" else native(case), NATIVE
    page = opened(visit, leafsum.explain(model, frame, Y, tmp_path, cutoff=CUTOFF).path, ALL)
    blanks = [frame.index[frame[name].isna()][0] for name in ("workclass", "hours_per_week")]
    checked = 0
    for row in [*blanks, *np.random.default_rng(len(str(case))).choice(len(X), 6).tolist()]:
        show(page, int(row))
        lines = {name: rest for name, *rest in cells(page, "leafsum-crossings")}
        truth = {name: found for name in frame if len(found := crossing(model, frame, row, name))}
        assert set(lines) == set(truth)
        for name, (_, text, prediction, _) in lines.items():
            found, column = truth[name], frame[name]
            known = found.index.dropna()
            if not len(known):
                assert text == "missing"
                value = np.nan
            elif name in pipelines.WORDS:
                value, *others = re.split(r" or |, ", text)
                assert value == column.value_counts()[known].idxmax()
                assert len(known) > 3 or {value, *others} == set(known)
            else:
                value, own = number(text), column[row]
                origin = column.quantile(0.5, "higher") if np.isnan(own) else own
                assert abs(value - origin) == pytest.approx(np.abs(known - origin).min())
            assert number(prediction) == pytest.approx(found[value], abs=5.1e-5)
            checked += 1
    assert checked >= 5


def test_a_binned_feature_moves_to_the_nearest_bin(visit, tmp_path):
    model = pipelines.fitted(pipelines.COLUMNWISE["one-hot bins"](), X, Y)
    page = opened(visit, leafsum.explain(model, X, Y, tmp_path, cutoff=CUTOFF).path, ALL)
    edges = np.linspace(X.age.min(), X.age.max(), 6)[1:-1]
    choices = 0
    for row in range(30):
        show(page, row)
        bins = np.unique(edges.searchsorted(crossing(model, X, row, "age").index, "right"))
        shown = [line[2] for line in cells(page, "leafsum-crossings") if line[0] == "age"]
        assert len(shown) == bool(len(bins))
        for text in shown:
            chosen = 0 if text.startswith("(-inf") else edges.searchsorted(numbers(text)[0] + 1)
            own = edges.searchsorted(X.age[row], "right")
            assert chosen in bins and abs(chosen - own) == np.abs(bins - own).min()
        choices += len(bins) > 1
    assert choices


def test_among_unrounded_numbers_a_crossing_is_exact_to_the_last_bit(visit, tmp_path):
    random = np.random.default_rng(0)
    values = random.normal(size=(400, 3)).astype(np.float32)
    model = xgb.XGBClassifier(n_estimators=10, n_jobs=1).fit(values, values.sum(axis=1) > 0)
    page = opened(visit, leafsum.explain(model, values, out=tmp_path).path, ALL)
    for row in range(5):
        show(page, row)
        lines = cells(page, "leafsum-crossings")
        assert lines
        for name, _, text, *_ in lines:
            feature, value = int(name[1:]), np.float32(number(text))
            trials = values[[row] * 3]
            trials[1:, feature] = value, np.nextafter(value, values[row, feature])
            own, across, short = model.predict_proba(trials)[:, 1] >= 0.5
            assert own == short != across


def test_reasons_are_those_of_the_export_and_the_waterfall_adds_up(visit, result):
    page = opened(visit, result.path, "#rows")
    decisions, booster = exported(result.path, "decisions"), native(0).get_booster()
    theirs = booster.predict(xgb.DMatrix(NATIVE, enable_categorical=True), pred_contribs=True)
    for row in range(12):
        show(page, row)
        line = decisions.loc[row]
        assert ("at or above" in page.inner_text("leafsum-reasons .side")) == line.above
        names = page.locator("leafsum-reasons li code").all_text_contents()
        assert names == line.filter(like="reason").dropna().tolist()
        amounts = page.locator("leafsum-reasons .amount").all_text_contents()
        pushes = theirs[row, [X.columns.get_loc(name) for name in names]]
        assert [number(each) for each in amounts] == pytest.approx(pushes, abs=5.1e-4)
        running = page.locator(".waterfall .step .after").all_text_contents()
        after = expit(np.cumsum([theirs[row, -1], *theirs[row, :-1], 0]))
        assert [number(each) for each in running] == pytest.approx(after, abs=5.1e-5)


def test_the_row_follows_the_cutoff_and_a_crossing_can_be_tried(visit, result):
    page = opened(visit, result.path, "#decisions")
    row = int((result.predictions.prediction - 0.6).abs().idxmin())
    show(page, row)
    side = page.locator("leafsum-reasons .side")
    expect(side).to_contain_text("at or above the cut-off of 0.4")
    side.get_by_role("link").click()
    page.fill("leafsum-cutting [name=at]", "0.7")
    page.click("header nav [href='#rows']")
    expect(side).to_contain_text("below the cut-off of 0.7")
    promised = cells(page, "leafsum-crossings")[0][3]
    page.locator("leafsum-crossings").get_by_text("Try").first.click()
    expect(side).to_contain_text(f"the prediction is {promised}, at or above")
    expect(page.locator("leafsum-crossings .summary")).to_contain_text("below 0.7")


def test_an_edit_repaints_the_reasons_at_once_and_the_rest_after_a_pause(visit, result):
    page = opened(visit, result.path, "#rows")
    edited = """() => [...document.querySelectorAll("#open .instrument")]
      .filter((figure) => figure.given.open?.edited).map((figure) => figure.localName)"""
    edit = "document.querySelector('leafsum-explorer').set({x0: 99})"
    assert page.evaluate(f"() => ({edit}, ({edited})())") == ["leafsum-reasons"]
    expect(page.locator(".instrument[data-stale]")).to_have_count(0)
    assert {"leafsum-crossings", "leafsum-compare"} < set(page.evaluate(edited))


def test_rounding_never_puts_a_row_on_the_wrong_side(visit, result):
    scores = result.predictions.prediction
    row = int(scores[(scores > 0.1) & (scores.round(4) > scores + 1e-6)].index[0])
    cutoff = f"{scores[row]:.4f}"
    page = opened(visit, result.path, f"?fig-cutoff.at={cutoff}&fig-explorer.row={row}#rows")
    _, shown, named = numbers(page.inner_text("leafsum-reasons .side"))
    assert shown < named == float(cutoff)


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """Long names, and a first row that lies on the cut-off, so that many features cross it."""
    random = np.random.default_rng(0)
    names = [f"months_since_the_last_delinquency_{n}" for n in range(20)]
    frame = pd.DataFrame(random.normal(size=(500, 20)).round(2), columns=names)
    model = xgb.XGBClassifier(n_estimators=30, n_jobs=1).fit(frame, frame.sum(axis=1) > 0)
    cutoff = float(model.predict_proba(frame[:1])[0, 1])
    return leafsum.explain(model, frame, out=tmp_path_factory.mktemp("wide"), cutoff=cutoff).path


@pytest.mark.parametrize(("language", "paper"), [("en", "Letter"), ("zh", "A4")])
def test_one_row_prints_on_one_page(visit, wide, language, paper):
    page = opened(visit, wide, f"?lang={language}#rows")
    assert len(cells(page, "leafsum-crossings")) == 8
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_many_crossings_are_folded_and_counted_for_each_row(visit, wide):
    page = opened(visit, wide, "#rows")
    folded = set()
    for row in range(60):
        show(page, row)
        if (more := page.locator("leafsum-crossings label")).count():
            folded.add(number(more.inner_text()))
            assert number(more.inner_text()) == numbers(page.inner_text("#crossings .summary"))[1]
    assert len(folded) > 2


def test_users_names_stay_text(visit, tmp_path):
    _, frame, y, ids = hostile()
    frame.columns = ["a", HOSTILE[3], HOSTILE[1], HOSTILE[5]]
    target = pd.Series(np.where(y == HOSTILE[0], HOSTILE[0], HOSTILE[4]))
    model = xgb.XGBClassifier(n_estimators=5, enable_categorical=True, n_jobs=1)
    model.fit(frame, target == HOSTILE[4])
    page = opened(visit, leafsum.explain(model, frame, target, tmp_path, id=ids).path, "#rows")
    assert HOSTILE[0] in page.inner_text("leafsum-reasons")
    assert HOSTILE[3] in page.inner_text("leafsum-crossings")
    page.click("header nav [href='#decisions']")
    assert [line[0] for line in cells(page, ".matrix")] == [HOSTILE[0], HOSTILE[4]]
    assert page.locator("img").count() == 0
