"""What the page says without scripts, for each kind of model, and which rows it holds."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline

import leafsum
from leafsum.analysis.directions import way_of
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.metrics import definitions
from leafsum.errors import InputError
from leafsum.report.build import build_report
from leafsum.resources import DOCS
from leafsum.table.objects import read_object
from leafsum.text.locale import load_locales
from models import zoo_cases
from reports import exported, fitted, hostile, people, text_of, unpacked

# One case of each name, from the newest version that has it.
CASES = {case.path.parent.name: case for case in zoo_cases()}
LOCALES = load_locales()


def rendered(model, table, folder, **options):
    build_report(Explanation(model, table, as_is=True, **options), folder, ["ties.csv"])
    return folder / "index.html"


@pytest.mark.parametrize("name", CASES)
def test_every_kind_of_model_gets_its_overview(name, tmp_path):
    case = CASES[name]
    forest = case.model.forest
    y = np.arange(len(case.values))[:, None].repeat(forest.task.targets(forest.outputs), 1) % 2
    table = read_object(case.values, y, forest, base_margin=case.base_margin)
    text = text_of(rendered(case.model, table, tmp_path))
    assert f"Objective {forest.objective}" in text and f"目标函数 {forest.objective}" in text
    assert f"Trees {len(forest.file_trees)}" in text
    assert not re.search(r"\b(nan|inf|None)\b|[{}`]|\*\*", text)
    for key in definitions(forest):
        assert LOCALES["en"].t(f"metrics.{key}").replace("`", "").replace("**", "") in text
    assert ("The measures" in text) != forest.objective.startswith(("rank:", "survival:"))


@pytest.mark.parametrize("rows", [True, False])
@pytest.mark.parametrize("name", ["multi_softmax", "single_leaf", "categorical_partition"])
def test_a_page_without_a_target(name, rows, tmp_path):
    case = CASES[name]
    table = read_object(case.values, None, case.model.forest)
    page = rendered(case.model, table, tmp_path, private=not rows)
    assert "No target was given" in text_of(page)
    assert ("held" in unpacked(page)) == rows


def test_the_overview_states_the_exported_numbers(tmp_path):
    X, score = people()
    model = fitted(xgb.XGBRegressor, X, -score, max_depth=2)
    leafsum.explain(model, X, -score.rename("debt"), tmp_path, lang="en")
    text = text_of(tmp_path / "index.html")

    error = model.predict(X) + score
    assert "The model predicts debt" in text
    assert f"RMSE {np.sqrt((error**2).mean()):.4g}" in text
    mean = exported(tmp_path, "contributions")[X.columns].abs().mean()
    assert f"{mean.idxmax()} moves the score most, with {mean.max() / mean.sum():.0%}" in text
    assert "income↓ higher values lower it" in text and re.search(r"city↑ \w+ ↓ Lima", text)
    sizes = exported(tmp_path, "ties")["size"]
    assert f"{sizes.sum()} of the 200 rows share" in text
    assert f"The largest group is {sizes[0] / 200:.1%} of all rows" in text
    assert unpacked(tmp_path / "index.html")["ties"]["pairs"] == (sizes * (sizes - 1) // 2).sum()


@pytest.mark.parametrize("names", [["no", "yes"], ["low", "middle", "top"]])
def test_accuracy_stands_beside_that_of_the_commonest_answer(names, tmp_path):
    X, score = people()
    y = pd.qcut(score, [0, 0.7, 0.9, 1] if len(names) > 2 else [0, 0.7, 1], labels=names)
    leafsum.explain(fitted(xgb.XGBClassifier, X, y.cat.codes), X, y.rename("sold"), tmp_path)
    text = text_of(tmp_path / "index.html")
    assert "the commonest answer would be right 70.0% of the time" in text
    assert ("the probability of sold being yes" in text) == (len(names) == 2)


def test_a_private_report_counts_no_few_tied_rows(tmp_path):
    values = np.random.default_rng(0).random((60, 3))
    model = xgb.XGBRegressor(n_estimators=30, n_jobs=1).fit(values, values.sum(axis=1))
    assert len(set(model.predict(values))) == 60
    leafsum.explain(model, np.r_[values, values[:2]], out=tmp_path, no_rows=True)
    assert "Fewer than ten rows, if any, share" in text_of(tmp_path / "index.html")
    assert unpacked(tmp_path / "index.html")["ties"] == {"only": "report_ties.few", "largest": []}
    leafsum.explain(model, np.r_[values, values[:12]], out=tmp_path, no_rows=True)
    assert unpacked(tmp_path / "index.html")["ties"]["causes"]["same_leaves"] == [10, 20]


def test_hostile_text_is_never_run_as_a_template_or_a_formula(tmp_path):
    booster, X, y, ids = hostile()
    leafsum.explain(booster, X, y, tmp_path, id=ids)
    html = (tmp_path / "index.html").read_text("utf-8")
    assert "<img src=x" not in html
    assert 'href="javascript:' not in html
    assert "1337" not in re.findall(r"[\d.,]+", text_of(tmp_path / "index.html"))
    assert not exported(tmp_path).id.str.startswith("=").any()


def test_the_top_names_what_is_doubtful(tmp_path):
    X, score = people(400)
    X = X[["age", "income"]]
    model = xgb.XGBRegressor(n_estimators=20, max_depth=3, missing=-999).fit(X.fillna(-999), score)
    options = {"as_is": True, "rounds": 12, "title": "<b>May</b> {review}"}
    leafsum.explain(model.get_booster(), X.fillna(-999), out=tmp_path, **options)
    top = text_of(tmp_path / "index.html").partition("What is predicted")
    assert "<b>May</b> {review}" in top[0]
    assert "fits it far better if -999 stands for a missing value" in top[0]
    assert "the first 12 of 20 rounds" in top[2].partition("How well")[0]

    leafsum.explain(model, X.assign(income=X.income + 25), out=tmp_path)
    top = text_of(tmp_path / "index.html").partition("What is predicted")[0]
    assert "divide them differently in income" in top and "misread" not in top


def test_the_top_says_when_a_step_mixes_columns(tmp_path):
    X, score = people()
    X["rent"] = X.income**0.5
    steps = make_column_transformer((PCA(1), ["income", "rent"]), ("passthrough", ["age"]))
    model = make_pipeline(steps, xgb.XGBRegressor(n_estimators=3)).fit(X, score)
    leafsum.explain(model, X, out=tmp_path, lang="en")
    top = text_of(tmp_path / "index.html").partition("What is predicted")[0]
    assert "mix columns" in top and top.endswith("recompute them: pca__pca0. ")


def test_the_page_links_to_the_course_only_if_it_has_an_address(tmp_path, monkeypatch):
    case = CASES["single_leaf"]
    table = read_object(case.values, None, case.model.forest)
    monkeypatch.setattr("leafsum.report.build.ROOT", tmp_path)
    for written, course in (("", None), (" https://a.org/b/ # c", "https://a.org/b/latest/")):
        (tmp_path / "mkdocs.yml").write_text(f"site_url:{written}\nstrict: true\n")
        given = unpacked(rendered(case.model, table, tmp_path))["given"]
        assert given["course"] == course
    assert all((DOCS / "lessons" / lesson).is_dir() for lesson in given["lessons"].values())


def test_rows_are_held_up_to_a_budget_with_the_extremes_and_those_named(tmp_path, monkeypatch):
    monkeypatch.setattr("leafsum.report.held.OPENABLE_BYTES", 20_000)
    monkeypatch.setattr("leafsum.report.held._PROBED", 1000)
    X, score = people(5000)
    model = fitted(xgb.XGBRegressor, X, score)
    ids = [str(row + 1) for row in X.index]
    result = leafsum.explain(model, X, score, tmp_path, id=ids, include=[1500, "#7"])
    page = tmp_path / "index.html"
    assert 17_000 < len(re.search(r'"held">([^<]*)', page.read_text("utf-8"))[1]) <= 20_000
    held = unpacked(page)["held"]
    rows, predicted = held["gaps"].astype(int).cumsum(), model.predict(X)
    assert {1499, 7, np.abs(predicted - score).argmax()} <= set(rows)
    assert held["ids"] == [ids[row] for row in rows]
    assert np.array_equal(held["prediction"], predicted[rows])
    assert np.array_equal(held["values"].reshape(4, -1)[1], np.float32(X.income[rows]))
    assert f"of {len(rows):,} rows (--include" in str(result)


def test_a_named_row_is_held_though_the_sample_lacks_it_and_an_unknown_one_is_refused(tmp_path):
    X, score = people()
    model = fitted(xgb.XGBRegressor, X, score)
    leafsum.explain(model, X, score, tmp_path, sample=5, include=range(10, 20))
    held = unpacked(tmp_path / "index.html")["held"]
    assert set(range(10, 20)) < set(held["gaps"].astype(int).cumsum())
    assert len(exported(tmp_path)) == 5 and np.isfinite(held["loss"]).all()
    for options, message in (
        ({"include": 200}, "from 0 to 199"),
        ({"include": "5", "id": [f"p{row}" for row in X.index]}, "'5': the table has no such"),
        ({"include": 5, "no_rows": True}, "only one"),
    ):
        with pytest.raises(InputError, match=message):
            leafsum.explain(model, X, out=tmp_path, **options)


def test_a_folder_of_the_first_release_is_replaced(tmp_path):
    listed = Path(__file__).with_name("released-files.txt").read_text()
    for name in listed.splitlines():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("old")
    (tmp_path / ".leafsum").write_text(listed)
    X, score = people()
    leafsum.explain(fitted(xgb.XGBRegressor, X, score), X, out=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".leafsum", "data", "index.html"]
    assert "Overview" in text_of(tmp_path / "index.html")


@pytest.mark.parametrize("seed", range(3))
def test_a_features_direction_is_the_planted_one(seed):
    random = np.random.default_rng(seed)
    x, noise = random.normal(size=(2, 1000))
    rare, blanks = np.where(x > 1.9, x, 0), np.where(x > 1, np.nan, noise)
    for values, pushes, way in (
        (x, x + noise / 5, "rising"),
        (x, -np.sign(x), "falling"),
        (x, x**2, "valley"),
        (x, -abs(x), "peak"),
        (x, np.sin(4 * x), "mixed"),
        (rare, rare, "rising"),
        (blanks, np.isnan(blanks) + noise / 20, "missing_raises"),
        (x[:15], x[:15], "unknown"),
    ):
        assert way_of(values, pushes, categorical=False) == (way, None)
    codes = np.r_[random.integers(0, 3, 100), [3] * 9].astype(float)
    assert way_of(codes, codes, categorical=True) == ("categories", (2, 0))  # 3 is too rare
