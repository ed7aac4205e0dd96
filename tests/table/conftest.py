from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import xgboost as xgb

from leafsum.model.forest import Feature
from leafsum.model.load import load_model
from leafsum.table.files import read_file
from leafsum.table.options import TableOptions


@pytest.fixture(scope="session")
def forest_of():
    """A forest with the given features. A table reader never looks at the trees."""
    data = xgb.DMatrix(np.eye(2), label=[0, 1])
    trained = load_model(xgb.train({"nthread": 1}, data, 1)).forest

    def make(*features, named=True, objective="reg:squarederror", outputs=1):
        features = tuple(Feature(f) if isinstance(f, str) else f for f in features)
        intercept = np.zeros(outputs, np.float32)
        return replace(
            trained, features=features, named=named, objective=objective, intercept=intercept
        )

    return make


@pytest.fixture(scope="session")
def gather():
    """A table's batches joined into lists, with None for NaN so that `==` compares them."""

    def join(table, size=3):
        batches = list(table.batches(size))
        assert all(0 < len(batch.rows) <= size for batch in batches)
        assert all(batch.values.dtype == np.float32 for batch in batches)
        assert np.concatenate([batch.rows for batch in batches]).tolist() == [*range(table.rows)]
        joined = SimpleNamespace(table=table)
        for field in ("values", "target", "ids", "base_margin"):
            parts = [getattr(batch, field) for batch in batches]
            whole = np.array(None) if parts[0] is None else np.concatenate(parts)
            setattr(joined, field, np.where(whole != whole, None, whole).tolist())
        return joined

    return join


@pytest.fixture
def read(tmp_path, gather):
    def write_and_read(content, forest, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return gather(read_file(path, forest, TableOptions(**options)))

    return write_and_read
