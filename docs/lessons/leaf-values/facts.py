import json

import numpy as np
import xgboost as xgb

from leafsum.export.study import study
from leafsum.model.load import load_model

from lesson import (
    X,
    booster,
    eta,
    first,
    g,
    g2,
    gain,
    h,
    h2,
    iris,
    light,
    modest,
    params,
    penguins,
    recipe,
    reg_lambda,
    second,
    shallow,
    train,
    tree,
    trials,
    versicolor,
    worth,
    y,
    y_train,
)

stumps = study("penguin-stumps", booster, X, y)
explained = stumps.explained
forest = explained.forest
roots = forest.offsets[:-1]
ends = np.c_[forest.left[roots], forest.right[roots]].ravel()
assert forest.intercept[0] == 0
assert (explained.leaves == 2 - np.c_[light, shallow]).all()

sides = [(g, h, light), (g, h, ~light), (g2, h2, shallow), (g2, h2, ~shallow)]
G = np.array([gradient[side].sum() for gradient, _, side in sides])
H = np.array([hessian[side].sum() for _, hessian, side in sides])
sizes = [side.sum() for *_, side in sides]
by_hand, dumped = [*first, *second], forest.value[ends]
assert np.allclose(by_hand, dumped, rtol=0, atol=1e-7)
assert np.allclose(H, forest.cover[ends]) and h2.sum() < h.sum()
males, females = y[light].sum(), (1 - y[light]).sum()
assert G[0] == (females - males) / 2 > 0

steps = np.linspace(-2.6, 0.2, 57)
best = -G[0] / (H[0] + reg_lambda)
parabola, lowest, taken = (
    G[0] * w + (H[0] + reg_lambda) * w**2 / 2 for w in (steps, best, first[0])
)

worths = [worth(g[side], h[side]) for side in (light, ~light, slice(None))]
gains = [gain(g, h, light), gain(g2, h2, shallow)]
assert np.allclose(gains, forest.gain[roots])
assert np.isclose(worths[0], -2 * lowest)


def scan(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    distinct = np.unique(values)
    cuts = (distinct[1:] + distinct[:-1]) / 2
    return cuts, np.array([gain(g, h, values < cut) for cut in cuts])


masses, mass_gains = scan(X["body_mass_g"].to_numpy())
best_mass = masses[mass_gains.argmax()]
depth_gain = scan(X["bill_depth_mm"].to_numpy())[1].max()
assert best_mass == forest.threshold[0] and depth_gain < gains[0]


def first_tree(change: dict, data: xgb.DMatrix = train) -> dict:
    model = xgb.train(params | change, data, 1)
    learner = json.loads(model.save_raw("json"))["learner"]
    return learner["gradient_booster"]["model"]["trees"][0]


def light_leaf(change: dict) -> float:
    return first_tree(change)["split_conditions"][1]


assert np.isclose(light_leaf({"alpha": 5}), first[0] * (G[0] - 5) / G[0])
assert np.isclose(light_leaf({"max_delta_step": 0.5}), -0.5 * eta)
assert np.isclose(light_leaf({"num_parallel_tree": 2}), first[0] / 2)
assert np.isclose(
    light_leaf({"scale_pos_weight": 2}),
    -eta * (females / 2 - males) / (H[0] + males / 4 + reg_lambda),
)
assert first_tree({"gamma": gains[0] - 0.01})["left_children"][0] == 1
assert first_tree({"gamma": gains[0] + 0.01})["left_children"][0] == -1
assert np.isclose(tree["base_weights"][1], best)
for method in ("hist", "approx"):
    grown = first_tree({"tree_method": method})
    assert np.isclose(
        grown["split_conditions"][1], eta * grown["base_weights"][1]
    )

# The formula gives each leaf's G. If it holds, those give the split's gain.
bills = xgb.DMatrix(X, label=penguins["bill_length_mm"])
for loss in (
    {"objective": "reg:absoluteerror"},
    {"objective": "reg:quantileerror", "quantile_alpha": 0.8},
):
    for penalty in (0, 50):
        grown = first_tree(loss | {"base_score": 45, "lambda": penalty}, bills)
        weights = np.array(grown["sum_hessian"]) + penalty
        sums = -np.array(grown["split_conditions"][1:]) * weights[1:] / eta
        implied = (sums**2 / weights[1:]).sum() - sums.sum() ** 2 / weights[0]
        assert np.isclose(implied, grown["loss_changes"][0], rtol=1e-4)

light_share = y[light].mean()

sure = modest.predict(versicolor)[0]
reached = [trial.predict(versicolor)[0] for trial in trials]
assert round(float(sure), 1) == 0.8 and reached[0] == reached[4] > sure
assert np.ptp(reached[1:4]) < 0.002 and reached[5] > max(reached[:5])
sampled = xgb.train(recipe | {"subsample": 0.75}, iris, 100)
assert abs(sampled.predict(versicolor)[0] - sure) < 0.01
assert load_model(modest).forest.gain[-3] > 0, "its last tree still splits"


def climb(trial: xgb.Booster) -> tuple[np.ndarray, int]:
    """The versicolor's probability, by round, and how many trees split."""
    trees = load_model(trial).forest
    nodes = trial.predict(versicolor, pred_leaf=True)[0].astype(int)
    margins = np.r_[0, trees.value[trees.offsets[:-1] + nodes].cumsum()]
    return 1 / (1 + np.exp(-margins)), np.count_nonzero(nodes)


(capped, last_split), (uncapped, _) = climb(trials[1]), climb(trials[5])
rounds = np.arange(len(capped))
setosas = (y_train == 0).sum()
assert setosas < (y_train == 1).sum()
ceiling = 0.5 + np.sqrt(0.25 - recipe["min_child_weight"] / setosas)
assert abs(ceiling - reached[1]) < 0.002
assert np.ptp(capped[last_split:]) < 0.001
first_cover = load_model(modest).forest.cover[2]
first_share = first_cover / (first_cover + recipe["lambda"])

heavy_free = -eta * G[1] / H[1]
assert np.isclose(first_tree({"lambda": 0})["split_conditions"][2], heavy_free)
lone = [eta * 0.5 / (0.25 + penalty) for penalty in (0, reg_lambda)]
pruned_leaves = (
    xgb.train(params | {"gamma": 100}, train, 1).get_dump()[0].count("leaf")
)
