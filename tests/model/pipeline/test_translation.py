"""A pipeline's forest, rewritten in the user's columns, routes rows as the pipeline does."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn import preprocessing as pre
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer

from leafsum.model.pipeline.load import load_pipeline
from pipelines import COLUMNWISE, MIXING, census, columns, filled, fitted, function, one_hot, walk

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
X, y = census()
WHOLE = {"scaled", "sparse", "sparse and filled", "logarithm", "quantiles", "power", "frames"}


def real_leaves(pipeline, rows):
    return pipeline[-1].apply(pipeline[:-1].transform(rows))


def load(pipeline, rows):
    model = load_pipeline(pipeline, rows)
    assert (walk(model.forest, model.pipeline.values) == real_leaves(pipeline, rows)).all()
    return model


def typed(forest, rows):
    """Raw rows, as a reader would enter them in the explorer."""
    values = []
    for feature in forest.features:
        cells = rows[feature.name]
        if not feature.categorical:
            values.append(cells)
        elif feature.categories[0].startswith("(-inf"):
            ends = [float(name[1:-1].split(",")[1]) for name in feature.categories]
            values.append(np.where(cells.isna(), np.nan, np.searchsorted(ends, cells, "right")))
        else:
            values.append(cells.astype("str").map({n: i for i, n in enumerate(feature.categories)}))
    return np.array(values, np.float32).T


@pytest.mark.parametrize("name", COLUMNWISE)
def test_one_row_is_enough_for_every_what_if(name):
    pipeline = fitted(COLUMNWISE[name](), X, y)
    model = load(pipeline, X[:1])
    forest = model.forest
    assert model.pipeline.outputs == ()
    assert list(forest.names) == [column for column in X if column in forest.names]

    others = pd.concat([X, census(300, seed=1)[0].eval("hours_per_week = hours_per_week + 0.037")])
    assert (walk(forest, typed(forest, others)) == real_leaves(pipeline, others)).all()
    if name in WHOLE:
        assert forest.names == tuple(X)
        assert set(forest.features[1].categories) == set(X.workclass.dropna())
        for column, digits in (("age", 0), ("capital_gain", 0), ("hours_per_week", 1)):
            thresholds = forest.thresholds(forest.names.index(column)).astype(str).astype(float)
            inside = thresholds[(X[column].min() < thresholds) & (thresholds <= X[column].max())]
            assert len(inside) > 3
            assert (inside == inside.round(digits)).all()


def test_one_hot_bins_are_named_by_their_edges():
    pipeline = fitted(COLUMNWISE["one-hot bins"](), X, y)
    edges = pipeline[0].named_transformers_["num"][-1].bin_edges_[0][1:-1]
    names = load(pipeline, X).forest.features[0].categories
    assert names[:2] == (f"(-inf, {edges[0]:g})", f"[{edges[0]:g}, {edges[1]:g})")


@pytest.mark.parametrize(
    ("name", "outputs", "own"),
    [
        ("pca", ("num__pca0", "num__pca1"), ("workclass", "sex")),
        (
            "neighbours",
            ("num__age", "num__capital_gain", "num__hours_per_week"),
            ("workclass", "sex"),
        ),
        ("products", ("num__age capital_gain", "num__age hours_per_week"), tuple(X)),
    ],
)
def test_mixed_columns_keep_their_output_names(name, outputs, own):
    # Without a missing value in the rows, only a probe shows that neighbours fill one in.
    model = load(fitted(MIXING[name](), X, y), X.dropna())
    assert model.pipeline.outputs[: len(outputs)] == outputs
    assert model.forest.names == own + model.pipeline.outputs


def test_a_mixed_output_does_not_take_the_name_of_a_raw_column():
    rows = X[["age", "capital_gain"]]
    model = load(fitted([pre.Normalizer()], rows, y), rows)
    assert model.forest.names == ("normalizer__age", "normalizer__capital_gain")


def test_an_unknown_category_goes_by_its_own_name():
    rows = X.assign(workclass=X.workclass.replace("State", "Army"))
    model = load(fitted(COLUMNWISE["scaled"](), X, y), rows)
    assert model.forest.features[1].categories[-1] == "Army"


def test_values_that_float32_cannot_tell_apart():
    random = np.random.default_rng(0)
    rows = pd.DataFrame(
        {"near": 1e8 + random.integers(0, 60_000, 600), "same": 1e9 + np.arange(600)}
    )
    labels = (rows.near % 7000 < 3500) ^ (rows.same % 40 < 20)
    pipeline = fitted([pre.StandardScaler()], rows, labels)
    # Just below each value, so on the other side of any threshold there, but the same float32.
    rows = pd.concat([rows, rows - 0.01])
    model = load(pipeline, rows)
    assert model.forest.names == ("near", "standardscaler__same")
    assert np.abs(model.pipeline.values[:, 0] - rows.near).max() <= 12


def test_arrays_without_names():
    steps = ColumnTransformer(
        [("num", filled(pre.StandardScaler()), [0, 4]), ("cat", one_hot(), [1])]
    )
    rows = X.to_numpy()
    forest = load(fitted([steps], rows, y), rows).forest
    assert forest.names == ("f0", "f1", "f4")
    assert "Private" in forest.features[1].categories
    matrix = sparse.csr_array(X[["age", "capital_gain"]].to_numpy(float))
    forest = load(fitted([pre.MaxAbsScaler()], matrix, y), matrix).forest
    assert (forest.names, forest.features[1].apart) == (("f0", "f1"), 0)


def test_a_polars_frame_reaches_the_steps_as_one():
    rows = pl.from_pandas(X)
    steps = [
        function(lambda rows: rows.with_columns(pl.col("age") * 12)),
        columns(filled(), one_hot()),
    ]
    pipeline = fitted(steps, rows, y)
    forest = load(pipeline, rows).forest
    assert forest.names == tuple(X)
    assert forest.thresholds(0).max() < 80
    assert load_pipeline(pipeline, rows.lazy()).forest.names == tuple(X)


def test_free_text_and_dates_are_not_categories():
    rows = X.assign(
        note=X.workclass.fillna("none") + " " + X.sex,
        day=pd.Timestamp("2020-01-01") + pd.to_timedelta(X.capital_gain, "D"),
    )
    year = function(lambda days: days.apply(lambda day: day.dt.year))
    parts = [
        ("words", TfidfVectorizer(), "note"),
        ("year", year, ["day"]),
        ("own", "passthrough", [0]),
    ]
    model = load(fitted([ColumnTransformer(parts)], rows, y), rows)
    assert model.forest.names[0] == "age"
    assert {"words__female", "year__day"} <= set(model.pipeline.outputs)
    texts = rows.note.tolist()
    assert "female" in load(fitted([TfidfVectorizer()], texts, y), texts).forest.names


def test_the_models_own_marker_for_missing():
    rows = X[["age", "hours_per_week"]].fillna(-999)
    model = load(fitted([function(None)], rows, y, missing=-999), rows)
    assert model.forest.features[1].apart == -999
    assert np.isnan(model.pipeline.encoded(slice(None))).sum() == X.hours_per_week.isna().sum()


def test_the_marker_is_not_the_code_of_a_category():
    rows = X[["capital_gain", "workclass"]].astype({"workclass": "category"})
    model = load(fitted([function(None)], rows, y, missing=0), rows)
    blank = np.isnan(model.pipeline.encoded(slice(None))).sum(axis=0)
    assert list(blank) == [(X.capital_gain == 0).sum(), X.workclass.isna().sum()]
