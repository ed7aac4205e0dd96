"""Each message names the cause, and its remedy, when followed, gives the reading of training."""

import json
import re

import numpy as np
import pandas as pd
import pytest
import xgboost
from scipy import sparse

import leafsum
from leafsum.analysis.fit.examine import SAMPLE_ROWS, examine
from leafsum.analysis.fit.message import refusal
from leafsum.inputs import open_model, open_table, with_headings

TRAINING, HELD_OUT = slice(1000), slice(1000, None)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def train(values, target, objective="reg:squarederror", **options):
    matrix = xgboost.DMatrix(values[TRAINING], np.asarray(target)[TRAINING], **options)
    return xgboost.train({"objective": objective, "max_depth": 3, "nthread": 1}, matrix, 15)


def read(booster, table, private=False, **options):
    """The Fit, and the rows as they were read."""
    get = options.get
    model = open_model(booster, table, "all", get("categories"), get("missing"))
    table, _ = open_table(
        model, table, None, get("target"), None, get("base_margin"), None, get("classes")
    )
    rows = next(table.batches(SAMPLE_ROWS))
    return examine(with_headings(model, table), table, rows, private=private), rows


def stopped(booster, table, **options):
    message = refusal(read(booster, table, **options)[0].misreading)
    assert "--as-is" in message
    return message


def passed(booster, table, **options):
    fit, rows = read(booster, table, **options)
    assert fit.misreading is None
    assert not fit.departures
    return rows


def saved(frame, folder, **options):
    frame[HELD_OUT].to_csv(path := folder / "table.csv", index=False, **options)
    return path


@pytest.mark.parametrize("marker", ["-999", "0", "-1", "9999", "-9999.9", "-1e+30"])
def test_a_marker(rng, tmp_path, marker):
    frame = pd.DataFrame(rng.uniform(1, 9, (1300, 2)).round(2), columns=["a", "b"])
    frame.loc[rng.random(1300) < 0.25, "a"] = np.nan
    booster = train(frame, frame.a.fillna(6) + frame.b)
    path = saved(frame, tmp_path, na_rep=marker)
    value = re.search(r"--missing=(\S+) \(missing=\1 in", stopped(booster, path))[1]
    rows = passed(booster, path, missing=float(value))
    np.testing.assert_array_equal(rows.values, frame[HELD_OUT].astype(np.float32))


def test_a_marker_in_some_columns_only(rng):
    frame = pd.DataFrame({"insulin": rng.uniform(1, 9, 1300), "births": rng.poisson(1, 1300)})
    frame.loc[rng.random(1300) < 0.3, "insulin"] = np.nan
    booster = train(frame, frame.insulin.fillna(7) + 2 * frame.births)
    table = frame[HELD_OUT].fillna(0)
    assert "0 as a missing value in 'insulin', and as a number" in stopped(booster, table)
    passed(booster, table.replace({"insulin": {0: np.nan}}))


def test_sparse_against_dense_either_way(rng):
    dense = np.eye(4, dtype=np.float32)[rng.integers(0, 4, 1300)]
    matrix, target = sparse.csr_matrix(dense), dense @ [1, 5, 2, 9]
    booster = train(matrix, target)
    assert "--missing=0 " in stopped(booster, dense[HELD_OUT])
    passed(booster, dense[HELD_OUT], missing=0)

    booster = train(dense, target)
    assert "X.toarray()" in stopped(booster, matrix[HELD_OUT])
    passed(booster, matrix[HELD_OUT].toarray())


@pytest.mark.parametrize("names", [["g", "x"], None])
def test_codes_counted_from_one(rng, tmp_path, names):
    values = np.c_[rng.choice(4, 1300, p=[0.4, 0.1, 0.3, 0.2]), rng.random(1300)]
    target = np.array([3, -2, 7, 0])[values[:, 0].astype(int)] + values[:, 1]
    booster = train(values, target, feature_names=names, feature_types=["c", "q"])
    frame = pd.DataFrame({"g": values[:, 0].astype(int) + 1, "x": values[:, 1]})
    path = saved(frame, tmp_path)
    levels = re.search(r"save (.+) as levels.json and use --categories", stopped(booster, path))[1]
    rows = passed(booster, path, categories=json.loads(levels))
    np.testing.assert_array_equal(rows.values[:, 0], values[HELD_OUT, 0])

    frame.loc[1000, "g"] = 987
    assert "987" not in repr(read(booster, saved(frame, tmp_path), private=True)[0].misreading)


def test_thousands_separators(rng, tmp_path):
    frame = pd.DataFrame(
        {"gain": rng.lognormal(8, 1, 1300).astype(int), "age": rng.poisson(40, 1300)}
    )
    booster = train(frame, np.log(frame.gain))
    path = saved(frame.map(lambda n: f"{n:,}".replace(",", ".")), tmp_path, sep="\t")
    assert "'gain' seem to have a thousands separator" in stopped(booster, path)
    for table in (pd.read_csv(path, sep="\t", thousands="."), saved(frame, tmp_path, sep="\t")):
        np.testing.assert_array_equal(passed(booster, table).values, frame[HELD_OUT])


def test_columns_in_another_order(rng):
    values = rng.normal([50, 5, 900], [10, 1, 200], (1300, 3))
    booster = train(values, values @ [0.1, 1, 0.005])
    frame = pd.DataFrame(values[HELD_OUT], columns=["age", "rooms", "area"])
    assert "swap 'area' and 'age'" in stopped(booster, frame[["area", "rooms", "age"]])
    moves = "put 'age' where 'rooms' is, 'rooms' where 'area' is, 'area' where 'age' is"
    assert moves in stopped(booster, frame[["rooms", "area", "age"]])
    passed(booster, frame)


