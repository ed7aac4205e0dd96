"""Clean tables are never stopped, misread ones are, and covers are read as they were written."""

from dataclasses import replace

import numpy as np
import pytest
import xgboost

import misreadings
from leafsum.analysis.fit.facts import Fit
from leafsum.analysis.fit.misfit import feature_misfit
from leafsum.analysis.fit.routing import FirstTrees
from leafsum.model.hessians import expected_hessians, needs_final_margin
from leafsum.model.load import load_model
from leafsum.table.batch import Batch
from misreadings import examined
from models import random_model, zoo_cases


def batch(values, **more):
    return Batch(np.arange(len(values)), values.astype(np.float32), **more)


def trained(values, target, **options):
    parameters = {"max_depth": 3, "nthread": 1} | options.pop("parameters", {})
    return load_model(xgboost.train(parameters, xgboost.DMatrix(values, target, **options), 10))


@pytest.mark.parametrize("seed", range(8))
def test_random_models_stop_their_misread_tables_and_no_others(seed):
    world = misreadings.world(seed)
    for name, table in misreadings.clean_tables(world, seed):
        assert examined(world.model, table).misreading is None, name
    for table in misreadings.misread_tables(world, seed):
        if len(table.rows) == 1000:
            assert misreadings.is_caught(world, examined(world.model, table))


def test_no_case_of_the_zoo_is_stopped():
    for case in zoo_cases():
        fit = examined(case.model, batch(case.values, base_margin=case.base_margin))
        assert fit.misreading is None, case.id


@pytest.mark.parametrize("seed", range(10))
def test_rows_reach_the_leaves_that_xgboost_gives(seed):
    model, values = random_model(seed)
    trees = FirstTrees(model.forest, 8)
    leaves = trees.leaves(values).T - trees.roots
    assert np.array_equal(leaves, model.referee.leaves(values)[:, : trees.count])


@pytest.mark.parametrize(
    "parameters",
    [
        {"objective": "reg:squarederror"},
        {"objective": "reg:squaredlog1perror"},
        {"objective": "reg:logistic"},
        {"objective": "binary:logitraw", "verbosity": 0},
        {"objective": "count:poisson"},
        {"objective": "reg:gamma"},
        {"objective": "reg:tweedie"},
    ],
)
def test_the_expected_hessians_add_up_to_the_first_cover(parameters):
    rng = np.random.default_rng(0)
    values, target = rng.normal(size=(50, 1)), rng.uniform(0.1, 0.9, (50, 1))
    start = rng.normal(size=(50, 1)).astype(np.float32)
    model = trained(values, target, base_margin=start, parameters=parameters)
    final = np.log(target).astype(np.float32) if needs_final_margin(model) else None
    hessians, _ = expected_hessians(model, start, final)
    assert hessians.sum() == pytest.approx(model.forest.cover[0], rel=1e-4)


@pytest.mark.parametrize(
    "parameters",
    [
        {"objective": "binary:logistic", "scale_pos_weight": 7},
        {"objective": "multi:softprob", "num_class": 2},
    ],
)
def test_hessians_that_depend_on_the_class_add_up_too(parameters):
    rng = np.random.default_rng(0)
    values, target = rng.normal(size=(50, 1)), rng.random(50) < 0.3
    sure = np.where(target, 30, -30).astype(np.float32)[:, None]
    final = np.hstack([-sure, sure]) if "num_class" in parameters else sure
    start = rng.normal(size=final.shape).astype(np.float32)
    model = trained(values, target, base_margin=start, parameters=parameters)
    hessians, _ = expected_hessians(model, start, final)
    assert hessians[:, 0].sum() == pytest.approx(model.forest.cover[0], rel=1e-4)


