import numpy as np
import pytest
import xgboost as xgb

from leafsum.analysis import pairs
from leafsum.model.load import load_model


@pytest.mark.parametrize("classes, meetings", [(1, 10**6), (1, 50), (3, 10**6), (3, 70)])
def test_strengths_are_xgboosts_for_the_trees_used(classes, meetings, monkeypatch):
    monkeypatch.setattr(pairs, "_MEETINGS", meetings)
    values = np.random.default_rng(0).normal(size=(200, 5)).astype(np.float32)
    target = np.digitize(values[:, 1] + 3 * (values[:, 1] > 0) * values[:, 3], [-0.5, 0.5])
    several = {"objective": "multi:softprob", "num_class": 3} if classes > 1 else {}
    booster = xgb.train({"max_depth": 3, "nthread": 1, **several}, xgb.DMatrix(values, target), 12)
    found = pairs.strongest_pairs(load_model(booster).forest, values)
    assert found.rows == 200 and (found.trees < 12 * classes) == (meetings < 100)

    theirs = booster[: found.trees // classes].predict(xgb.DMatrix(values), pred_interactions=True)
    wanted = 2 * np.abs(theirs.reshape(-1, 6, 6)).mean(axis=0)[:5, :5] * (1 - np.eye(5))
    assert found.features[0].tolist() == [1, 3]
    assert found.strength == pytest.approx(wanted[*found.features.T], abs=1e-5)
    assert found.strength.sum() == pytest.approx(wanted.sum() / 2, abs=1e-4)
    paired = wanted.max(axis=1) > 1e-6
    assert found.partner.tolist() == np.where(paired, wanted.argmax(axis=1), -1).tolist()


def test_stumps_have_no_pairs():
    values = np.random.default_rng(0).normal(size=(50, 2)).astype(np.float32)
    booster = xgb.train({"max_depth": 1, "nthread": 1}, xgb.DMatrix(values, values.prod(axis=1)), 4)
    found = pairs.strongest_pairs(load_model(booster).forest, values)
    assert not len(found.features) and found.partner.tolist() == [-1, -1]
