import json
import math

import numpy as np
import pytest

from leafsum.analysis.explain import explain_rows
from leafsum.analysis.shap.contributions import Contributions
from leafsum.analysis.shap.paths import Paths
from leafsum.analysis.shap.plan import plan
from leafsum.analysis.tolerance import sum_tolerance
from leafsum.model.load import load_model
from leafsum.table.batch import Batch
from models import random_model, zoo_cases

# Planned for so many rows, trees are walked, tabulated in small pieces, and in large ones.
PLANS = (1, 3_000, 10**7)


def assert_agrees(model, values, base_margin=None):
    wanted = model.referee.contributions(values, base_margin)
    allowed = sum_tolerance(model.forest, base_margin)[..., None]
    for rows in PLANS:
        ours = Contributions(model.forest, rows)(values, base_margin)
        assert (np.abs(ours - wanted) <= allowed).all()


def by_definition(forest, row):
    """Shapley values in float64, leaf by leaf, counting the coalitions of each size."""
    values = np.zeros(len(row))

    def descend(node, path):
        feature = forest.feature[node]
        if feature < 0:
            weights = [1 / (len(path) * math.comb(len(path) - 1, k)) for k in range(len(path))]
            for own, (share, passes) in path.items():
                by_size = np.ones(1)
                for other in path.keys() - {own}:
                    by_size = np.convolve(by_size, path[other])
                values[own] += forest.value[node] * (passes - share) * (by_size @ weights)
            return
        share, passes = path.get(feature, (1.0, 1.0))
        left = row[feature] < forest.threshold[node]
        for child, taken in ((forest.left[node], left), (forest.right[node], not left)):
            fraction = float(forest.cover[child] / forest.cover[node])
            descend(child, {**path, feature: (share * fraction, passes * taken)})

    for root in forest.offsets[:-1]:
        descend(root, {})
    return values


def assert_explained_by_definition(model, values):
    explained = explain_rows(model, Batch(np.arange(len(values)), values))
    wanted = [by_definition(model.forest, row) for row in values]
    assert np.abs(explained.contributions[:, 0, :-1] - wanted).max() <= sum_tolerance(model.forest)
    return {check.name for check in explained.checks}


@pytest.mark.parametrize("case", zoo_cases(), ids=lambda case: case.id)
def test_zoo(case):
    assert_agrees(case.model, case.values.astype(np.float32), case.base_margin)


@pytest.mark.parametrize("seed", range(40))
def test_random_models(seed):
    assert_agrees(*random_model(seed))


@pytest.mark.parametrize(
    ("width", "parameters"),
    [
        (120, {"max_depth": 6}),  # more features than one table holds
        (2, {"max_depth": 9, "tree_method": "exact"}),  # more thresholds than a byte holds
        (8, {"max_depth": 0, "max_leaves": 1200, "reg_lambda": 0}),  # walked in pieces
    ],
)
def test_large_trees(train, width, parameters):
    rng = np.random.default_rng(1)
    values = rng.normal(size=(1500, width)).astype(np.float32)
    values[rng.random(values.shape) < 0.05] = np.nan
    rounds = 1 if "max_leaves" in parameters else 10
    booster = train(values, rng.normal(size=1500), rounds, **parameters)
    assert_agrees(load_model(booster), values[:30])


def test_rows_span_several_blocks(line):
    model, values, _ = line
    assert_agrees(model, np.tile(values, (42, 1)))


def test_what_is_kept_from_one_batch_gives_the_next_the_same_numbers(line):
    model, values, _ = line
    kept, fresh = (Contributions(model.forest, 10_000, again) for again in (True, False))
    for batch in (values[:100], values[100:]):
        assert np.array_equal(kept(batch), fresh(batch))


def test_tables_are_built_only_for_many_rows(line):
    paths = Paths(line[0].forest)
    assert not any(job.bits for job in plan(paths, 1))
    assert all(job.bits for job in plan(paths, 10_000))


@pytest.mark.parametrize("depth", [14, 20, 30, 45])
def test_deep_paths_are_right_where_xgboost_is_not(train, depth):
    rng = np.random.default_rng(depth)
    values = np.vstack([np.eye(depth), np.zeros((5, depth))]).astype(np.float32)
    labels = np.r_[rng.normal(1, 0.1, depth), np.zeros(5)]
    model = load_model(train(values, labels, 1, max_depth=depth, reg_lambda=0, base_score=0))
    assert Paths(model.forest).distinct.max() == depth
    rows = np.vstack([values[-1], rng.random((2, depth)) < 0.2]).astype(np.float32)
    checks = assert_explained_by_definition(model, rows)
    if depth <= 20 or depth > 32:
        assert ("contributions" in checks) == (depth <= 20)


def test_a_leaf_without_cover(line, tmp_path):
    model, values, _ = line
    saved = json.loads(model.saved)
    cover = saved["learner"]["gradient_booster"]["model"]["trees"][0]["sum_hessian"]
    cover[-2:] = [cover[-2] + cover[-1], 0.0]
    (tmp_path / "model.json").write_text(json.dumps(saved))
    assert_explained_by_definition(load_model(tmp_path / "model.json"), values[:40])
