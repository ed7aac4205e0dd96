import numpy as np
import xgboost as xgb

from leafsum.export.study import study

from lesson import (
    X_test,
    X_train,
    booster,
    contributions,
    mean_size,
    model,
    nodes,
    params,
    scores,
    shuffled,
    splits,
    twin,
    types,
    y_test,
    y_train,
)

noisy = study("penguin-noise", booster, X_test, y_test)
forest = noisy.explained.forest
assert list(scores.index) == list(X_test.columns)

ranks = scores.rank(ascending=False, method="min").astype(int)
last = len(scores)
assert ranks.weight.noise == ranks.total_cover.noise == ranks.gain.gentoo == 1
assert ranks.gain.noise == ranks.weight.gentoo == last
assert list(ranks.total_gain.index[:3]) == list(mean_size.nlargest(3).index)
assert list(ranks.total_gain[:3]) == [1, 2, 3]
assert scores.total_gain.noise > scores.total_gain.bill_length
assert mean_size.noise > mean_size.bill_depth
assert np.allclose(
    scores.loc["noise", types],
    [
        len(splits),
        *splits["Gain"].agg(["sum", "mean"]),
        *splits["Cover"].agg(["sum", "mean"]),
    ],
)
assert booster.get_score() == scores.weight.to_dict()
assert np.allclose(model.feature_importances_, scores.gain / scores.gain.sum())

distinct = X_train.nunique()
assert distinct.idxmax() == "noise" and distinct.gentoo == 2
rounds = np.arange(forest.trees + 1)
so_far = {
    name: np.searchsorted(nodes["Tree"][nodes["Feature"] == name], rounds)
    for name in ("noise", "flipper", "gentoo")
}
assert so_far["noise"][-1] == scores.weight.noise
by_round = nodes[nodes["Feature"] != "Leaf"].groupby("Tree")["Gain"].sum()
early_gain = by_round[:5].sum() / by_round.sum()
early_splits = (nodes["Feature"][nodes["Tree"] < 5] != "Leaf").sum()
early_share = early_splits / scores.weight.sum()

assert shuffled.train.noise > 0.1 and shuffled.test.noise <= 0
assert (shuffled.test[["bill_length", "bill_depth"]] < 0.02).all()
signed_mean = contributions[:, 0].mean()
assert abs(signed_mean) < mean_size.gentoo / 4

assert "gentoo_copy" not in twin.get_booster().get_score()
assert np.array_equal(
    twin.feature_importances_, [*model.feature_importances_, 0]
)
swapped = xgb.XGBRegressor(**params).fit(
    X_train.assign(copy=X_train["gentoo"])[["copy", *X_train.columns]], y_train
)
assert swapped.feature_importances_[1] == 0 < swapped.feature_importances_[0]


def error(regressor: xgb.XGBRegressor) -> float:
    return np.sqrt(((regressor.predict(X_test) - y_test) ** 2).mean())


small = xgb.XGBRegressor(**params | {"n_estimators": 15, "max_depth": 2})
small_weights = small.fit(X_train, y_train).get_booster().get_score()
small_noise, small_splits = small_weights["noise"], sum(small_weights.values())
errors = error(model), error(small)
assert errors[1] < errors[0]
assert small_noise / small_splits < scores.weight.noise / scores.weight.sum()
assert small.score(X_train, y_train) < model.score(X_train, y_train)
