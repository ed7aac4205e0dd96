"""The lessons on calibration, cut-offs and scorecards, against a model trained apart from them."""

import json
import runpy

import numpy as np
import pytest
import xgboost as xgb
from bs4 import BeautifulSoup
from scipy.special import expit
from sklearn.calibration import calibration_curve
from sklearn.metrics import confusion_matrix

from leafsum.figures.bridge import engine
from leafsum.resources import DOCS
from leafsum.text.locale import load_locales
from pages import article, table_rows
from searching import addresses

BOOK = runpy.run_path(str(DOCS / "loan_book.py"))
FEATURES = BOOK["FEATURES"]


@pytest.fixture(scope="module")
def book():
    return BOOK["loan_book"]()


@pytest.fixture(scope="module")
def rows(book):
    return xgb.DMatrix(book[FEATURES][9000:], label=book["default"][9000:])


def trained(book, **changes):
    params = {"objective": "binary:logistic", "max_depth": 3, "eta": 0.15, "nthread": 1}
    data = xgb.DMatrix(book[FEATURES][:6000], label=book["default"][:6000])
    return xgb.train(params | changes, data, 40)


def player(page, name):
    """Runs a page's figure on that page's data, for its words and its download."""
    data = json.loads(page.select_one(f"leafsum-{name}")["data-given"])
    call = engine(load_locales()["en"], [f"figures/{name}"])

    def play(**state):
        still = call("Leafsum.still", name, data, state, 360)
        assert "NaN" not in still["markup"]
        return BeautifulSoup(still["markup"], "html.parser").get_text(" "), still["table"][1:]

    return play


def test_the_loan_book_is_what_the_lessons_say(book):
    assert book["id"].is_unique and book[FEATURES].nunique().max() < 256
    assert book["default"].mean() == pytest.approx(0.1, abs=0.01)
    assert book["true_probability"].mean() == pytest.approx(book["default"].mean(), abs=0.005)
    later = BOOK["loan_book"](3000, seed=1, shift=1)
    assert later["card_use"].mean() > book["card_use"].mean() + 10


def test_the_reliability_curve_is_scikit_learns(site, book, rows):
    page = article(site, "en", "lessons/calibration")
    play = player(page, "reliability")
    for weight, undo in [(20, True), (1, False), (9, True), (9, False)]:
        margin = trained(book, scale_pos_weight=weight).predict(rows, output_margin=True)
        p = expit(margin - undo * np.log(weight))
        observed, predicted = calibration_curve(rows.get_label(), p, n_bins=10, strategy="quantile")
        words, table = play(weight=weight, undo=undo)
        assert np.array(table)[:, 2:] == pytest.approx(np.c_[predicted, observed], abs=1e-5)
        assert f"{p.mean():.1%}" in words
    assert table_rows(page, "weights")[1][:2] == ["Weighted", f"{p.mean():.3f}"]


def test_every_cut_off_has_scikit_learns_confusion_matrix(site, book, rows):
    page = article(site, "en", "lessons/cutoff")
    p, y = trained(book).predict(rows), rows.get_label()
    words, table = player(page, "cutoff")(cut=20, loss=7)
    assert [line[0] for line in table] == list(range(101))
    for cut, *counts, false_rate, true_rate, _, cost, chosen in table:
        kept, lost, missed, caught = confusion_matrix(y, p >= cut / 100).ravel()
        assert counts == [kept, lost, missed, caught] and cost == 7 * missed + lost
        assert (false_rate, true_rate) == (lost / (kept + lost), caught / (missed + caught))
        if chosen:
            assert cut == 20 and f"{caught} would default" in words and f"{cost:,}" in words
    shown = [cell for line in table_rows(page, "matrix") for cell in line[1:3]]
    assert shown == [f"{count:,}" for count in table[50][1:5]]


def test_the_points_are_xgboosts_contributions_on_any_scale(site, book, rows):
    page = article(site, "en", "lessons/scorecard")
    booster, play = trained(book), player(page, "scorecard")
    p, contributions = booster.predict(rows), booster.predict(rows, pred_contribs=True)
    for row, base, odds, pdo in [(21, 0, 0.01, 200), (0, 660, 72, 40), (24, 600, 20, 50)]:
        words, table = play(row=row, base=base, odds=odds, pdo=pdo)
        start, *steps, total = (line[-1] for line in table)
        assert total == pytest.approx(base + pdo * np.log2((1 / p[row] - 1) / odds), abs=1e-3)
        assert steps == pytest.approx(-pdo / np.log(2) * np.sort(contributions[row, :-1]), abs=1e-3)
        assert start + sum(steps) == pytest.approx(total) and f"{p[row]:.1%}" in words
    assert [line[1] for line in table_rows(page, "sums")[:7]] == [f"{n:+.1f}" for n in steps[::-1]]


@pytest.mark.parametrize(
    ("language", "query", "slug"),
    [
        ("en", "are xgboost probabilities calibrated", "calibration"),
        ("en", "correct probabilities after undersampling", "calibration"),
        ("zh", "下采样之后概率怎么还原", "calibration"),
        ("zh", "概率校准怎么做", "calibration"),
        ("en", "how to choose the decision threshold", "cutoff"),
        ("en", "what is the KS statistic", "cutoff"),
        ("zh", "分类阈值怎么选", "cutoff"),
        ("zh", "KS 和 AUC 的区别", "cutoff"),
        ("en", "convert probability to a credit score", "scorecard"),
        ("en", "adverse action reasons", "scorecard"),
        ("zh", "概率怎么转成信用分", "scorecard"),
        ("zh", "拒绝原因怎么给", "scorecard"),
    ],
)
def test_a_readers_question_finds_the_lesson(site, language, query, slug):
    found = addresses(site, language, query)[:3]
    assert any(address.startswith(f"lessons/{slug}.html") for address in found), found
