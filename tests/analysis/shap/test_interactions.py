import numpy as np
import pytest

from leafsum.analysis.shap.interactions import Interactions
from leafsum.analysis.shap.paths import paths_of
from models import random_model, zoo_cases


def assert_equal_to_xgboosts(model, values, planned_rows):
    wanted = model.referee.interactions(values)
    ours = np.zeros_like(wanted)
    Interactions(model.forest, planned_rows).fill(ours, values, model.referee.contributions(values))
    np.testing.assert_allclose(ours, wanted, rtol=0, atol=4e-6 * np.abs(wanted).max())


@pytest.mark.parametrize("planned_rows", [1, 3_000, 10**6], ids=["walked", "mixed", "tabulated"])
@pytest.mark.parametrize("seed", range(12))
def test_interactions_equal_pred_interactions(seed, planned_rows):
    assert_equal_to_xgboosts(*random_model(seed), planned_rows)


def test_the_zoo_is_routed_and_interacts_as_in_xgboost():
    for case in zoo_cases():
        model, values = case.model, case.values[:8].astype(np.float32)
        ours = paths_of(model.forest).router.leaves(values)
        assert np.array_equal(ours, model.referee.leaves(values)), case.id
        assert_equal_to_xgboosts(model, values, 1)
