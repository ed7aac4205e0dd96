"""The models behind the tests of the course's own live figures."""

from functools import cache

import numpy as np
import xgboost

from leafsum.export.study import study
from leafsum.resources import ROOT

WALKTHROUGH = ROOT / "docs/walkthrough/walkthrough.json"


@cache
def iris():
    """The walkthrough's Booster, and its test rows explained."""
    from sklearn.datasets import load_iris
    from sklearn.model_selection import train_test_split

    values, target = load_iris(return_X_y=True)
    _, rows, _, classes = train_test_split(values[:100], target[:100], random_state=0)
    booster = xgboost.Booster(model_file=WALKTHROUGH)
    return booster, study("iris", WALKTHROUGH, rows, classes).explained


@cache
def small(features=3, rounds=1, objective="reg:squarederror"):
    """A Booster of depth 3 whose features interact, and its rows explained."""
    rng = np.random.default_rng(0)
    values = rng.normal(size=(200, features)).round(1)
    target = values.sum(axis=1) + values[:, 0] * values[:, -1] + 1
    if objective == "binary:logistic":
        target = (target > 1).astype(float)
    parameters = {"objective": objective, "max_depth": 3, "eta": 1, "nthread": 1}
    booster = xgboost.train(parameters, xgboost.DMatrix(values, target), rounds)
    return booster, study("small", booster, values, target).explained


def ask(booster, rows, **options):
    return booster.predict(xgboost.DMatrix(np.atleast_2d(rows)), **options)
