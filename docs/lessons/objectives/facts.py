from collections.abc import Callable

import numpy as np
import xgboost as xgb

from leafsum.export.study import study

from lesson import (
    X,
    booster,
    contributions,
    factors,
    flowers,
    log_margin,
    margin,
    measures,
    parallel,
    params,
    patients,
    plain,
    progress,
    recipe,
    row,
    softmax,
    steps,
    tree_info,
    tweedie,
    y,
)

three_species = study("three-species", booster, X, y)
explained = three_species.explained
forest = explained.forest
probability = explained.prediction[row]

assert (forest.tree_output == np.arange(forest.trees) % 3).all()
assert not forest.intercept.any() and len(set(np.bincount(y))) == 1
assert np.allclose(margin, explained.margin[row], atol=1e-6)
assert np.allclose(softmax(margin), probability, atol=1e-6)
assert np.allclose(contributions[row].sum(axis=1), margin, atol=1e-6)
assert y[row] == 1 and margin[0] < 0 < margin[1] < margin[2]
assert probability[1] < 0.5

ledger = steps.reshape(forest.rounds, 3)
rounds = np.arange(forest.rounds + 1)
running = np.r_[np.zeros((1, 3)), ledger.cumsum(axis=0)].T
powers = np.exp(margin)
sigmoids = 1 / (1 + np.exp(-margin))
unmoved = np.allclose(softmax(margin + 10), softmax(margin))
assert unmoved
versus = contributions[row, 2] - contributions[row, 1]
assert np.isclose(
    versus.sum(), np.log(probability[2] / probability[1]), atol=1e-6
)
assert (np.diff(running[0]) < 0).all()

shorter = xgb.DMatrix(X[[row]] - [0, 0, 0.3, 0])
new_margin = booster.predict(shorter, output_margin=True)[0]
assert new_margin[0] == explained.margin[row, 0]
assert booster.predict(shorter)[0, 0] != probability[0]

assert (tree_info(parallel) == np.arange(24) // 2 % 3).all()
assert tree_info(parallel)[7] == 0

roots = parallel.trees_to_dataframe().query("Node == 0")
assert (roots["Target"] == tree_info(parallel)).all()

# The lesson's gradients are the earlier ones: XGBoost 3.2.0's own objective
# gave this row these probabilities.
assert np.allclose(probability, [0.1303404, 0.3746157, 0.4950439], atol=1e-6)


def todays_gradients(margins: np.ndarray, _: xgb.DMatrix) -> tuple:
    errors = softmax(margins) - np.eye(3)[y]
    return errors, np.abs(errors)


built_in, spelled_out = (
    xgb.train(params, flowers, forest.rounds, obj=obj).predict(flowers)
    for obj in (None, todays_gradients)
)
assert np.allclose(built_in, spelled_out, atol=1e-6)
assert not np.allclose(built_in, explained.prediction, atol=0.01)

identity_link = study("diabetes-identity", plain, measures, progress)
log_link = study("diabetes-log", tweedie, measures, progress)
added, multiplied = identity_link.explained, log_link.explained
assert np.isclose(added.forest.intercept[0], progress.mean())
assert (added.margin == added.prediction).all()
assert np.isclose(np.exp(log_margin), multiplied.prediction[0, 0])
assert np.isclose(factors.prod(), multiplied.prediction[0, 0])
names = added.forest.names
bmi = names.index("bmi")
log_shares = multiplied.contributions[0, 0]
top_two = np.argsort(-added.contributions[0, 0, :-1])[:2]
assert {names[j] for j in top_two} == {"bmi", "s5"}
assert factors[bmi] > 1


def links_hold(link: Callable, objectives: str, label: np.ndarray) -> None:
    data = xgb.DMatrix(X, label=label)
    for objective in objectives.split():
        model = xgb.train(recipe | {"objective": objective}, data, 1)
        expected = link(model.predict(data, output_margin=True))
        assert np.allclose(model.predict(data), expected), objective


links_hold(
    lambda m: m,
    "reg:squarederror reg:absoluteerror rank:ndcg",
    y == 1,
)
links_hold(
    lambda m: 1 / (1 + np.exp(-m)), "binary:logistic reg:logistic", y == 1
)
links_hold(np.exp, "count:poisson reg:gamma reg:tweedie survival:cox", y + 1)
links_hold(lambda m: m > 0, "binary:hinge", y == 1)


def shapes_of(model: xgb.Booster, data: xgb.DMatrix) -> list[tuple]:
    modes = [{}, {"pred_leaf": True}, {"pred_contribs": True}]
    return [model.predict(data, **mode).shape for mode in modes]


picker = xgb.train(params | {"objective": "multi:softmax"}, flowers, 4)
assert picker.get_dump() == xgb.train(params, flowers, 4).get_dump()
picked = picker.predict(flowers, output_margin=True).argmax(axis=1)
assert (picker.predict(flowers) == picked).all()
petals = xgb.DMatrix(X[:, :2], label=X[:, 2:])
vector = xgb.train(params | {"multi_strategy": "multi_output_tree"}, flowers, 4)
assert shapes_of(plain, patients) == [(442,), (442, 10), (442, 11)]
assert shapes_of(booster, flowers) == [(150, 3), (150, 12), (150, 3, 5)]
assert shapes_of(picker, flowers) == [(150,), (150, 12), (150, 3, 5)]
assert shapes_of(xgb.train({}, petals, 4), petals) == [
    (150, 2),
    (150, 8),
    (150, 2, 3),
]
assert plain[:1].predict(patients, pred_leaf=True).shape == (442,)
assert shapes_of(vector, flowers) == [(150, 3), (150, 4), (150, 3, 5)]

unnamed = xgb.train({}, flowers, 1, obj=lambda m, _: (m, m**0))
assert '"reg:squarederror"' in unnamed.save_config()
round_of_seven = 7 // (
    len(tree_info(parallel)) // parallel.num_boosted_rounds()
)
