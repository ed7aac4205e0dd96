import hashlib
import json
import math
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LinearRegression

from leafsum.errors import InputError
from leafsum.model.load import load_model
from leafsum.model.task import TASKS
from models import (
    ZOO,
    ZooCase,
    edited,
    every_zoo_case,
    random_booster,
    random_model,
    walk,
    zoo_cases,
)

OLD = Path(__file__).with_name("old")
EARLY = ZooCase(ZOO / "3.2/early_stopping/model.json")


@pytest.mark.parametrize("case", zoo_cases(), ids=lambda case: case.id)
def test_forest_gives_the_bits_of_the_version_that_saved_it(case):
    leaves, margin = walk(case.model.forest, case.values, case.base_margin)
    assert_array_equal(leaves, case.expected["leaf"])
    assert_array_equal(margin, case.expected["margin"], strict=True)
    assert case.model.saved_by == case.meta["xgboost"]


@pytest.mark.parametrize("case", [c for c in every_zoo_case() if c.refusal], ids=lambda c: c.id)
def test_unsupported_models_are_refused_by_name(case):
    with pytest.raises(InputError, match=case.refusal):
        load_model(case.path)


@pytest.mark.parametrize("seed", range(30))
def test_forest_agrees_with_the_trained_booster_on_and_beside_thresholds(seed):
    booster, _ = random_booster(seed)
    model, values = random_model(seed)
    matrix = xgboost.DMatrix(values, feature_names=booster.feature_names)
    leaves, margin = walk(model.forest, values)
    assert_array_equal(leaves.ravel(), booster.predict(matrix, pred_leaf=True).ravel())
    assert_array_equal(margin.ravel(), booster.predict(matrix, output_margin=True).ravel())
    assert model.forest.rounds == model.total_rounds == booster.num_boosted_rounds()
    assert model.forest.named == bool(booster.feature_names)


def test_pruned_nodes_are_blank_and_arrays_have_their_declared_types():
    path = ZOO / "3.2/pruned/model.json"
    forest = load_model(path).forest
    pruned = forest.depth < 0
    live = sum(len(tree.splitlines()) for tree in xgboost.Booster(model_file=path).get_dump())
    assert 0 < pruned.sum() == len(pruned) - live
    for name in ("left", "right", "feature", "depth"):
        assert_array_equal(getattr(forest, name)[pruned][:1], np.int32([-1]), strict=True)
    for name in ("threshold", "value", "cover", "gain"):
        assert getattr(forest, name).dtype == np.float32
        assert not getattr(forest, name)[pruned].any()
    split = forest.left >= 0
    assert_array_equal(forest.depth[forest.right[split]], forest.depth[split] + 1)


@pytest.mark.parametrize(
    ("name", "rounds"),
    [("1.0/dart", 5), ("1.0/forest_multiclass", 2), ("1.3/binary_logitraw", 5)],
)
def test_the_earliest_json_models(name, rounds):
    case = ZooCase(OLD / name / "model.json")
    assert case.model.total_rounds == rounds
    # 1.0 adds the intercept last, which moves the final bits.
    assert_allclose(walk(case.model.forest, case.values)[1], case.expected["margin"], atol=1e-6)
    assert_allclose(case.model.referee.margin(case.values), case.expected["margin"], atol=1e-6)


def test_pruned_nodes_need_no_count_as_in_1_0(tmp_path):
    case = ZooCase(ZOO / "1.7/pruned/model.json")
    path = edited(tmp_path, case.id, {f"{tree}/tree_param/num_deleted": ... for tree in range(5)})
    assert_array_equal(load_model(path).referee.margin(case.values), case.expected["margin"])


def test_early_logitraw_is_refused_with_a_remedy_that_works(tmp_path):
    case = ZooCase(OLD / "1.0/binary_logitraw/model.json")
    with pytest.raises(InputError, match="change binary:logitraw to binary:logistic"):
        load_model(case.path)
    path = tmp_path / "model.json"
    path.write_text(case.path.read_text().replace("binary:logitraw", "binary:logistic"))
    margin = load_model(path).referee.margin(case.values)
    assert_allclose(margin, case.expected["margin"], atol=1e-6)


def test_a_forest_without_its_size_is_sized_by_the_tree_limit(tmp_path):
    model = load_model(edited(tmp_path, "1.7/forest", {"num_parallel_tree": ...}))
    assert_array_equal(model.forest.tree_round, np.repeat(range(5), 3))


