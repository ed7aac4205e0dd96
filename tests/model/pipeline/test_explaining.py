"""`leafsum.explain` on a Pipeline or a wrapper, held to the object's own numbers."""

import re
import textwrap

import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn import model_selection as search
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import VotingClassifier
from sklearn.feature_selection import RFE
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputRegressor
from sklearn.pipeline import make_pipeline
from xgboost import XGBClassifier, XGBRegressor

import leafsum
from leafsum.errors import CheckError, InputError
from pipelines import COLUMNWISE, MIXING, census, columns, filled, fitted, function, one_hot

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
X, y = census()
SMALL = {"n_estimators": 4, "max_depth": 3, "n_jobs": 1}
NUMERIC = X[["age", "capital_gain"]]


def ending_in(model):
    return make_pipeline(columns(filled(), one_hot()), model)


def by_source(pipeline, array, features):
    """XGBoost's columns along the last axis, added up by the name of their source."""
    names = [name.partition("__")[2] for name in pipeline[:-1].get_feature_names_out()]
    owns = [[feature in name for name in names] + [False] for feature in features]
    return array @ np.array([*owns, [False] * len(names) + [True]]).T


@pytest.mark.parametrize("name", ["scaled", "sparse and filled", "indicators", "one-hot bins"])
def test_the_numbers_are_the_pipelines_own(name):
    pipeline = fitted(COLUMNWISE[name](), X, y)
    result = leafsum.explain(pipeline, X[X.columns[::-1]].assign(label=y), target="label", out=None)
    booster, matrix = pipeline[-1].get_booster(), xgboost.DMatrix(pipeline[:-1].transform(X))

    assert result.predictions.index.equals(X.index)
    assert (result.predictions.prediction == pipeline.predict_proba(X)[:, 1]).all()
    assert (result.leaves.to_numpy() == booster.predict(matrix, pred_leaf=True)).all()
    assert list(result.contributions) == [*X, "bias"]
    summed = by_source(pipeline, booster.predict(matrix, pred_contribs=True), X)
    assert result.contributions.to_numpy() == pytest.approx(summed, abs=1e-5)
    pairs = by_source(pipeline, booster.predict(matrix, pred_interactions=True), X)
    pairs = by_source(pipeline, pairs.swapaxes(1, 2), X)
    assert result.interactions() == pytest.approx(pairs, abs=1e-5)
    assert {check.name: check.rows for check in result.checks}["pipeline"] == len(X)


def admitted(rule, rows):
    """The rows that a rule of ties.csv admits, by pandas' reading of it."""
    rule = re.sub(r"\{(.*?)\}", lambda found: repr(found[1].split(", ")), rule)
    rule = rule.replace(" is not missing", ".notna()").replace(" is missing", ".isna()")
    return rows.query(rule.replace(" = ", " == "))


@pytest.mark.parametrize("name", ["sparse", "sparse and filled", "indicators", "decreasing"])
def test_a_rule_picks_its_rows_from_the_raw_table(name):
    pipeline = fitted(COLUMNWISE[name](), X, y, trees=3)
    ties = leafsum.explain(pipeline, X, out=None).ties
    scores = pd.Series(pipeline.predict_proba(X)[:, 1], X.index)
    assert len(ties) > 10
    for _, tie in ties[ties.cause == "same_leaves"].head(25).iterrows():
        assert admitted(tie.rule, X).index.equals(X.index[scores == tie.prediction]), tie.rule


def test_a_search_a_threshold_and_nested_pipelines():
    nested = make_pipeline(function(None), ending_in(XGBClassifier(**SMALL)))
    grid = search.GridSearchCV(nested, {"pipeline__xgbclassifier__max_depth": [2]}, cv=2)
    models = [
        search.FixedThresholdClassifier(FrozenEstimator(grid.fit(X, y)), threshold=0.3).fit(X, y),
        search.TunedThresholdClassifierCV(grid, cv="prefit", refit=False).fit(X, y),
        ending_in(RFE(XGBClassifier(**SMALL), n_features_to_select=4, step=9)).fit(X, y),
    ]
    for model in models:
        result = leafsum.explain(model, X, y, out=None)
        assert (result.predictions.prediction == model.predict_proba(X)[:, 1]).all()
        assert set(result.contributions) <= {*X, "bias"}
    assert "class 1 from 0.3 upwards" in str(leafsum.explain(models[0], X, out=None))


