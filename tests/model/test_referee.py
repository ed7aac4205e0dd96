import numpy as np
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal

from leafsum.errors import InputError
from leafsum.model.link import apply_link
from leafsum.model.load import load_model
from models import ZOO, edited, random_model, zoo_cases

each_case = pytest.mark.parametrize("case", zoo_cases(), ids=lambda case: case.id)


@each_case
def test_referee_gives_the_outputs_of_the_version_that_saved_the_model(case):
    referee, rows, wanted = case.model.referee, (case.values, case.base_margin), case.expected
    assert_array_equal(referee.leaves(*rows), wanted["leaf"].astype(np.int32), strict=True)
    assert_array_equal(referee.margin(*rows), wanted["margin"], strict=True)
    assert_allclose(referee.contributions(*rows), wanted["contribs"], atol=1e-5, strict=True)
    order = np.sort if "quantile_crossing" in case.id else np.asarray  # it depends on the version
    assert_allclose(
        order(referee.prediction(*rows)), order(wanted["prediction"]), 1e-6, strict=True
    )


@each_case
def test_link_gives_the_installed_prediction_even_far_from_zero(case):
    model, rng = case.model, np.random.default_rng(0)
    scale = rng.choice([0, 1, 30, 200], (len(case.values), 1))
    offsets = (scale * rng.normal(size=case.expected["margin"].shape)).astype(np.float32)
    ours = apply_link(model.forest.link, model.referee.margin(case.values, offsets))
    wanted = model.referee.prediction(case.values, offsets)
    assert_allclose(ours, wanted, rtol=3e-7, atol=1e-44, strict=True)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("rows", [0, 1])
def test_no_axis_is_dropped(seed, rows):
    model, values = random_model(seed)
    forest, referee, values = model.forest, model.referee, values[:rows]
    assert referee.leaves(values).shape == (rows, forest.trees)
    assert referee.contributions(values).shape == (rows, forest.outputs, len(forest.names) + 1)
    assert referee.prediction(values).shape == apply_link(forest.link, referee.margin(values)).shape


def test_too_few_columns_are_an_error():
    model, values = random_model(0)
    with pytest.raises(ValueError, match="Expected"):
        model.referee.margin(values[:, :-1])


@pytest.mark.parametrize("name", ["pruned", "dart", "categorical_partition", "vector_leaf"])
def test_dump_is_what_dump_model_writes(name, tmp_path):
    path = ZOO / "3.2" / name / "model.json"
    xgboost.Booster(model_file=path).dump_model(tmp_path / "dump.txt", with_stats=True)
    assert load_model(path).referee.dump() == (tmp_path / "dump.txt").read_text()


@pytest.mark.parametrize(
    ("version", "message"), [([99, 1, 0], r"needs XGBoost 99\.1\.0"), ([3, 2, 0], "damaged")]
)
def test_what_xgboost_rejects_is_refused_in_one_line(version, message, tmp_path):
    changes = {"version": version, "aft_loss_distribution": "novel"}
    with pytest.raises(InputError, match=message) as refusal:
        load_model(edited(tmp_path, "3.2/survival_aft", changes))
    assert "\n" not in str(refusal.value)
