"""A very wide model is analysed on the features in use, and still exports every column."""

import numpy as np
import pandas as pd
import scipy.sparse
import xgboost as xgb

import leafsum
from leafsum.model.narrow import narrowed
from models import zoo_cases


def test_a_sparse_model_gives_xgboosts_numbers_in_every_column(tmp_path):
    random = np.random.default_rng(0)
    X = scipy.sparse.random_array((60, 1100), density=0.1, rng=random, format="csr")
    booster = xgb.train({"nthread": 1}, xgb.DMatrix(X, X @ random.normal(size=1100)), 4)
    result = leafsum.explain(booster, X, out=tmp_path / "report", lang="en")
    wanted = booster.predict(xgb.DMatrix(X), pred_contribs=True)
    assert np.array_equal(result.contributions, wanted)
    file = pd.read_csv(result.path / "data/contributions.csv")
    assert list(file)[2:] == list(result.contributions) == [*(f"f{n}" for n in range(1100)), "bias"]
    assert np.array_equal(file.iloc[:, 2:].to_numpy(np.float32), wanted)
    assert list(result.row(0).values.index) == list(booster.get_score())
    assert booster.get_dump(with_stats=True)[0] in (result.path / "data/trees.txt").read_text()
    assert xgb.Booster(model_file=result.path / "data/model.json").num_features() == 1100
    few = leafsum.explain(booster, X[:2], out=None).interactions()
    np.testing.assert_allclose(
        few, booster.predict(xgb.DMatrix(X[:2]), pred_interactions=True), atol=1e-5
    )


def test_narrowing_changes_no_leaf_in_the_zoo(monkeypatch):
    monkeypatch.setattr("leafsum.model.narrow.WIDE", 0)
    pairs = [(case, narrowed(case.model)) for case in zoo_cases()]
    pairs = [(case, model) for case, model in pairs if model.whole]
    assert len(pairs) > 10
    for case, model in pairs:
        values = case.values.astype(np.float32)
        leaves = model.referee.leaves(values[:, case.model.forest.tested])
        assert np.array_equal(leaves, case.model.referee.leaves(values)), case.id
