from collections.abc import Iterator

import numpy as np
import pandas as pd
import xgboost as xgb
from sklearn.metrics import log_loss

from leafsum.export.study import study
from leafsum.model.load import load_model

from lesson import (
    X_test,
    adder,
    astray,
    backwards,
    best,
    binned,
    booster,
    count_distinct,
    dart,
    errors,
    from_booster,
    from_wrapper,
    intercept,
    leaves,
    loaded,
    pairs,
    records,
    rounded,
    scaled,
    steps,
    stunted,
    sure,
    test,
    trees,
    walk,
    weights,
    wrapper,
    y_test,
    y_train,
)

rounds = np.arange(1, booster.num_boosted_rounds() + 1)
losses = np.array(wrapper.evals_result()["validation_0"]["logloss"]).round(5)
assert losses.argmin() + 1 == best[1] == len(rounds) - 20
assert np.isclose(log_loss(y_test, from_wrapper), losses.min(), atol=1e-4)
assert (booster.predict(test, iteration_range=best) == from_wrapper).all()
assert (booster[: best[1]].predict(test) == from_wrapper).all()
widest_gap = np.abs(from_wrapper - from_booster).max()
flipped = ((from_wrapper > 0.5) != (from_booster > 0.5)).sum()
assert flipped > 1
assert wrapper.apply(X_test).shape[1] == best[1]
one_short = booster.predict(test, iteration_range=(0, booster.best_iteration))
one_short_gap = np.abs(one_short - from_wrapper).max()
assert one_short_gap > 0

assert len(set(wrapper.predict_proba(backwards.to_numpy())[:, 1])) == 1
assert (
    wrapper.predict_proba(backwards[booster.feature_names])[:, 1]
    == from_wrapper
).all()
unnamed = xgb.train({}, xgb.DMatrix(X_test.to_numpy(), label=y_test), 1)
assert unnamed.predict(xgb.DMatrix(backwards)).shape == y_test.shape
assert unnamed.predict(xgb.DMatrix(X_test.to_numpy()[:, :3])).size == len(
    y_test
)

assert astray["float"] > 0 == astray["float32"]


def splits_of(node: dict) -> Iterator[dict]:
    if "leaf" not in node:
        yield node
        for child in node["children"]:
            yield from splits_of(child)


# A threshold that the dump prints a little above the value that it stands for.
printed = next(
    node["split_condition"]
    for tree in trees
    for node in splits_of(tree)
    if node["split_condition"] > round(node["split_condition"], 1)
)
typed = round(printed, 1)
assert typed < printed and np.float32(typed) == np.float32(printed)
assert (rounded == typed).any(axis=None)
assert np.isin(
    load_model(binned).forest.thresholds(0), np.float32(rounded["radius"])
).all()
half_cast = [
    {name: float(np.float32(value)) for name, value in row.items()}
    for row in records
]
half_leaves = [[walk(tree, row, float) for tree in trees] for row in half_cast]
half_astray = (half_leaves != leaves).any(axis=1).sum()
assert half_astray > 0
exact_up_to = 2**24
assert int(np.float32(exact_up_to + 1)) == exact_up_to

dropout = study("dart", dart, X_test, y_test)
dart_margin = dropout.explained.margin[0, 0]
assert np.isclose(intercept + (weights * steps).sum(), dart_margin, atol=1e-5)
assert np.isclose(dart.predict(test, pred_contribs=True)[0].sum(), dart_margin)
weighted = dropout.explained.leaf_values
assert np.ptp((weighted / weights - weighted).sum(axis=1)) > 0.1

shares = booster.predict(test, pred_contribs=True).sum(axis=1)
margin = booster.predict(test, output_margin=True)
assert np.allclose(shares, margin, atol=1e-5) and (shares != margin).any()
assert not np.allclose(
    shares, wrapper.predict(X_test, output_margin=True), atol=0.1
)


def stump_on(values: list, method: str) -> tuple:
    """The root's line in the dump, and its threshold in the frame and model."""
    data = xgb.DMatrix(pd.DataFrame({"x": values}), label=[0, 1])
    stump = xgb.train({"tree_method": method}, data, 1)
    assert list(stump.predict(data, pred_leaf=True)) == [1, 2]
    return (
        stump.get_dump()[0].splitlines()[0],
        stump.trees_to_dataframe()["Split"][0],
        load_model(stump).forest.threshold[0],
    )


line, framed, true = stump_on([1, 2], "exact")
assert "[x<2]" in line and framed == 2 and true == 1.5
line, framed, true = stump_on([False, True], "hist")
assert line == "0:[x] yes=1,no=2" and pd.isna(framed) and true == 1

assert "model.json" not in errors
assert "Invalid model format" in errors["dump.json"]
assert "Expecting" in errors["renamed.json"]
assert "The binary format has been deprecated" in errors["old.model"]
assert (loaded.predict(test) == from_booster).all()
assert loaded.best_iteration == booster.best_iteration
for sign in "[]<":
    try:
        xgb.DMatrix(pairs, feature_names=[sign, "b"])
    except ValueError:
        continue
    raise AssertionError(f"{sign} is allowed in a name")

healthy = count_distinct(booster, X_test)
no_splits = count_distinct(stunted, X_test)
out_of_range = count_distinct(booster, scaled)
equal_sums = count_distinct(adder, pairs)
saturated = count_distinct(sure, X_test)
assert healthy[0] > healthy[1] == healthy[3] > 1
assert no_splits[1:] == out_of_range[1:] == [1, 1, 1]
assert not stunted.get_score()
total_cover = len(y_train) * y_train.mean() * (1 - y_train.mean())
assert total_cover < 2 * 60
forest = load_model(booster, rounds="all").forest
assert all(
    scaled.iloc[:, j].max() < forest.thresholds(j).min() for j in range(4)
)
assert equal_sums == [4, 4, 3, 3]
assert saturated[1] == saturated[2] > saturated[3]

sure_margin, sure_score = (
    sure.predict(test, output_margin=True),
    sure.predict(test),
)
merged = [
    np.unique(sure_margin[sure_score == score]) for score in set(sure_score)
]
assert all(group.min() > 5 for group in merged if len(group) > 1)
at_17 = xgb.DMatrix(X_test[:1], base_margin=[17])
assert stunted.predict(at_17)[0] == 1

(cause_of_one_score,) = (
    name
    for name, model, counts in [
        ("no-splits", stunted, no_splits),
        ("out-of-range", booster, out_of_range),
        ("saturation", sure, saturated),
    ]
    if len(model.get_score()) == 4 and counts[0] > counts[3] == 1
)
