"""A baseline table, a baseline model or both, through the calls that users make."""

import json

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from scipy import sparse
from sklearn.pipeline import make_pipeline

import leafsum
import pipelines
from leafsum.baseline import compare
from leafsum.errors import InputError
from leafsum.model.narrow import WIDE
from reports import exported, fitted, people, text_of


@pytest.fixture(scope="module")
def book():
    """Earlier and later rows, a model, and an earlier one that reads other features."""
    X, score = people(900)
    X["income"] += np.repeat([0, 6], [500, 400])
    X["debt"] = np.random.default_rng(1).normal(score).round(2)
    y = (score > score.median()).astype(int)
    new = fitted(xgb.XGBClassifier, X[["age", "income", "city"]], y)
    old = fitted(xgb.XGBClassifier, X[["debt", "city", "age"]], y, n_estimators=4)
    return X[:500], X[500:], new, old, y


def means(model, X):
    names = list(model.feature_names_in_)
    values = model.get_booster().predict(xgb.DMatrix(X[names]), pred_contribs=True)
    return pd.Series(values.mean(axis=0, dtype=float), [*names, "bias"])


@pytest.mark.parametrize("given", ["table", "model", "both"])
def test_the_change_is_xgboosts_and_adds_up(book, given, tmp_path):
    before, after, new, old, _ = book
    data, model = (None if given == "model" else before), (None if given == "table" else old)
    sides = (model or new, after if data is None else data), (new, after)
    options = {"baseline_data": data, "baseline_model": model, "lang": "en"}
    result = leafsum.explain(new, after, out=tmp_path / "report", **options)
    change = exported(result.path, "change")
    assert list(change) == ["output", "feature", "baseline", "current", "change"]
    assert list(change.feature) == ["age", "income", "city", *["debt"] * bool(model), "bias"]
    for column, side in zip(("baseline", "current"), sides, strict=True):
        expected = means(*side).reindex(change.feature, fill_value=0)
        assert np.allclose(change[column], expected, atol=1e-6)
    margins = [m.predict(X[m.feature_names_in_], output_margin=True).mean() for m, X in sides]
    assert change.change.sum() == pytest.approx(margins[1] - margins[0], abs=1e-5)
    unwritten = leafsum.explain(new, after, out=None, **options)
    pd.testing.assert_frame_equal(unwritten.change, change, check_dtype=False)

    recorded = json.loads((result.path / "data/manifest.json").read_text())["baseline"]
    assert (bool(recorded["table"]), bool(recorded["model"])) == (data is not None, bool(model))
    checked = {check["name"]: check["rows"] for check in recorded["checks"]}
    assert len(checked) >= 3 and max(checked.values()) == len(sides[0][1])
    assert recorded["psi"] == [result.psi["prediction"]]
    assert f"PSI of {result.psi['prediction']:.3f}" in repr(result)


@pytest.mark.parametrize("streamed", [False, True])
def test_rows_that_cross_the_cutoff(book, streamed, request, monkeypatch):
    if streamed:  # and the two models' batches are not of one size
        request.getfixturevalue("small_batches")

        def in_other_batches(*given):
            monkeypatch.setattr("leafsum.analysis.rows._BATCH_ROWS", 70)
            return compare(*given)

        monkeypatch.setattr("leafsum.api.compare", in_other_batches)
    _, after, new, old, _ = book
    result = leafsum.explain(new, after, out=None, baseline_model=old, cutoff=0.4)
    moves = result._comparison.change.moves
    was, now = (m.predict_proba(after[m.feature_names_in_])[:, 1] for m in (old, new))
    up, down = (was < 0.4) & (now >= 0.4), (was >= 0.4) & (now < 0.4)
    assert moves.crossed == {"up": up.sum(), "down": down.sum()} and up.any() and down.any()
    rows = moves.moved.sides[1].batch.rows
    distance = np.abs(now - was)
    assert np.allclose(distance[rows[moves.moved.lists["most"]]], np.sort(distance)[::-1][:50])
    assert up[rows[moves.moved.lists["up"]]].all()
    margins = [side.margin[:, 0] for side in moves.moved.sides]
    assert np.allclose(moves.moved.difference.sum(axis=1), margins[1] - margins[0], atol=1e-5)


