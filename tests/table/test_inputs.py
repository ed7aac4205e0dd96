import numpy as np
import pandas as pd
import polars as pl
import pytest
import xgboost as xgb

from leafsum.errors import InputError
from leafsum.inputs import open_model, open_table

X = pd.DataFrame({"a": [1.0, 2], "c": pd.Categorical(["x", "y"])})


@pytest.fixture(scope="module")
def booster():
    data = xgb.DMatrix(np.eye(2), [0, 1], feature_names=[*X], feature_types=["q", "c"])
    return xgb.train({"objective": "binary:logistic", "nthread": 1}, data, 1)


def opened(booster, X, y=None, target=None, classes=None):
    model = open_model(booster, X, "best", None, None)
    return model, open_table(model, X, y, target, None, None, None, classes)[0]


@pytest.mark.parametrize("classes", ["ok,fraud", " ok， fraud", ["ok", "fraud"], '"ok",fraud'])
def test_classes_are_named_in_code_order(booster, gather, classes):
    _, table = opened(booster, X, ["fraud", "ok"], classes=classes)
    assert (gather(table).target, table.classes) == ([[1], [0]], ("ok", "fraud"))


@pytest.mark.parametrize("classes", ["", "ok", "ok,ok", "ok,", "a,b,c", "a\nb", {"a", "b"}, 2])
def test_classes_that_cannot_be_meant(booster, classes):
    with pytest.raises(InputError, match="classes"):
        opened(booster, X, classes=classes)


def test_a_target_by_position(booster, gather):
    got = gather(opened(booster, np.array([[1, 5, 0]]), target=0)[1])
    assert (got.values, got.target) == ([[5, 0]], [[1]])


def test_a_lazy_frame_supplies_category_names(booster):
    lazy = pl.LazyFrame({"c": pl.Series(["y"], dtype=pl.Enum(["z", "y"])), "a": [1]})
    model, table = opened(booster, lazy)
    assert model.forest.features[1].categories == ("z", "y")
    assert next(table.batches(1)).values.tolist() == [[1, 1]]