def test_dart_weights_beside_the_model_as_in_3_3(tmp_path):
    case = ZooCase(ZOO / "3.5/dart/model.json")

    def lift(booster):
        return {"weight_drop": booster["model"].pop("weight_drop"), **booster}

    model = load_model(edited(tmp_path, case.id, {"gradient_booster": lift}))
    assert_array_equal(model.referee.margin(case.values), case.expected["margin"])


@pytest.mark.parametrize("version", ["1.7", "2.1", "3.2", "3.5"])
def test_a_file_stops_at_its_best_round(version):
    case = ZooCase(ZOO / version / "early_stopping/model.json")
    model = load_model(case.path)
    assert model.forest.rounds == model.best_round == case.meta["iteration_range"][1]
    assert model.total_rounds > model.best_round
    assert_array_equal(model.referee.prediction(case.values), case.expected["prediction_best"])
    assert model.sha256 == hashlib.sha256(case.path.read_bytes()).hexdigest()


def test_the_last_round_is_not_called_best_without_early_stopping():
    assert load_model(ZOO / "1.7/reg_squarederror/model.json").best_round is None


@pytest.mark.parametrize("name", ["dart_multiclass", "forest_multiclass", "categorical_partition"])
def test_a_number_of_rounds_means_what_iteration_range_means(name):
    case = ZooCase(ZOO / "2.1" / name / "model.json")
    model = load_model(case.path, rounds=1)
    booster = xgboost.Booster(model_file=case.path)
    matrix = xgboost.DMatrix(case.values, feature_names=booster.feature_names)
    wanted = booster.predict(matrix, output_margin=True, strict_shape=True, iteration_range=(0, 1))
    assert_array_equal(walk(model.forest, case.values)[1], wanted)
    assert_array_equal(model.referee.margin(case.values), wanted)
    assert all(position < len(model.forest.left) for position in model.forest.category_sets)


@pytest.mark.parametrize("rounds", [0, -1, 99, 1.5, True, "first"])
def test_impossible_rounds_are_refused(rounds):
    with pytest.raises(InputError, match="Choose best, all, or a number from 1 to"):
        load_model(EARLY.path, rounds=rounds)


def test_a_best_round_past_the_end_needs_a_choice(tmp_path):
    path = edited(tmp_path, EARLY.id, {"best_iteration": "99"})
    with pytest.raises(InputError, match="--rounds all"):
        load_model(path)
    assert load_model(path, rounds="all").forest.rounds == EARLY.model.total_rounds


def test_a_booster_uses_every_round_as_its_own_predict_does():
    booster = xgboost.Booster(model_file=EARLY.path)
    model = load_model(booster)
    assert model.forest.rounds == model.total_rounds > model.best_round
    assert math.isnan(model.missing)
    assert model.classes is None


def test_a_wrapper_lends_its_best_round_missing_value_and_classes():
    values = EARLY.values
    rows, labels = np.nan_to_num(values, nan=-999), np.arange(len(values)) % 3
    wrapper = xgboost.XGBClassifier(missing=-999, early_stopping_rounds=2, n_jobs=1)
    wrapper.fit(rows[:80], labels[:80], eval_set=[(rows[80:], labels[80:])], verbose=False)
    model = load_model(wrapper)
    assert (model.missing, model.classes) == (-999, ("0", "1", "2"))
    assert model.forest.rounds < model.total_rounds
    assert_array_equal(model.referee.prediction(values), wrapper.predict_proba(rows))


def test_labels_of_a_multi_label_wrapper_are_not_named_as_classes():
    wrapper = xgboost.XGBClassifier(n_estimators=1).fit(EARLY.values, EARLY.values[:, :2] > 0)
    assert load_model(wrapper).classes is None


