"""`leafsum.explain(out=None)` gives XGBoost's numbers as frames, and does no more than asked."""

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb

import leafsum
from leafsum.analysis.shap.contributions import Contributions
from leafsum.errors import CheckError, InputError
from reports import exported, fitted, people


@pytest.fixture(scope="module")
def credit():
    X, score = people()
    X.index = [f"p{number}" for number in range(len(X))][::-1]
    y = pd.Series((score > score.median()).to_numpy(int), X.index)
    return fitted(xgb.XGBClassifier, X, y), X, y


def test_frames_have_the_users_index_and_xgboosts_numbers(credit, tmp_path, monkeypatch, capsys):
    model, X, y = credit
    monkeypatch.chdir(tmp_path)
    result = leafsum.explain(model, X, y, out=None)
    booster, matrix = model.get_booster(), xgb.DMatrix(X)
    for frame in (result.predictions, result.leaves, result.contributions):
        assert frame.index.equals(X.index)
    assert list(result.predictions) == ["margin", "prediction"]
    assert np.array_equal(result.predictions.prediction, model.predict_proba(X)[:, 1])
    assert np.array_equal(result.leaves, booster.predict(matrix, pred_leaf=True))
    assert list(result.contributions) == [*X, "bias"]
    assert np.array_equal(result.contributions, booster.predict(matrix, pred_contribs=True))
    wanted = booster.predict(matrix, pred_interactions=True)
    np.testing.assert_allclose(result.interactions(), wanted, atol=1e-5, strict=True)
    assert result.metrics["accuracy"] == model.score(X, y)
    assert result.ties["size"].iloc[0] == result.predictions.prediction.value_counts().iloc[0]
    assert [check.name for check in result.checks][-2:] == ["contributions", "interactions"]
    assert result.path is None and not list(tmp_path.iterdir()) and not capsys.readouterr().out


def test_with_a_folder_the_same_result_comes_back_and_equals_the_exports(credit, tmp_path):
    model, X, y = credit
    written = leafsum.explain(model, X, y, tmp_path / "report", lang="en", id=X.index, sample=90)
    result = leafsum.explain(model, X, y, None, id=X.index, sample=90)
    assert result.predictions.id.tolist() == result.predictions.index.tolist()
    for name in ("predictions", "leaves", "contributions", "ties"):
        frame = getattr(result, name)
        pd.testing.assert_frame_equal(getattr(written, name), frame)
        file = exported(written.path, name)
        if name == "ties":  # a file knows positions, and a frame labels
            file["first_row"] = X.index[file["first_row"]]
        file = file.drop(
            columns=["row", "id", "output"] if name == "contributions" else "row", errors="ignore"
        )
        pd.testing.assert_frame_equal(file.astype(frame.dtypes), frame.reset_index(drop=True))


def test_each_output_has_its_own_contributions():
    X, score = people()
    model = fitted(xgb.XGBClassifier, X, pd.qcut(score, 3, labels=False))
    result = leafsum.explain(model, X, out=None)
    wanted = model.get_booster().predict(xgb.DMatrix(X), pred_contribs=True)
    assert list(result.contributions[2]) == [*X, "bias"]
    assert np.array_equal(result.contributions[2], wanted[:, 2])
    assert np.array_equal(result.row(5).contributions[1], wanted[5, 1])
    assert result.row(5).prediction == model.predict_proba(X)[5].tolist()
    assert result.interactions().shape == (len(X), 3, 5, 5)
    assert result.metrics == {}


def test_no_ties_is_an_empty_frame_with_its_columns(credit):
    model, X, _ = credit
    ties = leafsum.explain(model, X[:1], out=None).ties
    assert ties.empty and list(ties) == ["size", "cause", "rule", "prediction", "first_row"]


def test_a_row_is_found_by_id_before_index_label(credit):
    model, X, _ = credit
    row = leafsum.explain(model, X, out=None).row("p7")
    assert row.values["city"] == X.city["p7"] and row.values["income"] == np.float32(X.income["p7"])
    assert row.prediction == model.predict_proba(X.loc[["p7"]])[0, 1]
    assert row.contributions.sum() == pytest.approx(row.margin, abs=1e-5)
    numbered = leafsum.explain(model, X.reset_index(drop=True), id=range(1, 201), out=None)
    assert (numbered.row(150).label, numbered.row(0).label) == (149, 0)
    with pytest.raises(InputError, match="No explained row has the id or index label 'p999'"):
        numbered.row("p999")
    some = leafsum.explain(model, X.reset_index(drop=True), id=range(1, 201), out=None, sample=50)
    absent = next(key for key in some.predictions.index if str(key) not in set(some.predictions.id))
    with pytest.raises(InputError, match="The sample may leave it out"):
        some.row(absent)
    with pytest.raises(InputError, match="2 rows go by 'p7'"):
        leafsum.explain(model, X.loc[["p7", "p7"]], out=None).row("p7")


def test_work_waits_until_it_is_asked_for_and_is_then_checked(credit, monkeypatch):
    model, X, y = credit
    calls, original = [], Contributions.__call__

    def wrong(*arguments):
        calls.append(1)
        return original(*arguments) + 0.01

    monkeypatch.setattr(Contributions, "__call__", wrong)
    result = leafsum.explain(model, X, y, out=None)
    assert len(result.predictions) == len(result.leaves) and result.metrics and len(result.ties)
    assert "when you first ask" in repr(result) and not calls
    with pytest.raises(CheckError, match="contributions"):
        _ = result.contributions


def test_later_edits_of_the_callers_data_or_of_a_frame_change_nothing():
    values = np.random.default_rng(0).normal(size=(50, 3)).astype(np.float32)
    model = xgb.XGBRegressor(n_estimators=3).fit(values, values[:, 0])
    wanted = model.predict(values)
    result = leafsum.explain(model, values, out=None)
    values[:] = 0
    model.fit(values, values[:, 0])
    assert np.array_equal(result.predictions.prediction, wanted)
    result.contributions.iloc[:] = 0
    np.testing.assert_allclose(result.interactions().sum(axis=(1, 2)), wanted, atol=1e-5)


def test_too_many_interactions_are_refused_with_a_sample_that_fits(credit, monkeypatch):
    model, X, _ = credit
    monkeypatch.setattr("leafsum.analysis.explanation._MOST_INTERACTIONS", 25 * 120)
    with pytest.raises(InputError, match="sample=120"):
        leafsum.explain(model, X, out=None).interactions()
    assert len(leafsum.explain(model, X, out=None, sample=120).interactions()) == 120