def test_departures_name_the_features_that_moved_most_first():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(3000, 4))
    model = trained(values[:2000], values[:2000].sum(axis=1), feature_names=list("abcd"))
    held_out = values[2000:]
    assert examined(model, batch(held_out)) == Fit(1000)
    assert np.abs(feature_misfit(model, batch(held_out).values)).max() < 0.01

    fit = examined(model, batch(held_out + np.array([0, 0.7, 0, 2])))
    assert [departure.name for departure in fit.departures] == ["d", "b"]
    assert fit.misreading is None
    assert examined(model, batch(held_out[:5] + 9)) == Fit(0)


def test_class_weights_do_not_make_held_out_rows_depart():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(4000, 3))
    target = values.sum(axis=1) + rng.normal(0, 0.5, 4000) > 2
    model = trained(
        values[:3000],
        target[:3000],
        weight=np.where(target[:3000], 7, 1),
        parameters={"objective": "binary:logistic", "eta": 0.7},
    )
    assert feature_misfit(model, batch(values[3000:]).values).sum() > 0.1
    assert examined(model, batch(values[3000:])) == Fit(1000)


def test_a_table_of_the_models_mistakes_is_not_taken_for_other_classes():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(4000, 2)).astype(np.float32)
    target = (values.sum(axis=1, keepdims=True) + rng.normal(size=(4000, 1)) > 0) * 1.0
    model = trained(values[:2000], target[:2000], parameters={"objective": "binary:logistic"})
    table = batch(values[2000:], target=target[2000:])
    errors = np.abs(table.target - model.referee.prediction(table.values))[:, 0]
    for rows in (50, 300, 700):
        worst = misreadings.rows_of(table, np.argsort(-errors)[:rows])
        assert examined(model, worst).misreading is None
    assert examined(model, replace(table, target=1 - table.target)).misreading.values == ("1", "0")


@pytest.mark.parametrize(("rows", "named"), [(9, False), (10, True)])
def test_a_private_fit_names_no_marker_that_few_rows_hold(rows, named):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(1040, 1))
    values[:200] = values[1000 : 1000 + rows] = np.nan
    model = trained(values[:1000], np.sin(np.nan_to_num(values[:1000], nan=1.5)))
    table = batch(np.nan_to_num(values[1000:], nan=-98765))
    assert "98765" in repr(examined(model, table))
    assert ("98765" in repr(examined(model, table, private=True))) == named


def test_vector_leaves_fit_their_held_out_rows():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(3000, 2))
    target = np.digitize(values.sum(axis=1) + rng.normal(size=3000), [-1, 1])
    vector = {"objective": "multi:softprob", "num_class": 3, "multi_strategy": "multi_output_tree"}
    model = trained(values[:2000], target[:2000], parameters=vector)
    assert np.abs(feature_misfit(model, batch(values[2000:]).values)).max() < 0.01
    moved = examined(model, batch(values[2000:] + np.array([0, 2])))
    assert [departure.name for departure in moved.departures] == ["f1"]


@pytest.mark.parametrize(
    ("seed", "name"),
    [
        (80_373, "later_month"),  # ordered classes, moved along by one
        (80_091, "sorted_by_target"),  # -999 as a number, beside empty cells
        (80_406, "complete"),  # zeros as numbers, where training had missing values too
        (81_242, "new_gaps"),  # predictions led astray, as by a missing base margin
        (81_353, "sorted_by_target"),  # absent classes, which a weak model favours
    ],
)
def test_tables_that_resemble_a_misreading_go_on(seed, name):
    world = misreadings.world(seed)
    table = dict(misreadings.clean_tables(world, seed))[name]
    assert examined(world.model, table).misreading is None


@pytest.mark.parametrize("seed", [80_183, 80_195, 80_264])
def test_held_out_rows_do_not_depart_from_a_ranker_or_a_model_stopped_early(seed):
    world = misreadings.world(seed)
    table = dict(misreadings.clean_tables(world, seed))["held_out"]
    assert not examined(world.model, table).departures


def test_a_marker_for_missing_values_that_always_went_right():
    world = misreadings.world(80_585)
    *_, table = misreadings.misread_tables(world, 80_585)
    assert misreadings.is_caught(world, examined(world.model, table))