def test_an_old_wrapper_file_keeps_its_missing_value(tmp_path):
    attributes = {"scikit_learn": json.dumps({"missing": -999})}
    path = edited(tmp_path, "1.7/missing_sentinel", {"attributes": attributes})
    assert load_model(path).missing == -999


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (xgboost.XGBRegressor(), "XGBRegressor is not fitted"),
        (xgboost.Booster(), "no model|no trees"),
        ({"trees": []}, "A dict is not an XGBoost model"),
        ("absent.json", "Cannot read the model absent.json"),
        (ZOO, "holds no XGBoost model"),
        (xgboost.XGBRegressor, "xgboost.XGBRegressor is a class"),
        (np.zeros((2, 2)), "numpy.ndarray is not an XGBoost model.*the model comes first"),
        ({"booster": None, "history": {}}, r"model\['booster'\]"),
        (
            type("Booster", (), {"__module__": "lightgbm.basic"})(),
            "lightgbm.Booster is not.*only XGBoost",
        ),
        (LinearRegression(), "sklearn.LinearRegression is not.*only XGBoost"),
    ],
)
def test_other_sources_are_refused(source, cause):
    with pytest.raises(InputError, match=cause):
        load_model(source)


def test_every_objective_of_the_installed_xgboost_is_known():
    with pytest.raises(xgboost.core.XGBoostError) as error:
        xgboost.train({"objective": "unknown"}, xgboost.DMatrix([[0]], [0]), 1)
    assert set(re.findall(r"Objective candidate: (\S+)", str(error.value))) == set(TASKS)


def test_descending_quantiles_keep_their_order_through_an_export():
    case = ZooCase(ZOO / "3.2/quantile_descending/model.json")
    for model in (case.model, load_model(case.model.saved)):
        assert (model.quantiles, model.forest.link) == ((0.9, 0.5, 0.1), "identity")
        assert_array_equal(model.referee.prediction(case.values), case.expected["prediction"])


@pytest.mark.parametrize("layout", ["json", "ubj"])
@pytest.mark.parametrize("kind", ["uint8", "uint16", "uint32", "uint64", "int8", "int32", "int64"])
def test_integer_categories_keep_their_names_and_signs(kind, layout):
    names = np.array([np.iinfo(kind).min, min(np.iinfo(kind).max, 2**63 - 1)], kind)
    matrix = xgboost.DMatrix(pd.DataFrame({"code": pd.Categorical(names.repeat(9))}), np.arange(18))
    booster = xgboost.train({"nthread": 1}, matrix, 1)
    model = load_model(booster.save_raw(layout))
    assert model.forest.features[0].categories == tuple(map(str, names))
    exported = xgboost.Booster(model_file=bytearray(model.saved))
    assert_array_equal(exported.predict(matrix), booster.predict(matrix))


@pytest.mark.parametrize("later", ["multi_output_tree", "one_output_per_tree"])
def test_vector_leaves_keep_the_files_tree_numbers_and_totals(later):
    values = np.nan_to_num(EARLY.values)
    matrix = xgboost.DMatrix(values, values[:, :3] * values[:, 1:])
    booster = xgboost.train({"multi_strategy": "multi_output_tree", "nthread": 1}, matrix, 2)
    booster = xgboost.train({"multi_strategy": later, "nthread": 1}, matrix, 2, xgb_model=booster)
    model = load_model(booster)
    forest = model.forest
    leaves, margin = walk(forest, values)
    assert_array_equal(leaves, model.referee.leaves(values))
    assert_array_equal(leaves[:, forest.file_trees], booster.predict(matrix, pred_leaf=True))
    assert_array_equal(margin, booster.predict(matrix, output_margin=True))
    assert forest.tree_number[:6].tolist() == [0, 0, 0, 1, 1, 1]
    gain = booster.get_score(importance_type="total_gain")["f0"]
    assert forest.gain[forest.counted & (forest.feature == 0)].sum() == pytest.approx(gain, 1e-5)
    assert load_model(booster, rounds=1).forest.trees == 3


def test_a_model_is_read_again_only_if_its_content_changed():
    matrix = xgboost.DMatrix(EARLY.values, np.arange(len(EARLY.values)))
    booster = xgboost.train({"nthread": 1}, matrix, 2)
    forest = load_model(booster).forest
    assert load_model(booster.copy()).forest is forest
    assert not forest.value.flags.writeable
    assert load_model(booster, rounds=1).forest.trees == 1
    booster.update(matrix, 2)
    assert load_model(booster).forest.trees == 3
    booster.feature_names = list("abcd")
    assert load_model(booster).forest.names == tuple("abcd")


def test_a_refusal_imports_no_heavy_library():
    script = """
import sys
from leafsum.errors import InputError
from leafsum.model.load import load_model
try:
    load_model(sys.argv[1], rounds=99)
except InputError:
    print(sorted({"xgboost", "sklearn", "pandas", "scipy"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script, EARLY.path]).strip() == b"[]"
