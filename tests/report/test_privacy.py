"""Under no_rows, a value that fewer than ten rows hold is nowhere in the report's folder."""

import json

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb

import leafsum
from leafsum.analysis.explanation import Explanation
from leafsum.model.load import load_model
from leafsum.table.objects import read_object
from reports import everything, unpacked

ROWS = 400


def planted(seed):
    """A model, rows with a few rare values each, and those values as bytes might spell them."""
    random = np.random.default_rng(seed)

    def few():
        return random.choice(ROWS, random.integers(1, 10), replace=False)

    code, amount = random.integers(100_000, 999_999, 2).tolist()
    X = pd.DataFrame(
        {
            "amount": random.integers(0, 5, ROWS).astype(float),
            "city": random.choice(["Lima", "Oslo", "Pune"], ROWS).astype(object),
            "code": random.integers(0, 4, ROWS),
        }
    )
    X.loc[few(), "city"] = "Secretville"  # in training too, so that the model records it
    X["city"] = X.city.astype("category")
    score = X.amount + 3 * X.city.cat.codes + 2 * (X.code == 1)
    y = pd.Series(np.where(score > score.median(), "high", "low"), dtype=object)
    y[few()] = "secretclass"
    y = y.astype("category")
    # A model trained on arrays has no names for its categories, and takes the frame's.
    as_array = X.assign(city=X.city.cat.codes).to_numpy(float)
    types = {"feature_types": ["q", "c", "c"], "feature_names": list(X)}
    matrix = xgb.DMatrix(as_array, y.cat.codes, **types)
    if seed % 2:
        matrix = xgb.DMatrix(X.astype({"code": "category"}), y.cat.codes)
    parameters = {"objective": "multi:softprob", "num_class": 3, "max_depth": 2, "nthread": 1}
    booster = xgb.train(parameters, matrix, 3)
    X.loc[few(), "amount"] = amount
    if not seed % 2:
        X.loc[few(), "code"] = code
    spellings = [text.encode() for n in (code, amount) for text in (str(n), f"{n:,}")]
    spellings += [np.float32(code).tobytes(), np.float32(amount).tobytes()]
    as_numbers = ",".join(map(str, b"Secretville")).encode()
    return booster, X, y, [b"Secretville", as_numbers, b"secretclass", b"secretid", *spellings]


@pytest.mark.parametrize("seed", range(4))
def test_planted_values_are_nowhere(seed, tmp_path):
    booster, X, y, secrets = planted(seed)
    ids = [f"secretid{row}" for row in range(ROWS)]
    options = {"id": ids, "lang": "en", "as_is": True}
    result = leafsum.explain(booster, X, y, tmp_path / "private", no_rows=True, **options)
    written = everything(result.path) + repr(result).encode()
    assert [secret for secret in secrets if secret in written] == []
    assert b"Oslo" in written
    saved = xgb.Booster(model_file=result.path / "data/model.json")
    assert json.loads(saved.save_raw("json"))["learner"]["feature_names"] == list(X)
    if seed == 0:  # the search itself works
        written = everything(leafsum.explain(booster, X, y, tmp_path / "open", **options).path)
        assert sum(secret in written for secret in secrets) >= 5


@pytest.mark.parametrize("seed", range(10))
def test_no_count_is_of_fewer_than_ten_rows_even_by_subtraction(seed):
    random = np.random.default_rng(seed)
    values = random.lognormal(size=(ROWS, 3)).astype(np.float32)
    target = values[:, 0] ** 2
    model = load_model(xgb.train({"nthread": 1}, xgb.DMatrix(values, target), 5))
    target[9:] = np.nan
    table = read_object(values, target, model.forest)
    exact, private = (Explanation(model, table, private=on).summary for on in (False, True))
    assert ((exact.node_rows > 0) & (exact.node_rows < 10)).any()
    assert np.array_equal(private.node_rows, exact.node_rows - exact.node_rows % 10)
    (histogram,) = private.histograms
    assert not (histogram.counts % 10).any() and histogram.counts[[0, -1]].all()
    assert histogram.edges[-1] < exact.openable.prediction.max()
    assert exact.metrics and private.metrics is None


@pytest.mark.parametrize("seed", range(4))
def test_values_planted_in_a_baseline_are_nowhere(seed, tmp_path):
    booster, X, y, secrets = planted(seed)
    earlier, rows, _, more = planted(seed + 10)
    if seed % 2:  # rare in the baseline, and absent now
        X, y = X[X.city != "Secretville"], y[X.city != "Secretville"]
    options = {"lang": "en", "as_is": True, "baseline_data": rows}
    options["baseline_model"] = earlier if seed < 2 else None
    ids = [f"secretid{row}" for row in range(len(X))]
    result = leafsum.explain(booster, X, y, tmp_path / "private", id=ids, no_rows=True, **options)
    written = everything(result.path) + repr(result).encode()
    assert [secret for secret in secrets + more if secret in written] == []
    assert b"feature,baseline,current" in written.replace(b'"', b"")
    if seed == 3:  # the search itself works
        path = leafsum.explain(booster, X, y, tmp_path / "open", **options).path
        assert "Secretville" in str(unpacked(path / "index.html")["change"])


@pytest.mark.parametrize("seed", range(3))
def test_no_baseline_value_is_an_edge_and_no_count_is_small(seed, tmp_path):
    random = np.random.default_rng(seed)
    before, now = random.lognormal(size=(2, 401, 3)).astype(np.float32)  # each decile is a row's
    booster = xgb.train({"nthread": 1}, xgb.DMatrix(now, now[:, 0] > 1), 5)
    options = {"baseline_data": before, "baseline_model": booster[:2], "lang": "en"}
    for private in (False, True):
        path = leafsum.explain(booster, now, out=tmp_path / "out", no_rows=private, **options).path
        written = everything(path)
        assert any(repr(value).encode() in written for value in before.ravel().tolist()) != private
    change = unpacked(path / "index.html")["change"]
    shifts = [each["shift"] for each in change["features"]]
    assert not any((np.array(each["counts"]) % 10).any() for each in shifts + change["scores"])
    assert change["moves"]["moved"] is None and not any(each["means"] for each in shifts)