@pytest.mark.parametrize(
    ("model", "target"),
    [
        (XGBClassifier(**SMALL), X.age // 30),
        (XGBClassifier(**SMALL, objective="multi:softmax"), X.age // 30),
        (XGBClassifier(**SMALL), np.c_[y, X.age > 40]),
        (XGBRegressor(**SMALL, objective="count:poisson"), X.age),
    ],
)
def test_other_tasks(model, target):
    result = leafsum.explain(make_pipeline(filled(), model).fit(NUMERIC, target), NUMERIC, out=None)
    assert "pipeline" in [check.name for check in result.checks]


@pytest.mark.parametrize(
    ("model", "target"),
    [
        (CalibratedClassifierCV(ending_in(XGBClassifier(**SMALL)), cv=2), y),
        (ending_in(CalibratedClassifierCV(XGBClassifier(**SMALL), cv=2, ensemble=False)), y),
        (
            ending_in(
                TransformedTargetRegressor(XGBRegressor(**SMALL), func=np.log, inverse_func=np.exp)
            ),
            X.age,
        ),
        (MultiOutputRegressor(ending_in(XGBRegressor(**SMALL))), NUMERIC),
        (ending_in(OneVsRestClassifier(XGBClassifier(**SMALL))), X.age // 30),
        (ending_in(VotingClassifier([("trees", XGBClassifier(**SMALL))])), y),
        (
            search.GridSearchCV(ending_in(XGBClassifier(**SMALL)), {}, cv=2, refit=False),
            y,
        ),
    ],
)
def test_a_refusal_gives_code_that_works(model, target):
    model.fit(X, target)
    with pytest.raises(InputError) as refused:
        leafsum.explain(model, X, target, out=None)
    code = textwrap.dedent(str(refused.value).partition("\n")[2])
    scope = {"leafsum": leafsum, "model": model, "X": X, "y": target}
    exec(code.replace("leafsum.explain", "result = leafsum.explain")[:-1] + ", out=None)", scope)
    assert list(scope["result"].contributions) == [*X, "bias"]
    assert scope["result"].metrics


def test_what_cannot_be_explained_is_named(tmp_path):
    pipeline = ending_in(XGBClassifier(**SMALL)).fit(X, y)
    linear = make_pipeline(filled(), LogisticRegression()).fit(NUMERIC, y)
    for model, rows, options, message in [
        (ending_in(XGBClassifier()), X, {}, "XGBClassifier is not fitted"),
        (linear, NUMERIC, {}, r"LogisticRegression, at model\[-1\], is not an XGBoost model"),
        (pipeline, X.drop(columns="sex"), {}, "cannot take these rows.*sex"),
        (pipeline, pipeline[:-1].transform(X), {}, "untransformed"),
        (pipeline, X[:0], {}, "no rows"),
        (pipeline, tmp_path / "rows.csv", {}, "give the frame"),
        (pipeline, X, {"missing": 0}, "Leave out missing"),
        (pipeline, X, {"y": y.sort_index()}, "different orders"),
    ]:
        with pytest.raises(InputError, match=message):
            leafsum.explain(model, rows, out=None, **options)


def test_a_step_that_looks_at_other_rows_fails_the_check():
    rows, labels = census(2500)
    rows = rows[["age", "capital_gain"]]
    pipeline = fitted([function(lambda rows: rows - rows.mean())], rows, labels)
    with pytest.raises(CheckError, match="other rows"):
        _ = leafsum.explain(pipeline, rows, out=None).predictions


def test_the_report_names_the_mixed_columns(tmp_path, capsys):
    leafsum.explain(fitted(MIXING["pca"](), X, y, trees=3), X, y, out=tmp_path / "report")
    assert re.search("output columns.*num__pca0", capsys.readouterr().out)
    assert "num__pca0" in (tmp_path / "report/data/manifest.json").read_text()


def test_no_rows_keeps_rare_values_out(tmp_path):
    rows = X.copy()
    rows.iloc[0, :2] = 3, "Lighthouse"  # the least age becomes 0, so it is routed apart
    pipeline = fitted(COLUMNWISE["sparse and filled"](), rows, y, trees=3)
    assert "age != 3" in " ".join(leafsum.explain(pipeline, rows, out=None).ties.rule)
    leafsum.explain(pipeline, rows, out=tmp_path / "report", no_rows=True, lang="en")
    for file in (tmp_path / "report").rglob("*.*"):
        assert not re.search(rb"Lighthouse|age != 3\b", file.read_bytes()), file
