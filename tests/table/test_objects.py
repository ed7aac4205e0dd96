import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse
import xgboost as xgb

from leafsum.errors import InputError
from leafsum.model.forest import Feature
from leafsum.model.load import load_model
from leafsum.table import convert, frames, matrices
from leafsum.table.objects import frame_categories, read_object
from leafsum.table.options import TableOptions

VALUES = [[1, None], [0, 4]]


@pytest.mark.parametrize(
    "X",
    [
        VALUES,
        np.array(VALUES, np.float16),
        np.array([[1, pd.NA], ["0", 4.0]], object),
        np.ma.masked_equal([[1, 9], [0, 4]], 9),
        pd.DataFrame({"b": pd.array([None, 4], "Int64"), "other": [{}, {}], "A": [True, False]}),
        pd.DataFrame({"a": ["1", "0"], "b": [None, 4]}, dtype=object),
        pd.DataFrame({"a": [1, 0], "b": [None, 4]}).astype("float32[pyarrow]"),
        pd.DataFrame({"a": [1, 0], "b": [None, 4]}).astype("Sparse[float]"),
        pl.DataFrame({"b": [None, 4], "a": ["1", "0"]}),
        scipy.sparse.csr_matrix(([1, 0, 4], ([0, 1, 1], [0, 0, 1]))),
        scipy.sparse.coo_array(([1, 0, 4], ([0, 1, 1], [0, 0, 1]))),
    ],
)
def test_every_kind_of_object(gather, forest_of, X):
    assert gather(read_object(X, None, forest_of("a", "b"))).values == VALUES


@pytest.mark.parametrize("missing", [np.nan, 0])
@pytest.mark.parametrize("kind", ["pandas", "polars", "numpy", "sparse"])
def test_batches_predict_as_the_object_does(kind, missing):
    random = np.random.default_rng(0)
    numbers = np.where(random.random((200, 3)) < 0.2, np.nan, random.integers(0, 4, (200, 3)))
    codes = np.nan_to_num(numbers[:, 2], nan=-1).astype(int)
    names = ["z", "NA", "b", "a"]
    frame = pd.DataFrame(numbers[:, :2], columns=["p", "q"])
    frame["c"] = pd.Categorical.from_codes(codes, names)
    X = {
        "pandas": frame,
        "polars": pl.from_pandas(frame).cast({"c": pl.String}).cast({"c": pl.Enum(names)}),
        "numpy": numbers,
        "sparse": scipy.sparse.csr_matrix(np.nan_to_num(numbers)),
    }[kind]
    data = xgb.DMatrix(X, random.random(200), missing=missing, enable_categorical=True)
    booster = xgb.train({"nthread": 1}, data, 5)
    table = read_object(X, None, load_model(booster).forest, TableOptions(missing=missing))
    (batch,) = table.batches(1000)
    ours = xgb.DMatrix(batch.values, feature_types=booster.feature_types)
    np.testing.assert_array_equal(
        booster.predict(ours, validate_features=False), booster.predict(data)
    )


def test_a_frame_is_recoded_by_name_and_a_matrix_holds_codes(gather, forest_of):
    frame = pd.DataFrame({"c": pd.Categorical([7, None, 0], [0, 7, 99])})
    known = forest_of(Feature("c", True, ("7", "0")))
    assert gather(read_object(frame, None, known)).values == [[0], [None], [1]]
    nameless = forest_of(Feature("c", True))
    assert gather(read_object(frame, None, nameless)).values == [[1], [None], [0]]
    assert gather(read_object(np.array([[0], [1]]), None, known)).values == [[0], [1]]
    with pytest.raises(InputError, match=r"row 1 .*2 is not one of this feature's category codes"):
        read_object(np.array([[0], [2]]), None, known)


def test_frame_categories():
    frame = pd.DataFrame({"n": [1], "c": pd.Categorical(["乙"], ["甲", "乙"]), 3: ["text"]})
    assert frame_categories(frame) == {"c": ["甲", "乙"]}
    enum = pl.DataFrame({"c": pl.Series(["b"], dtype=pl.Enum(["z", "b"]))})
    assert frame_categories(enum) == {"c": ["z", "b"]}
    assert frame_categories(np.eye(2)) == {}


def test_what_is_passed_beside_x(gather, forest_of):
    forest = forest_of("a", "b", objective="multi:softprob", outputs=2)
    y = pd.Series(["yes", "no"], index=[9, 8], name="answer")
    got = gather(read_object(VALUES, y, forest, ids=pd.Index(["01", "x"]), base_margin=range(4)))
    assert (got.target, got.table.targets) == ([[1], [0]], ("answer",))
    assert (got.ids, got.base_margin) == (["01", "x"], [[0, 1], [2, 3]])
    several = gather(read_object(VALUES, np.eye(2), forest_of("a", "b", outputs=2)))
    assert (several.target, several.table.targets) == ([[1, 0], [0, 1]], ("y_0", "y_1"))


