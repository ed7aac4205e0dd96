"""What a report's Decisions shows, against scikit-learn on XGBoost's own predictions."""

import re

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from playwright.sync_api import expect
from sklearn import metrics
from sklearn.calibration import calibration_curve

import leafsum
from accessibility import Audit
from leafsum.report import held
from readers import cells, number, numbers, opened
from reports import fitted, people, text_of, unpacked

X, SCORE = people(3000)
Y = (SCORE.quantile(0.7) < SCORE).astype(int)
ONE_DECIMAL = 5.01e-4  # of a percentage
BOX = "leafsum-cutting [name=at]"


@pytest.fixture(scope="module")
def model():
    return fitted(xgb.XGBClassifier, X, Y, n_estimators=40, max_depth=5)


@pytest.fixture(scope="module")
def scores(model):
    return model.predict_proba(X)[:, 1]


@pytest.fixture(scope="module")
def reports(model, tmp_path_factory):
    """Pages that hold every row, a few rows, and none."""

    def write(**options):
        folder = tmp_path_factory.mktemp("decisions")
        return leafsum.explain(model, X, Y, folder, cutoff=0.3, **options).path

    found = {"whole": write(), "private": write(no_rows=True)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(held, "OPENABLE_BYTES", 3000)
        found["some"] = write()
    assert len(unpacked(found["some"] / "index.html")["held"]["gaps"]) < len(X) / 4
    return found


def check_the_cut(page, scores, y=Y):
    """Whatever cut-off the page names, its numbers are that one's. Returns it."""
    count, total, share, cutoff, *_ = numbers(page.inner_text("leafsum-cutting .summary"))
    above = scores >= np.float32(cutoff)
    assert (count, total) == (above.sum(), len(y))
    assert share == pytest.approx(above.mean(), abs=ONE_DECIMAL)
    matrix = [[number(cell) for cell in line[1:]] for line in cells(page, ".matrix")]
    assert matrix == metrics.confusion_matrix(y, above).tolist()
    rates = {
        "precision": metrics.precision_score(y, above),
        "recall": metrics.recall_score(y, above),
        "false_rate": 1 - metrics.recall_score(y, above, pos_label=0),
        "accuracy": metrics.accuracy_score(y, above),
    }
    shown = {name: number(page.inner_text(f"[data-rate={name}] b")) for name in rates}
    assert shown == pytest.approx(rates, abs=ONE_DECIMAL)
    return cutoff


@pytest.mark.parametrize("which", ["whole", "some", "private"])
def test_a_dragged_cutoff_counts_every_row_and_is_kept_in_the_address(
    visit, reports, scores, which
):
    page = opened(visit, reports[which], "#decisions")
    assert check_the_cut(page, scores) == 0.3
    field = page.locator(".field[data-drag=score]").bounding_box()
    page.hover(".handle circle")
    page.mouse.down()
    for across in (0.11, 0.47, 0.72):
        page.mouse.move(field["x"] + across * field["width"], field["y"] + 50)
        page.evaluate("new Promise(requestAnimationFrame)")
        cutoff = check_the_cut(page, scores)
        assert cutoff == pytest.approx(across, abs=0.08 if which == "private" else 0.003)
    page.mouse.up()
    page.wait_for_url(re.compile(rf"fig-cutoff\.at={cutoff}#"))
    page.reload()
    assert check_the_cut(page, scores) == cutoff
    page.press(".handle", "ArrowLeft")
    assert check_the_cut(page, scores) < cutoff


@pytest.mark.parametrize("which", ["whole", "some", "private"])
def test_any_typed_cutoff_is_exact_or_says_that_it_moved(visit, reports, scores, which):
    page = opened(visit, reports[which], "#decisions")
    (cuts,) = unpacked(reports["some"] / "index.html")["decisions"]["cutoffs"]
    uncounted = np.setdiff1d(scores, cuts["over"])
    for typed in uncounted[[100, -100]].tolist():
        page.fill(BOX, repr(typed))
        moved = np.float32(check_the_cut(page, scores)) != typed
        assert moved == page.locator("leafsum-cutting .summary .hint").count() == (which != "whole")


@pytest.mark.parametrize("which", ["whole", "some"])
def test_ks_auc_deciles_and_calibration(visit, reports, scores, which):
    page = opened(visit, reports[which], "#decisions")
    wrong, caught, _ = metrics.roc_curve(Y, scores)
    assert number(page.text_content(".ks")) == round((caught - wrong).max(), 3)
    auc = page.text_content("leafsum-cutting .heading")
    assert number(auc) == round(metrics.roc_auc_score(Y, scores), 4)
    page.get_by_text("Go to KS").click()
    above = scores >= np.float32(check_the_cut(page, scores))
    assert above[Y == 1].mean() - above[Y == 0].mean() == pytest.approx((caught - wrong).max())

    lines = cells(page, ".tenths")
    links = page.locator(".tenths a").evaluate_all("all => all.map(link => link.href)")
    starts = np.float32([re.search(r"\.at=(.*)#", link)[1] for link in links])
    tenth = (scores[:, None] < starts).sum(axis=1)
    groups = pd.DataFrame({"y": Y, "score": scores}).groupby(tenth)
    rows, positives, expected, rate, lift, reached = np.transpose(
        [[number(cell) for cell in line[2:]] for line in lines]
    )
    assert rows.tolist() == groups.size().tolist() == pytest.approx([300] * 10, abs=25)
    assert positives.tolist() == groups.y.sum().tolist()
    assert expected == pytest.approx(groups.score.mean(), abs=ONE_DECIMAL)
    assert rate == pytest.approx(groups.y.mean(), abs=ONE_DECIMAL)
    assert lift == pytest.approx(groups.y.mean() / Y.mean(), abs=0.0051)
    assert reached == pytest.approx(positives.cumsum() / Y.sum(), abs=ONE_DECIMAL)
    # scikit-learn puts a tie at a boundary in the lower group, and we put it in the upper one.
    theirs = calibration_curve(Y, scores, n_bins=10, strategy="quantile")
    np.testing.assert_allclose([rate[::-1], expected[::-1]], theirs, atol=0.01)
    page.locator(".tenths a").nth(2).click()
    expect(page.locator("leafsum-cutting .summary")).to_contain_text(f"{rows[:3].sum():.0f} of")


@pytest.mark.parametrize(
    ("locale", "name"), [("en-GB", "Accuracy at {}"), ("zh-CN", "准确率（切点 {}）")]
)
@pytest.mark.parametrize("which", ["whole", "private"])
def test_the_overview_has_the_same_ks_and_each_accuracy_names_its_cutoff(
    visit, reports, scores, which, locale, name
):
    page = opened(visit, reports[which], locale=locale)
    tiles = page.locator("#overview .tiles").first
    shown = dict(zip(*(tiles.locator(tag).all_inner_texts() for tag in ("dt", "dd")), strict=True))
    assert list(shown) == ["AUC", "KS", name.format(0.5)]
    assert number(shown[name.format(0.5)]) == round(metrics.accuracy_score(Y, scores > 0.5), 4)
    page.click("header nav [href='#decisions']")
    assert page.text_content(".ks") == f"KS {shown['KS']}"
    expect(page.locator("[data-rate=accuracy] dt")).to_have_text(name.format(0.3))


@pytest.mark.parametrize(
    ("locale", "blank"), [("en-GB", "Every value is blank"), ("zh-CN", "所有取值都是空的")]
)
def test_without_rows_the_verdict_waits_for_a_value(visit, reports, model, locale, blank):
    page = opened(visit, reports["private"], "#rows", locale=locale)
    notice, verdict = page.get_by_text(blank), page.locator("leafsum-reasons .side")
    box = page.locator("leafsum-explorer input[name=age]:not([type=range])")
    for _ in range(2):
        expect(notice).to_be_visible()
        expect(verdict).to_have_count(0)
        expect(page.locator("#crossings")).to_be_hidden()
        box.fill("60")
        expect(notice).to_be_hidden()
        expect(page.locator("#crossings .summary")).to_be_visible()
        row = X[:1].assign(age=60.0, income=np.nan, city=X.city[:1].shift())
        assert numbers(verdict.inner_text())[0] == pytest.approx(
            model.predict_proba(row)[0, 1], abs=1e-4
        )
        page.click("leafsum-explorer .reset")


def test_the_overview_has_the_cutoffs_finding(reports, scores):
    above = scores >= np.float32(0.3)
    precision, recall = metrics.precision_score(Y, above), metrics.recall_score(Y, above)
    for folder in reports.values():
        text = text_of(folder / "index.html")
        assert f"{above.sum():,} of 3,000 rows are at or above it." in text
        assert f"{precision:.1%} are class 1, which catches {recall:.1%}" in text


@pytest.mark.filterwarnings("ignore:.*logitraw. is now deprecated")
@pytest.mark.parametrize("objective", ["binary:logistic", "binary:logitraw"])
def test_rows_tied_at_the_cut_are_counted_and_listed(visit, tmp_path, objective):
    model = fitted(xgb.XGBClassifier, X, Y, n_estimators=2, objective=objective)
    scores = model.get_booster().predict(xgb.DMatrix(X, enable_categorical=True))
    tie = np.sort(scores)[2400]
    folder = leafsum.explain(model, X, Y, tmp_path, cutoff=float(str(tie)), lang="en").path
    page = opened(visit, folder, "#decisions")
    assert np.float32(check_the_cut(page, scores)) == tie
    assert numbers(page.inner_text(".at-cut")) == [(scores == tie).sum(), float(str(tie))]
    page.get_by_role("link", name="List them").click()
    expect(page.locator(".pager")).to_contain_text(f"of {(scores >= tie).sum():,}")


def test_without_rows_no_two_cutoffs_differ_by_a_few(reports):
    (cuts,) = unpacked(reports["private"] / "index.html")["decisions"]["cutoffs"]
    between = -np.diff(cuts["above"].reshape(3, -1))
    assert between.shape[1] > 10 and not ((between > 0) & (between < 10)).any()
    assert cuts["tied"] is None and not (cuts["bars"] % 10).any()
    assert np.array_equal(cuts["over"], cuts["over"].round(2))


def test_a_regression_has_its_residuals(visit, tmp_path):
    model = fitted(xgb.XGBRegressor, X, SCORE, n_estimators=20)
    page = opened(visit, leafsum.explain(model, X, SCORE, tmp_path).path, "#decisions")
    predicted = model.predict(X)
    error = metrics.mean_absolute_error(SCORE, predicted)
    lead = numbers(page.inner_text("#decisions .short-answer"))
    assert lead == pytest.approx([len(X), error], rel=0.005)
    lines = [[number(cell) for cell in line] for line in cells(page, "leafsum-residuals")]
    descending = np.argsort(-predicted)
    ends = np.cumsum([line[1] for line in lines], dtype=int)
    assert len(lines) == 10 and ends[-1] == len(X)
    for line, rows in zip(lines, np.split(descending, ends[:-1]), strict=True):
        own, actual = predicted[rows], SCORE[rows]
        error = metrics.mean_absolute_error(actual, own)
        means = [own.mean(), actual.mean(), (actual - own).mean(), error]
        assert line[2:] == pytest.approx(means, abs=0.0051)


def test_without_rows_a_small_regression_is_still_drawn_and_in_crowds(tmp_path):
    model = fitted(xgb.XGBRegressor, X, SCORE)
    folder = leafsum.explain(model, X[:400], SCORE[:400], tmp_path, no_rows=True).path
    (own,) = unpacked(folder / "index.html")["decisions"]["residuals"]
    for counts in (own["cells"], own["residuals"]):
        assert not (counts % 10).any() and counts.sum() > 300
    assert own["sizes"].min() >= 10


@pytest.mark.parametrize("private", [False, True])
def test_several_classes_have_a_confusion_matrix(visit, tmp_path, private):
    y = pd.qcut(SCORE, 4, labels=["a", "b", "c", "d"])
    model = fitted(xgb.XGBClassifier, X, y.cat.codes)
    folder = leafsum.explain(model, X, y, tmp_path, no_rows=private).path
    page = opened(visit, folder, "#decisions")
    truth, predicted = y.cat.codes, model.predict(X)
    matrix, lines = metrics.confusion_matrix(truth, predicted), cells(page, ".confusion")
    shown = [[number(cell.replace("·", "0")) for cell in line[1:5]] for line in lines]
    assert ((matrix > 0) & (matrix < 10)).any()
    assert shown == (matrix - matrix % 10 * private).tolist()
    if private:  # a rate of rounded counts would be wrong
        assert "%" not in page.inner_text("#decisions")
        return
    precision, recall, *_ = metrics.precision_recall_fscore_support(truth, predicted, average=None)
    assert [number(line[5]) for line in lines] == pytest.approx(recall, abs=ONE_DECIMAL)
    assert numbers(page.inner_text("tfoot")) == pytest.approx(precision, abs=ONE_DECIMAL)
    assert numbers(page.inner_text("#decisions .short-answer"))[:2] == [matrix.trace(), len(X)]


@pytest.mark.parametrize(
    ("rows", "target", "options"),
    [
        (1, Y, {}),
        (200, None, {}),
        (200, 0 * Y, {}),
        (200, Y.where(Y.index % 3 > 0), {}),
        (200, Y / 2, {}),
        (12, Y, {"no_rows": True}),
    ],
    ids=["one row", "no target", "one class", "some targets", "soft targets", "few and private"],
)
def test_an_odd_table_still_reads_well(visit, model, tmp_path, rows, target, options):
    y = None if target is None else target[:rows]
    folder = leafsum.explain(model, X[:rows], y, tmp_path, lang="en", **options).path
    page = opened(visit, folder, "#decisions")
    for typed in ("0", "1", "0.4"):
        page.fill(BOX, typed)
        assert not re.search(r"undefined|NaN|Infinity", page.inner_html("#decisions"))
        assert "null" not in page.inner_text("#decisions")
    assert page.locator(".matrix").count() == (y is not None and rows != 12 and y.max() != 0.5)


@pytest.mark.parametrize(
    ("which", "locale", "scheme"), [("whole", "zh-CN", "dark"), ("private", "en-GB", "light")]
)
def test_it_is_sound_on_a_phone(visit, reports, which, locale, scheme):
    phone = {"viewport": {"width": 390, "height": 800}, "locale": locale, "color_scheme": scheme}
    page = opened(visit, reports[which], "#decisions", **phone)
    audit = Audit(page)
    for part in ("#decisions", "#rows"):
        page.click(f"header nav [href='{part}']")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert audit.violations() == []