def test_a_feature_that_one_model_lacks_shifts_as_it_does_for_the_other(book):
    before, after, new, old, _ = book

    def psi(model, rows=before, **more):
        return leafsum.explain(model, after, out=None, baseline_data=rows, **more).psi

    both = psi(new, baseline_model=old)
    assert both["income"] == psi(new)["income"] > 0.1 and both["debt"] == psi(old)["debt"]
    assert "income" not in psi(new, before.drop(columns="income"), baseline_model=old)


def test_categories_go_by_name_and_columns_by_heading(book):
    _, after, new, _, _ = book
    recoded = after.assign(city=after.city.cat.reorder_categories(["Pune", "Lima", "Oslo"]))
    result = leafsum.explain(new, after, out=None, baseline_data=recoded.iloc[::-1, ::-1])
    assert np.allclose(result.change.change, 0, atol=1e-9)
    assert result.psi.to_dict() == dict.fromkeys(["prediction", "age", "income", "city"], 0)


def test_a_pipeline_is_opened_for_each_table():
    (after, y), (before, earlier_y) = pipelines.census(), pipelines.census(500, seed=1)
    before.loc[before.index[:20], "workclass"] = "Retired"  # which the other table lacks

    def piped(X, y):
        steps = pipelines.columns(pipelines.filled(), pipelines.one_hot())
        return make_pipeline(steps, xgb.XGBClassifier(n_estimators=5, n_jobs=1)).fit(X, y)

    new, old = piped(after, y), piped(before, earlier_y)
    current = after.assign(rich=y, key=range(len(y)))
    for model, data in ((None, before.assign(rich=earlier_y)), (old, before), (old, None)):
        given = {"baseline_data": data, "baseline_model": model, "target": "rich", "id": "key"}
        change = leafsum.explain(new, current, out=None, **given).change
        assert list(change.feature) == [*after, "bias"]
        margin = (model or new).predict(after if data is None else before, output_margin=True)
        assert change.baseline.sum() == pytest.approx(margin.mean(), abs=1e-5)


def test_base_margins_are_part_of_the_bias(book):
    before, after, new, *_ = book
    given = {"baseline_data": before.assign(start=-1.0), "base_margin": "start"}
    change = leafsum.explain(new, after.assign(start=0.5), out=None, **given).change
    assert change.change.iloc[-1] == pytest.approx(1.5, abs=1e-6)
    with pytest.raises(InputError, match="Only one of the two tables has a base margin"):
        leafsum.explain(new, after, out=None, baseline_data=before, base_margin=after.debt)


def test_very_wide_models_that_test_different_features():
    X = sparse.random_array((300, WIDE + 50), density=0.3, format="csr", dtype="f", rng=0)
    old, new = (
        xgb.XGBRegressor(n_estimators=2, max_depth=2, n_jobs=1).fit(X, X[:, [at]].toarray())
        for at in (7, WIDE + 9)
    )
    result = leafsum.explain(new, X[:200], out=None, baseline_model=old, baseline_data=X[200:])
    change = result.change.set_index("feature")
    for column, model, rows in (("baseline", old, X[200:]), ("current", new, X[:200])):
        expected = model.get_booster().predict(xgb.DMatrix(rows), pred_contribs=True).mean(axis=0)
        assert np.allclose(change[column], expected, atol=1e-6)
    assert {"f7", f"f{WIDE + 9}"} <= set(result.psi.index)


def test_several_classes(book):
    before, after, *_ = book
    classes = pd.qcut(before.debt, 3, labels=False)
    model = fitted(xgb.XGBClassifier, before, classes)
    result = leafsum.explain(model, after, out=None, baseline_data=before)
    was, now = (model.predict(X, output_margin=True).mean(axis=0) for X in (before, after))
    assert np.allclose(result.change.groupby("output").change.sum(), now - was, atol=1e-5)
    assert list(result.psi.index[:3]) == ["prediction_0", "prediction_1", "prediction_2"]


