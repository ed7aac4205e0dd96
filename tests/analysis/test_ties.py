import csv
from collections import Counter, defaultdict

import numpy as np
import pytest
import xgboost as xgb

from leafsum.analysis.explain import explain_rows
from leafsum.analysis.results import Condition
from leafsum.analysis.ties.groups import find_ties
from leafsum.model.load import load_model
from leafsum.table.batch import Batch
from models import random_model


def explain(model, values):
    return explain_rows(model, Batch(np.arange(len(values)), np.asarray(values, np.float32)))


def crowd(seed):
    """A random model, and rows made of its rows' values in new combinations."""
    model, values = random_model(seed)
    rng = np.random.default_rng(seed)
    return model, np.vstack([values, rng.permuted(np.tile(values, (3, 1)), axis=0)])


def meets(rule, values):
    met = np.ones(len(values), bool)
    for condition in rule:
        column = values[:, condition.feature]
        inside = (condition.low <= column) & (column < condition.high)
        if condition.categories is not None:
            inside = np.isin(column, condition.categories)
        met &= np.where(np.isnan(column), condition.missing, inside)
    return met


def lines(folder):
    with (folder / "ties.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("seed", range(40))
def test_groups_causes_and_rules(seed):
    model, values = crowd(seed)
    explained = explain(model, values)
    sharing = defaultdict(list)
    for row, prediction in enumerate(explained.prediction.tolist()):
        sharing[tuple(prediction)].append(row)

    groups = find_ties(explained)
    sizes = sorted((len(rows) for rows in sharing.values() if len(rows) > 1), reverse=True)
    assert [group.size for group in groups] == sizes
    for group in groups:
        rows = sharing[group.prediction]
        assert group.rows.tolist() == rows[:50]
        met = meets(group.rule, values)
        assert met[rows].all()
        if (explained.leaves[rows] == explained.leaves[rows[0]]).all():
            assert group.cause == "same_leaves"
            assert met.sum() == group.size
            continue
        one_margin = (explained.margin[rows] == explained.margin[rows[0]]).all()
        assert group.cause == ("equal_sum" if one_margin else "saturated_link")
        for condition in group.rule:
            column, cuts = (
                values[rows, condition.feature],
                model.forest.thresholds(condition.feature),
            )
            for cut in cuts[(cuts > condition.low) & (cuts < condition.high)]:
                assert (column < cut).any() and (column >= cut).any()


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("seed", range(20))
def test_streamed_ties_equal_those_found_in_memory(seed, run, tmp_path):
    model, values = crowd(seed)
    explained = explain(model, values)
    groups, summary = find_ties(explained), run(model, values).ties

    assert summary.distinct == len(np.unique(explained.prediction, axis=0))
    assert +Counter(summary.groups) == Counter(group.cause for group in groups)
    assert sum(summary.rows.values()) == sum(group.size for group in groups)
    for ours, wanted in zip(summary.largest, groups[:50], strict=True):
        assert (ours.size, ours.cause) == (wanted.size, wanted.cause)
        assert np.array_equal(ours.rows, wanted.rows)
        assert ours.rule == wanted.rule
    written = [(int(at["size"]), at["cause"], int(at["first_row"])) for at in lines(tmp_path)]
    assert [size for size, *_ in written] == [group.size for group in groups]
    assert set(written) == {(group.size, group.cause, group.rows[0]) for group in groups}


@pytest.mark.parametrize("count", [63, 64, 65, 300])
def test_rules_over_many_categories(count):
    rng = np.random.default_rng(count)
    values = np.arange(count, dtype=np.float32).repeat(3)[:, None]
    data = xgb.DMatrix(
        values, rng.normal(size=count).repeat(3), feature_types=["c"], enable_categorical=True
    )
    groups = find_ties(explain(load_model(xgb.train({"max_depth": 3}, data, 3)), values))
    assert len(groups) > 5 and sum(group.size for group in groups) == len(values)
    for group in groups:
        met = meets(group.rule, values)
        assert met[group.rows].all() and met.sum() == group.size


def test_different_leaves_with_an_equal_sum(train, run, tmp_path):
    values = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], 4, axis=0)
    model = load_model(train(values, values.sum(axis=1), 2, eta=1, reg_lambda=0, max_depth=1))
    mixed, low, high = find_ties(explain(model, values))
    assert (mixed.size, mixed.cause, mixed.rule) == (8, "equal_sum", ())
    assert [(each.low, each.high) for each in low.rule] == [(-np.inf, 1)] * 2
    assert high.cause == "same_leaves"
    run(model, values)
    assert lines(tmp_path)[0]["rule"] == "no condition"


def test_rules_as_text(train, run, tmp_path):
    values = np.array([[x, c] for x in (-1.5, 0.1, 2, np.nan) for c in (0, 1, 2)] * 2, np.float32)
    labels = np.nan_to_num(values[:, 0], nan=9) + 30 * (values[:, 1] == 1)
    booster = train(values, labels, 1, ["年龄", "job"], ["q", "c"], reg_lambda=0)
    model = load_model(booster, categories={"job": ["厨师", "pilot", "vet"]})
    groups = run(model, values).ties.largest
    assert Condition(0, np.float32(0.1), 2) in groups[1].rule
    rules = [line["rule"] for line in lines(tmp_path)]
    assert any(rule.startswith("年龄 >= 0.1 and 年龄 < 2 and ") for rule in rules)
    assert any("or 年龄 is missing)" in rule for rule in rules)
    assert any("job in {厨师, vet}" in rule for rule in rules)
