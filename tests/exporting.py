"""Fixtures that train a small model and export its rows."""

import numpy as np
import pytest
import xgboost

from leafsum.analysis.explanation import Explanation
from leafsum.export.run import export
from leafsum.model.load import load_model
from leafsum.table.batch import Batch, Table


@pytest.fixture
def train():
    def train(values, labels, rounds=4, names=None, types=None, **parameters):
        matrix = xgboost.DMatrix(
            values, labels, feature_names=names, feature_types=types, enable_categorical=True
        )
        return xgboost.train({"nthread": 1, **parameters}, matrix, rounds)

    return train


@pytest.fixture
def line(train):
    """A regression model, its 400 rows and their targets."""
    rng = np.random.default_rng(0)
    values = rng.normal(size=(400, 3)).astype(np.float32)
    target = values @ [1, 2, 3] + rng.normal(size=400)
    return load_model(train(values, target, max_depth=3)), values, target


@pytest.fixture
def run(tmp_path):
    """Export rows, which arrive 37 at a time, into a folder under tmp_path."""

    def run(
        model,
        values,
        target=None,
        ids=None,
        base_margin=None,
        to="",
        sample=None,
        private=False,
        **options,
    ):
        columns = (
            np.arange(len(values)),
            np.asarray(values, np.float32),
            None if target is None else np.asarray(target, float).reshape(len(values), -1),
            None if ids is None else np.array(ids, object),
            base_margin,
        )

        def batches(size):
            for start in range(0, len(values), 37):
                yield Batch(*(None if c is None else c[start : start + 37] for c in columns))

        table = Table(len(values), batches)
        explanation = Explanation(model, table, sample=sample, private=private, as_is=True)
        export(explanation, tmp_path / to, **options)
        return explanation.summary

    return run


@pytest.fixture
def small_batches(monkeypatch):
    """Make a few hundred rows take every path that millions take."""
    monkeypatch.setattr("leafsum.analysis.rows._BATCH_ROWS", 90)
    monkeypatch.setattr("leafsum.analysis.rows._HELD_VALUES", 0)
    monkeypatch.setattr("leafsum.analysis.explanation._KEPT_CELLS", 0)
    monkeypatch.setattr("leafsum.analysis.ties.groups._CELLS", 40)
    monkeypatch.setattr("leafsum.analysis.ties.store._PILE_BYTES", 2000)
    monkeypatch.setattr("leafsum.analysis.ties.store._THRONG", 50)
    monkeypatch.setattr("leafsum.export.ties._LINES", 4)
