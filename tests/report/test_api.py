"""`leafsum.explain` gives the numbers of the objects that it is handed."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
import xgboost as xgb
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import leafsum
from leafsum.errors import InputError
from reports import everything, exported, fitted, people, text_of


@pytest.fixture
def explain(tmp_path):
    return lambda *given, **options: leafsum.explain(
        *given, out=tmp_path / "report", lang="en", **options
    )


def assert_predicts(result, wanted):
    got = exported(result.path).filter(like="prediction").to_numpy(np.float32)
    np.testing.assert_array_equal(got.reshape(wanted.shape), wanted)


def test_a_wrapper_brings_its_missing_value_and_best_round_and_a_booster_neither(explain):
    X, score = people()
    X = X[["age", "income"]].fillna(-999).to_numpy()
    model = xgb.XGBRegressor(n_estimators=60, early_stopping_rounds=3, missing=-999, n_jobs=1)
    model.fit(X[:150], score[:150], eval_set=[(X[150:], score[150:])], verbose=False)
    booster = model.get_booster()
    assert model.best_iteration + 1 < booster.num_boosted_rounds()

    result = explain(model, X)
    assert_predicts(result, model.predict(X))
    overview = text_of(result.path / "index.html")
    assert f"the first {model.best_iteration + 1} are used" in overview
    assert "so does the number −999" in overview
    with pytest.raises(InputError, match="missing=-999"):
        explain(booster, X)
    assert_predicts(explain(booster, X, as_is=True), booster.predict(xgb.DMatrix(X)))


def test_a_pipelines_last_step_with_transformed_and_with_raw_rows(explain):
    X, y = people()
    X = X[["age", "income"]].dropna().sample(frac=0.9, random_state=0)
    y = y.loc[X.index]
    pipeline = make_pipeline(StandardScaler(), xgb.XGBRegressor(n_estimators=5)).fit(X, y)
    steps = pipeline[:-1]
    rows = pd.DataFrame(steps.transform(X), columns=steps.get_feature_names_out())
    result = explain(pipeline[-1], rows, y, id=X.index)
    assert_predicts(result, pipeline.predict(X))
    assert exported(result.path)["id"].tolist() == X.index.tolist()
    assert {"age", "income"} < set(exported(result.path, "contributions"))
    assert "Check the units" not in str(result) + text_of(result.path / "index.html")

    result = explain(pipeline[-1], X)
    assert "depart from the training rows in" in str(result) and "'age'" in str(result)
    assert "Check the units" in text_of(result.path / "index.html")


def test_targets_in_another_order_are_not_paired_silently(explain):
    X, y = people()
    model = fitted(xgb.XGBRegressor, X, y)
    with pytest.raises(InputError, match="same index, in different orders"):
        explain(model, X[::-1], y)
    with pytest.raises(InputError, match="use target='age'"):
        explain(model, X, "age")


def test_a_frame_brings_category_and_class_names(explain):
    X, score = people()
    X["city"] = X.city.cat.rename_categories(["上海", "北京", "深圳"])
    y = pd.qcut(score, 3, labels=["low", "middle", "high"])
    model = fitted(xgb.XGBClassifier, X, y.cat.codes)
    result = explain(model, X.assign(other=y), y)
    codes = xgb.DMatrix(X.assign(city=X.city.cat.codes).to_numpy(), feature_types=list("qqcq"))
    assert_predicts(result, model.get_booster().predict(codes, validate_features=False))
    assert "Counting from 0, they are taken to be low, middle, high" in text_of(
        result.path / "index.html"
    )
    assert "深圳".encode() in everything(result.path)


@pytest.mark.parametrize("kind", [pl.from_pandas, scipy.sparse.csr_matrix])
def test_other_kinds_of_table(explain, kind):
    X, score = people()
    X = X[["age", "income"]].fillna(0)
    model = fitted(xgb.XGBRegressor, kind(X), score)
    assert_predicts(explain(model, kind(X), score), model.predict(kind(X)))


def test_columns_are_given_by_name_or_by_value(explain):
    X, score = people()
    model = fitted(xgb.XGBRegressor, X, score)
    extra = pd.DataFrame({"y": score, "who": [f"p{n}" for n in X.index], "start": score / 2})
    result = explain(model, X.join(extra), target="y", id="who", base_margin="start")
    assert_predicts(result, model.predict(X, base_margin=extra.start))
    by_name = exported(result.path)
    explain(model, X, score, id=list(extra.who), base_margin=extra.start)
    pd.testing.assert_frame_equal(exported(result.path), by_name)
    assert "features, target, id and base margin of every explained row" in str(result)


def test_the_result_links_to_the_report(tmp_path, monkeypatch, capsys):
    X, score = people()
    monkeypatch.chdir(tmp_path)
    result = leafsum.explain(fitted(xgb.XGBRegressor, X, score), X, out="a & b #1", lang="zh")
    assert 'href="a%20%26%20b%20%231/index.html"' in result._repr_html_()
    assert [check.rows for check in result.checks] == [len(X)] * 4
    assert capsys.readouterr().out == f"{result}\n"
    assert sorted(path.name for path in result.path.glob("[!.]*")) == ["data", "index.html"]
    assert "模型报告" in text_of(result.path / "index.html")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"missing": "?"}, "must be a number"),
        ({"sample": 0}, "at least 1"),
        ({"sample": 0.5}, "whole number"),
        ({"sample": 3, "no_rows": True}, "give those rows away"),
        ({"format": "xlsx"}, "csv or parquet"),
        ({"rounds": 7}, "from 1 to 6"),
        ({"target": "age", "y": np.zeros(200)}, "either as values"),
        ({"categories": "absent.json"}, "Cannot read the category names"),
    ],
)
def test_bad_options_are_refused(explain, tmp_path, options, message):
    X, score = people()
    with pytest.raises(InputError, match=message):
        explain(fitted(xgb.XGBRegressor, X, score), X, **options)
    assert not list(tmp_path.iterdir())


STATE = """
import json, logging, os, signal, sys, threading, warnings
import leafsum
light = not {"numpy", "xgboost", "mkdocs", "jinja2"} & set(sys.modules)
import numpy as np, xgboost as xgb
logging.basicConfig(level=logging.INFO)
X = np.random.default_rng(0).random((30, 2))
model = xgb.XGBRegressor(n_estimators=2).fit(X, X[:, 0])

def state():
    loggers = [logging.getLogger(name) for name in ("", "leafsum", "mkdocs")]
    return {
        "logging": repr([(each.level, each.handlers, each.propagate) for each in loggers]),
        "cwd": os.getcwd(),
        "environment": dict(os.environ),
        "blocked": [name for name, module in sys.modules.items() if module is None],
        "matplotlib": "matplotlib" in sys.modules,
        "signal": repr(signal.getsignal(signal.SIGTERM)),
        "threads": threading.active_count(),
        "random": np.random.get_state()[1].tolist(),
        "xgboost": xgb.get_config(),
    }

before = state()
for _ in range(2):
    leafsum.explain(model, X, lang="en")
print(json.dumps([light, before, state()]))
"""


def test_the_callers_process_is_left_as_it_was(tmp_path, monkeypatch):
    monkeypatch.delenv("NO_MKDOCS_2_WARNING", raising=False)
    done = subprocess.run([sys.executable, "-c", STATE], cwd=tmp_path, capture_output=True)
    assert done.stderr.decode() == ""
    light, before, after = json.loads(done.stdout.splitlines()[-1])
    assert light
    assert after == before
