"""A result's figures are SVG files that say the result's numbers, and the manual's examples run."""

import re
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb

import leafsum
import pipelines
from leafsum.errors import InputError
from leafsum.resources import DOCS
from leafsum.text.numbers import num
from reports import HOSTILE, fitted, hostile, people


def words(figure):
    texts = ElementTree.fromstring(figure._repr_svg_()).iterfind(".//{*}text")
    return " | ".join("".join(text.itertext()) for text in texts)


@pytest.fixture(scope="module")
def result():
    X, score = people()
    y = pd.qcut(score, 3, labels=["low", "middle", "high"])
    return leafsum.explain(fitted(xgb.XGBClassifier, X, y.cat.codes), X, y, out=None)


def test_each_figure_names_its_subject_and_shows_its_numbers(result):
    row = result.row(4)
    likeliest = int(np.argmax(row.prediction))
    for figure in (row.waterfall(), row.ledger()):
        assert ["low", "middle", "high"][likeliest] in words(figure)
    assert num(row.prediction[likeliest], 4) in words(row.waterfall())
    assert num(row.margin[1], 4) in words(row.waterfall(1))
    assert "income" in words(result.importance()) and "constant" not in words(result.importance())
    assert "high" in words(result.beeswarm(2)) and "income" in words(result.beeswarm(2))
    assert "Lima" in words(result.dependence("city"))
    assert "Contribution: high" in words(result.dependence("age", 2))
    assert result.dependence("age", 0).svg != result.dependence("age", 2).svg
    assert "middle" in words(result.tree(4))


@pytest.mark.parametrize("labels", [np.arange(200)[::-1] * 7, [f"A-{n}" for n in range(200)]])
def test_a_row_goes_by_its_label_and_not_by_its_position(labels):
    X, score = people()
    X.index = labels
    result = leafsum.explain(fitted(xgb.XGBClassifier, X, score > score.median()), X, out=None)
    row = result.row(labels[1])
    assert repr(row).startswith(f"Row {labels[1]}: margin ")
    for figure in (row.waterfall(), row.ledger()):
        assert str(labels[1]) in words(figure).split(":")[0]
    tied = result.predictions["prediction"][result.ties["first_row"]]
    assert len(tied) and list(np.float32(result.ties["prediction"])) == list(tied)


@pytest.mark.parametrize("no_rows", [False, True])
def test_a_pipelines_figures_are_in_the_users_columns_and_units(no_rows):
    X, y = pipelines.census()
    model = pipelines.fitted(pipelines.COLUMNWISE["scaled"](), X, y)
    result = leafsum.explain(model, X, y, out=None, no_rows=no_rows)
    for figure in [result.importance()] + ([] if no_rows else [result.beeswarm()]):
        assert set(X) <= set(words(figure).split(" | "))
    assert {"State", "Self", "Contribution"} <= set(
        words(result.dependence("workclass")).split(" | ")
    )
    gain = words(result.dependence("capital_gain"))
    assert re.search(r"≥ \d{4}" if no_rows else "8,000", gain) and ("Colour: " in gain) != no_rows


def test_users_names_stay_text_in_a_figure():
    booster, X, y, ids = hostile()
    result = leafsum.explain(booster, X, y, out=None, id=ids, lang="zh")
    row = result.row(0)
    figures = [result.importance(), result.beeswarm(), result.dependence(HOSTILE[0])]
    for figure in [*figures, result.tree(0), row.waterfall(), row.ledger()]:
        tags = {each.tag.split("}")[1] for each in ElementTree.fromstring(figure.svg).iter()}
        assert not tags & {"script", "img"} and "</script>" in words(figure)


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda result: result.tree(18), "from 0 to 17"),
        (lambda result: result.beeswarm(3), "from 0 to 2"),
        (lambda result: result.dependence("Age"), "no feature 'Age'"),
        (lambda result: result.dependence("constant"), "No tree tests"),
        (lambda result: result.tree(0).save("tree.png"), "in .svg"),
    ],
)
def test_a_figure_that_cannot_be_made_says_why(result, draw, message):
    with pytest.raises(InputError, match=message):
        draw(result)


def test_without_shap_the_message_says_how_to_get_it(result, monkeypatch):
    monkeypatch.setitem(sys.modules, "shap", None)
    with pytest.raises(InputError, match="pip install shap"):
        result.to_shap()


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_the_manuals_examples_run_and_shap_draws_the_same_values(tmp_path, monkeypatch, result):
    english, chinese = (
        re.findall(r"(?s)```python\n(.*?)```", (DOCS / f"{each}/manual/python.md").read_text())
        for each in ("en", "zh")
    )
    assert english == chinese
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {}
    exec("\n".join(english), names)
    saved = [ElementTree.parse(file).getroot().tag for file in tmp_path.iterdir()]
    assert saved == ["{http://www.w3.org/2000/svg}svg"] * 5

    shap, ours = names["shap"], names["result"].to_shap()
    theirs = shap.TreeExplainer(names["model"])(names["X"])
    np.testing.assert_allclose(ours.values, theirs.values, atol=1e-5)
    np.testing.assert_allclose(ours.base_values, theirs.base_values, atol=1e-5)
    several = result.to_shap()
    assert several.shape == (200, 4, 3)
    labels = shap.plots.waterfall(several[4, :, 2], show=False).figure.axes[0].get_yticklabels()
    assert f"{result.row(4).values['city']} = city" in [label.get_text() for label in labels]
