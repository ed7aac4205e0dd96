import numpy as np
import xgboost as xgb

from leafsum.export.study import study
from leafsum.model.load import load_model

from lesson import (
    X_test,
    X_train,
    closer,
    params,
    probability,
    scores,
    test,
    today,
    train,
    y_test,
    y_train,
)

walkthrough = study("walkthrough", "walkthrough.json", X_test, y_test)
explained = walkthrough.explained
forest = explained.forest
version = xgb.__version__

petals = [X_train[y_train == label][:, 2:].T for label in (0, 1)]
longest_setosa, shortest_versicolor = petals[0][0].max(), petals[1][0].min()
assert longest_setosa < shortest_versicolor
assert petals[0][1].max() < petals[1][1].min()
assert forest.depth.max() == 1, "every tree is a stump"

rows = np.arange(len(X_test))
today_probability = today.predict(test)
models = [forest, load_model(today).forest, load_model(closer).forest]
intercepts = [model.intercept[0] for model in models]
distinct = [
    np.unique(found)
    for found in (probability, today_probability, closer.predict(test))
]
assert len(distinct[0]) == len(distinct[2]) < len(distinct[1])
assert intercepts[0] == 0 == intercepts[2] != intercepts[1]
assert np.isclose(
    intercepts[1], np.log(y_train.mean() / (1 - y_train.mean())), atol=1e-6
)
assert ((today_probability >= 0.5) == (probability >= 0.5)).all()
assert set(scores.values()) == {1}

old_thresholds, new_thresholds = (
    models[0].thresholds(2),
    models[1].thresholds(2),
)
assert (
    longest_setosa < old_thresholds.min()
    and old_thresholds.max() < shortest_versicolor
)
assert np.isin(new_thresholds, X_train[:, 2].astype(np.float32)).all()

default_rounds = xgb.train(params, train).num_boosted_rounds()
fast_probability = (
    xgb.train(params | {"eta": 0.3}, train, 100).predict(test).max()
)
assert fast_probability > today_probability.max()