def test_an_earlier_model_whose_column_is_gone_is_still_compared(book):
    before, after, new, old, _ = book
    given = {"baseline_data": before, "baseline_model": old}
    result = leafsum.explain(new, after.drop(columns="debt"), out=None, **given)
    assert "cannot read the current table" in repr(result) and "debt" in repr(result)
    assert np.isclose(result.change.baseline.sum(), means(old, before).sum())


def test_few_private_rows_are_not_called_stable(book, tmp_path):
    before, after, new, *_ = book
    given = {"baseline_data": before[:15], "no_rows": True, "lang": "en"}
    result = leafsum.explain(new, after[:15], out=tmp_path / "report", **given)
    assert "too few rows to tell" in text_of(result.path / "index.html")


def test_messages_name_the_baseline(book):
    before, after, new, old, y = book
    amounts = fitted(xgb.XGBRegressor, before, y[:500])
    for X, options, message in (
        (after, {"baseline_data": before.drop(columns="age")}, "--baseline-data.*age"),
        (after, {"baseline_data": "nowhere.csv"}, "--baseline-data.*nowhere.csv"),
        (after, {"baseline_model": "nowhere.json"}, "--baseline-model.*nowhere.json"),
        (after.drop(columns="debt"), {"baseline_model": old}, "--baseline-model.*debt"),
        (after, {"baseline_model": amounts}, "different units"),
        (after, {"baseline_data": after[3:], "no_rows": True}, "give those rows away"),
        (after, {"baseline_data": before[:9], "no_rows": True}, "--baseline-data.*fewer than 10"),
    ):
        with pytest.raises(InputError, match=f"(?s){message}"):
            leafsum.explain(new, X, out=None, **options)
    with pytest.raises(InputError, match="baseline_data="):
        _ = leafsum.explain(new, after, out=None).change


def test_a_misread_baseline_is_refused_unless_taken_as_it_is():
    random = np.random.default_rng(0)
    X = random.normal([0, 50, 1000], [1, 10, 100], (2000, 3))
    model = xgb.XGBRegressor(n_estimators=20, n_jobs=1).fit(X, X @ [1, 0.1, 0.01])
    with pytest.raises(InputError, match="--baseline-data"):
        leafsum.explain(model, X, out=None, baseline_data=X[:, ::-1])
    result = leafsum.explain(model, X, out=None, baseline_data=X[:, ::-1], as_is=True)
    assert "baseline was taken as it is" in repr(result)


def test_the_command_reads_files_and_never_overwrites_them(book, tmp_path, leafsum):
    before, after, new, old, y = book
    before.to_parquet(tmp_path / "may.parquet")  # as yet without outcomes
    after.assign(bad=y).to_csv(tmp_path / "june.csv", index=False)
    new.save_model(tmp_path / "new.json")
    old.save_model(tmp_path / "old.ubj")
    command = ["explain", "new.json", "june.csv", "--target", "bad", "--lang", "en"]
    given = ["--baseline-data", "may.parquet", "--baseline-model", "old.ubj"]
    done = leafsum(*command, *given, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    change = exported(tmp_path / "report", "change")
    assert np.isclose(change.baseline.sum(), means(old, before).sum())
    saved = (kept := tmp_path / "report/data/model.json").read_bytes()
    done = leafsum(*command, "--baseline-model", kept, cwd=tmp_path)
    assert done.returncode == 1 and "model.json" in done.stderr and kept.read_bytes() == saved


def test_the_two_tables_may_differ_in_encoding(book, tmp_path):
    before, after, new, _, _ = book
    may, june = tmp_path / "may.csv", tmp_path / "june.csv"
    before.assign(note="北京").to_csv(may, index=False, encoding="gbk")
    after.to_csv(june, index=False)
    with pytest.raises(InputError, match=r"may\.csv is not UTF-8 text.*--baseline-encoding gbk"):
        leafsum.explain(new, june, out=None, baseline_data=may)
    result = leafsum.explain(new, june, out=None, baseline_data=may, baseline_encoding="gbk")
    wanted = leafsum.explain(new, after, out=None, baseline_data=before)
    pd.testing.assert_frame_equal(result.change, wanted.change)
