import numpy as np
import xgboost as xgb

from leafsum.export.study import study
from leafsum.model.load import load_model

from lesson import (
    X,
    booster,
    cuts,
    gains,
    history,
    lamp,
    limits,
    methods,
    params,
    recipe,
    residuals,
    start,
    train,
    wide,
    worth,
    x,
    y,
)

stumps = study("penguin-splits", booster, X, y)
forest = stumps.explained.forest
roots = forest.offsets[:-1]
errors, chosen, won = np.array(history).T
assert (chosen == forest.threshold[roots]).all()
assert np.allclose(won, forest.gain[roots], rtol=1e-5)
assert np.allclose(y - residuals, stumps.explained.margin[:, 0])
assert (np.diff(errors) < 0).all() and (np.diff(won) < 0).all()
assert len(set(chosen)) < len(chosen), "a threshold comes back"
assert ((x[:, None] >= chosen[-2:]).sum(axis=0) == 1).all()
last_error = np.sqrt(np.mean(residuals**2))

best, short = chosen[0], x < chosen[0]
sides = [(y - start)[side] for side in (short, ~short, slice(None))]
sums, counts = [side.sum() for side in sides], [len(side) for side in sides]
worths = [worth(side) for side in sides]
assert np.isclose(worths[0] + worths[1] - worths[2], won[0])
assert load_model(wide).forest.feature[0] == 0


def trained(change: dict, rounds: int = 1) -> xgb.Booster:
    return xgb.train(params | change, xgb.DMatrix(X, label=y), rounds)


exact, fine, coarse = (trained(method) for method in methods)
on_value, binned = (load_model(each).forest for each in (fine, coarse))
below, above = x[short].max(), x[~short].min()
assert best == (below + above) / 2 and on_value.threshold[0] == above
assert np.allclose(exact.predict(train), fine.predict(train))
assert np.isclose(on_value.gain[0], won[0]) and binned.gain[0] < won[0]
between = xgb.DMatrix(X[:1] * 0 + best)
leaf_of = [int(m.predict(between, pred_leaf=True)[0]) for m in (exact, fine)]
assert leaf_of == [2, 1]

gamma, least = limits[1]["gamma"], limits[2]["min_child_weight"]
pruned, heavy = (load_model(trained(limit, 8)).forest for limit in limits[1:])
kept = (pruned.left >= 0).sum()
assert kept == (won >= gamma).sum() < len(won) == pruned.trees
lefts = (x[:, None] < cuts).sum(axis=0)
allowed = np.minimum(lefts, len(x) - lefts) >= least
assert set(heavy.threshold[heavy.left >= 0]) <= set(cuts[allowed])
assert heavy.threshold[0] == cuts[allowed][gains[allowed].argmax()]
assert counts[1] < least

deep, flat = (
    load_model(xgb.train(recipe | {"tree_method": method}, lamp, 1)).forest
    for method in ("exact", "hist")
)
assert deep.gain[0] < recipe["gamma"] < deep.gain[1:3].min()
assert len(deep.left) == 7 and len(flat.left) == 1

unpenalised = load_model(trained({"lambda": 0})).forest
assert unpenalised.threshold[0] == best
squares = [side.var() * len(side) for side in sides]
free_gain = squares[2] - squares[0] - squares[1]
assert np.isclose(free_gain, unpenalised.gain[0])
strict = (load_model(trained({"gamma": 1}, 8)).forest.left >= 0).sum()
assert strict == (won >= 1).sum()
logged = xgb.train(params, xgb.DMatrix(np.log(X), label=y), 8)
unmoved = bool(
    np.allclose(logged.predict(xgb.DMatrix(np.log(X))), booster.predict(train))
)
assert unmoved
