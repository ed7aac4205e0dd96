import json

import pandas as pd
import pytest
import xgboost
from numpy.testing import assert_array_equal

from leafsum.model.load import load_model
from models import ZOO, ZooCase, edited, zoo_cases

# The newest XGBoost warns when it loads a deprecated objective or an earlier layout.
pytestmark = pytest.mark.filterwarnings("ignore:.*(deprecated|old encoding):UserWarning")


# Descending quantiles are saved as they came, in a form that only earlier versions load.
LOADABLE = [case for case in zoo_cases() if "descending" not in case.id]


@pytest.mark.parametrize("case", LOADABLE, ids=lambda case: case.id)
def test_saved_is_strict_json_that_the_installed_xgboost_reads_correctly(case, tmp_path):
    json.loads(case.model.saved, parse_constant=pytest.fail)
    path = tmp_path / "model.json"
    path.write_bytes(case.model.saved)
    matrix = xgboost.DMatrix(case.values, base_margin=case.base_margin)
    margin = xgboost.Booster(model_file=path).predict(
        matrix, output_margin=True, strict_shape=True, validate_features=False
    )
    assert_array_equal(margin, case.expected["margin"])
    assert load_model(path, categories=case.categories).saved == case.model.saved


@pytest.mark.parametrize("name", ["categorical_partition", "categorical_integers"])
@pytest.mark.parametrize("version", ["3.2", "3.5"])
def test_saved_keeps_category_names_for_xgboost_to_recode_by(version, name):
    case = ZooCase(ZOO / version / name / "model.json")
    frame = pd.DataFrame(case.values, columns=case.model.forest.names)
    column = pd.Categorical.from_codes(frame["f0"].fillna(-1).astype(int), case.meta["names"])
    frame["f0"] = column.reorder_categories(case.meta["names"][::-1])
    booster = xgboost.Booster(model_file=bytearray(case.model.saved))
    prediction = booster.predict(xgboost.DMatrix(frame, enable_categorical=True))
    assert_array_equal(prediction, case.expected["prediction"][:, 0])


def test_saved_has_every_round_and_the_best_one_but_no_other_attribute(tmp_path):
    changes = {"attributes": lambda old: {**old, "trained_on": "/home/private.csv"}}
    model = load_model(edited(tmp_path, "3.2/early_stopping", changes))
    booster = xgboost.Booster(model_file=bytearray(model.saved))
    assert booster.attributes() == {"best_iteration": str(model.best_round - 1)}
    assert booster.num_boosted_rounds() == model.total_rounds > model.forest.rounds
    assert b"private" not in model.saved