@pytest.mark.parametrize(
    ("names", "objective"),
    [
        (["legit", "fraud"], "binary:logistic"),
        ([1, 0], "binary:logitraw"),
        (["low", "mid", "high"], None),
    ],
)
def test_classes_in_another_order(rng, tmp_path, names, objective):
    frame = pd.DataFrame({"a": rng.normal(size=1300)})
    codes = np.digitize(frame.a + rng.normal(0, 0.5, 1300), [-0.3, 0.5][: len(names) - 1])
    parameters = (
        {"objective": objective} if objective else {"objective": "multi:softprob", "num_class": 3}
    )
    matrix = xgboost.DMatrix(frame[TRAINING], codes[TRAINING])
    booster = xgboost.train(parameters | {"max_depth": 2, "verbosity": 0}, matrix, 5)
    path = saved(frame.assign(y=np.array(names)[codes]), tmp_path)
    message = stopped(booster, path, target="y")
    assert f"classes={list(map(str, names))}" in message
    for classes in (re.search(r"--classes=(\S+)", message)[1], list(map(str, names))):
        rows = passed(booster, path, target="y", classes=classes)
        np.testing.assert_array_equal(rows.target[:, 0], codes[HELD_OUT])


def test_a_missing_base_margin_but_not_targets_that_moved(rng):
    frame = pd.DataFrame({"a": rng.normal(size=1300)})
    offset = rng.uniform(3, 6, 1300)
    claims = rng.poisson(np.exp(offset - 3 + frame.a / 2))
    booster = train(frame, claims, "count:poisson", base_margin=offset[TRAINING])
    table = frame.assign(y=claims, log_exposure=offset)[HELD_OUT]
    assert "--base-margin" in stopped(booster, table, target="y")
    passed(booster, table, target="y", base_margin="log_exposure")
    passed(train(frame, claims, "count:poisson"), table.assign(y=table.y * 5), target="y")


@pytest.mark.parametrize("target", ["y", None])
def test_the_column_of_a_missing_base_margin_is_named(rng, target):
    frame = pd.DataFrame({"a": rng.normal(size=1300)})
    offset = rng.uniform(3, 6, 1300)
    claims = rng.poisson(np.exp(offset - 3 + frame.a / 2))
    booster = train(frame, claims, "count:poisson", base_margin=offset[TRAINING])
    table = frame.assign(y=claims, note="x", leak=np.log1p(claims), offset=offset)[HELD_OUT]
    assert "--base-margin=offset " in stopped(booster, table, target=target)
    years = table.drop(columns="offset").assign(exposure=np.exp(table.offset))
    assert "logarithm of 'exposure'" in stopped(booster, years, target=target)
    assert "--base-margin COLUMN" in stopped(booster, table.drop(columns="offset"), target=target)
    passed(train(frame, claims, "count:poisson"), table, target=target)


def census(rng, rows=7000):
    """Whole numbers, two of them mostly zero, and who earns much."""
    frame = pd.DataFrame(
        {
            "age": 17 + rng.gamma(2.5, 9, rows).round(),
            "school": np.clip(rng.normal(10, 2.5, rows).round(), 1, 16),
            "gain": (rng.random(rows) < 0.08) * rng.lognormal(8.6, 0.8, rows).round(),
            "loss": (rng.random(rows) < 0.05) * rng.normal(1900, 350, rows).round(),
            "hours": np.where(rng.random(rows) < 0.5, 40, rng.integers(5, 80, rows)),
        }
    )
    odds = 0.04 * frame.age + 0.35 * frame.school + 0.03 * frame.hours - 8
    odds += np.minimum(frame.gain / 2500, 5) + frame.loss / 1500
    return frame, odds + rng.logistic(size=rows) > 0


def classifier(values, target):
    model = xgboost.XGBClassifier(n_estimators=40, max_depth=4, n_jobs=1)
    return model.fit(values[:6000], target[:6000]).get_booster()


@pytest.mark.parametrize("order", [[4, 3, 2, 1, 0], [0, 2, 4, 3, 1], [0, 2, 3, 1, 4]])
def test_whole_numbers_in_another_order(rng, order):
    frame, target = census(rng)
    booster = classifier(frame.to_numpy(), target)
    assert "in another order" in stopped(booster, frame.iloc[6000:, order])
    passed(booster, frame[6000:])


@pytest.mark.parametrize("unit", [10, 100])
def test_a_mostly_zero_column_in_another_unit_is_named(rng, unit):
    frame, target = census(rng)
    fit, _ = read(classifier(frame, target), frame[6000:].assign(gain=frame.gain * unit))
    assert fit.misreading is None
    assert [each.name for each in fit.departures] == ["gain"]


@pytest.mark.parametrize("named", [False, True])
def test_order_is_doubted_when_most_features_without_names_depart(rng, tmp_path, named):
    frame = pd.DataFrame(rng.normal(size=(1300, 3)), columns=["a", "b", "c"])
    booster = train(frame if named else frame.to_numpy(), frame.sum(axis=1))
    for lang, words in (("en", "the order of the columns"), ("zh", "列的顺序")):
        result = leafsum.explain(booster, frame[HELD_OUT] + 1.5, out=tmp_path / lang, lang=lang)
        assert ("the order of the columns" in str(result)) != named
        assert (words in (result.path / "index.html").read_text("utf-8")) != named
