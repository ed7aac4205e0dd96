import json

import numpy as np
import xgboost as xgb

from leafsum.export.study import study

from lesson import (
    X,
    average_leaves,
    base_score,
    bias,
    biases,
    booster,
    forgotten,
    given,
    intercept,
    leaf_sum,
    leaves_only,
    margin,
    params,
    penguins,
    read_base_score,
    rows,
    second,
    slices,
    start,
    with_start,
    wrapper,
    y,
)

chinstraps = study("chinstraps", booster, X, y)
forest = chinstraps.explained.forest
assert np.allclose(margin - leaf_sum, intercept, atol=1e-5)
assert np.allclose(leaves_only, leaf_sum, atol=1e-5)
assert np.isclose(base_score, y.mean())
assert np.isclose(intercept, forest.intercept[0])
assert np.isclose(bias, intercept + average_leaves)
assert margin.mean() < bias < intercept
assert wrapper.base_score is None
assert np.allclose(wrapper.intercept_, base_score)
points = leaves_only[np.unique(margin, return_index=True)[1]], np.unique(margin)
flipped = ((leaf_sum >= 0) != (margin >= 0)).sum()
assert flipped > 0

config = json.loads(booster.save_config())
stored = config["learner"]["learner_model_param"]["base_score"]
assert stored.startswith("[")

extra = forest.trees - 1
assert np.allclose(slices.sum(axis=0), margin + extra * intercept, atol=1e-4)
assert np.array_equal(
    booster.predict(rows, output_margin=True, iteration_range=(3, 4)), slices[3]
)


def measure(change: dict, label: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """base_score, and the intercept as it shows in the margins."""
    data = xgb.DMatrix(X, label=label)
    model = xgb.train(params | change, data, 1)
    margins = model.predict(data, output_margin=True)
    from_zero = xgb.DMatrix(X, base_margin=0 * margins)
    gaps = margins - model.predict(from_zero, output_margin=True)
    return read_base_score(model), np.atleast_1d(gaps[0])


kilograms = penguins["body_mass_g"] / 1000
measured = {
    objective: np.ravel(measure({"objective": objective}, kilograms))
    for objective in (
        "reg:squarederror",
        "reg:absoluteerror",
        "count:poisson",
        "reg:gamma",
        "reg:tweedie",
    )
}
assert np.allclose(measured["reg:squarederror"], kilograms.mean())
assert np.allclose(measured["reg:absoluteerror"], kilograms.median())
squares = np.arange(len(y) - 1) ** 2
skewed = xgb.DMatrix(X[1:], label=squares)
by_median = xgb.train(params | {"objective": "reg:absoluteerror"}, skewed, 1)
lower_middle = squares[len(squares) // 2 - 1]
assert read_base_score(by_median) == lower_middle < np.median(squares)
for objective in ("count:poisson", "reg:gamma", "reg:tweedie"):
    assert np.allclose(
        measured[objective], [kilograms.mean(), np.log(kilograms.mean())]
    )
per_class = measure(
    {"objective": "multi:softprob", "num_class": 3},
    penguins["species"].factorize()[0],
)
assert len(per_class[0]) == 3 and np.allclose(*per_class, atol=1e-6)
weighted_score, weighted_intercept = np.ravel(
    measure({"scale_pos_weight": 4}, y)
)
assert np.isclose(weighted_score, 4 * y.sum() / (3 * y.sum() + len(y)))
even_intercept = measure({"base_score": 0.5}, y)[1][0]
assert even_intercept == 0

masses = xgb.DMatrix(X, label=kilograms)
regressor = xgb.train(params | {"objective": "reg:squarederror"}, masses, 10)
assert np.isclose(
    regressor.predict(masses, pred_contribs=True)[0, -1],
    regressor.predict(masses).mean(),
)

assert set(penguins["island"][y == 1]) == {"Dream"}
assert np.ptp(biases - start) < 1e-5
assert np.allclose(
    second.predict(with_start, output_margin=True) - start,
    second.predict(rows, output_margin=True) - intercept,
    atol=1e-5,
)
reloaded = xgb.Booster(model_file=second.save_raw("json"))
assert np.array_equal(reloaded.predict(rows), forgotten)
largest_slip = np.abs(given - forgotten).max()

rare_intercept = np.log(0.01 / 0.99)
frauds = xgb.DMatrix(X[:100], label=np.arange(100) == 0)
assert np.isclose(read_base_score(xgb.train(params, frauds, 1)), 0.01)
wrong_gap = base_score - intercept
assert wrong_gap > 0