def test_the_object_is_left_alone(forest_of):
    X = np.array([[1, -9]], np.float32)
    table = read_object(X, None, forest_of("a", "b"), TableOptions(missing=-9))
    next(table.batches(1)).values[:] = 7
    assert X.tolist() == [[1, -9]]
    assert next(table.batches(1)).values[0, 0] == 1


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (np.ones(2), None, "has 1 dimension"),
        ("data.csv", None, "must be a table"),
        ([[1, 2], [3]], None, "differ in length"),
        (np.ones((0, 2)), None, "no rows"),
        (np.ones((1, 3)), None, "2 features, but the table has 3 columns"),
        (np.ones((2, 2)), [1], "y has 1 rows?, but X has 2"),
        ([[1, np.inf]], None, "Column 2, row 0 .*inf is beyond"),
        (pd.DataFrame({"a": [1], "b": pd.to_datetime(["2020-01-01"])}), None, "not a number"),
        (pd.DataFrame([[1, 2, 3]], columns=[*"aba"]), None, "more than once"),
    ],
)
def test_refusals(forest_of, X, y, message):
    with pytest.raises(InputError, match=message):
        read_object(X, y, forest_of("a", "b"))


SWAPPED = {"b": [None, 4], "other": [5, 6], "a": [1, 0]}


@pytest.mark.parametrize(
    "X",
    [
        SWAPPED,
        pa.table(SWAPPED),
        pa.record_batch(SWAPPED),
        pa.table(SWAPPED).to_reader(),
        pa.concat_tables([pa.table(SWAPPED)[:1], pa.table(SWAPPED)[1:]]),
        pl.LazyFrame(SWAPPED),
        pd.DataFrame(SWAPPED).to_records(),
        xgb.DMatrix(pd.DataFrame(SWAPPED)),
        pd.DataFrame({"features": [np.array([1, np.nan]), np.array([0.0, 4])]}),
        pl.DataFrame({"features": VALUES}),
    ],
)
def test_names_come_from_any_frame(gather, forest_of, X):
    assert frame_categories(X) == {}
    assert gather(read_object(X, pa.array([7, 8]), forest_of("a", "b"))).values == VALUES


def test_categories_of_other_frames_are_recoded_by_name(gather, forest_of):
    frame = pd.DataFrame({"c": pd.Categorical(["y", None, "x"]), "n": [1.0, 2, 3]})
    forest = forest_of(Feature("c", True, ("y", "z", "x")), "n")
    lazy = pl.from_pandas(frame).cast({"c": pl.String}).cast({"c": pl.Enum(["x", "y"])}).lazy()
    assert frame_categories(lazy) == frame_categories(pa.table(frame)) == {"c": ["x", "y"]}
    for X in (lazy, pa.table(frame), xgb.DMatrix(frame, enable_categorical=True)):
        assert gather(read_object(X, None, forest)).values == [[0, 1], [None, 2], [2, 3]]
    codes = xgb.DMatrix(np.array([[2, 1]]), feature_names=["c", "n"], feature_types=["c", "q"])
    assert gather(read_object(codes, None, forest)).values == [[2, 1]]


def test_a_dmatrix_brings_its_labels_and_margins(gather, forest_of):
    data = xgb.DMatrix(np.array([[1, -9], [0, 4]]), [7, 8], base_margin=[2, 3], missing=-9)
    got = gather(read_object(data, None, forest_of("a", "b")))
    assert (got.values, got.target, got.base_margin) == (VALUES, [[7], [8]], [[2], [3]])
    with pytest.raises(InputError, match="only the bin"):
        read_object(xgb.QuantileDMatrix(np.eye(2)), None, forest_of("a", "b"))


@pytest.mark.parametrize("kind", [np.asarray, pd.DataFrame, pl.DataFrame, scipy.sparse.csc_array])
def test_a_long_table_streams_in_blocks(gather, forest_of, monkeypatch, kind):
    for module in (frames, matrices):
        monkeypatch.setattr(module, "chunk_rows", lambda width: 4)
    monkeypatch.setattr(convert, "KEPT_VALUES", 10)
    numbers = np.arange(1.0, 31).reshape(10, 3)
    forest = forest_of("f0", Feature("f1", True), "f2", named=False)
    got = gather(read_object(kind(numbers), range(10), forest, TableOptions(missing=30)))
    assert got.values == [*numbers[:-1].tolist(), [28, 29, None]]
    assert got.target == [[row] for row in range(10)]
    numbers[9, 2] = 1e39
    with pytest.raises(InputError, match=r"row 9 .*1e\+39 is beyond"):
        read_object(kind(numbers), None, forest)
