import numpy as np
import xgboost as xgb
from sklearn.metrics import roc_auc_score

from leafsum.export.study import study

from lesson import (
    X,
    book,
    booster,
    codes,
    first,
    ids,
    leaves,
    margin,
    nearest,
    pool,
    rivals,
    scaled,
    second,
    shared,
    stacked,
    test,
    values,
    y,
)

shown = slice(test.start, test.start + len(pool))
applicants = study("loan-leaves", booster, X[shown], y[shown])
explained = applicants.explained
forest = explained.forest
intercept = forest.intercept[0]
assert (explained.leaves == pool).all()
assert np.allclose(margin, intercept + codes @ values, rtol=0, atol=1e-5)

widths = [len(each) for each in ids]
columns, most = codes.shape[1], 2**3
assert columns == sum(widths) and min(widths) < max(widths) == most
assert (codes.sum(axis=1) == forest.trees).all()
assert min(ids[0]) > 0, "ids do not start at zero"

truth = book["true_probability"].to_numpy()


def losses(p: np.ndarray, rows: slice = test) -> np.ndarray:
    return -np.log(np.where(y[rows], p[rows], 1 - p[rows]))


def measures(p: np.ndarray) -> tuple[float, float, float]:
    error = np.abs(p - truth)[test].mean()
    return losses(p).mean(), roc_auc_score(y[test], p[test]), error


half, full, linear_only = rivals.values()
leaky, careful = stacked[1, "same"], stacked[30, "new"]
contest = [
    measures(p) for p in (half, leaky, careful, full, linear_only, truth)
]
loss, _, error = np.array(contest).T
assert loss[1] > loss[0] > loss[2] > loss[4] > loss[5]
assert error[1] > error[0] > error[2] > max(error[3], error[4])
paired = losses(careful) - losses(full)
noise = paired.std() / np.sqrt(len(paired))
assert abs(paired.mean()) < noise, "a draw"

fit_same, fit_new = losses(leaky, first), losses(stacked[1, "new"], second)
assert fit_same.mean() < fit_new.mean()
assert fit_same.mean() < losses(truth, first).mean()
for alpha in (1, 30):
    same, new = (losses(stacked[alpha, name]) for name in ("same", "new"))
    assert new.mean() < same.mean()
assert losses(stacked[1, "new"]).mean() > loss[0], "the default is too weak"

risk, points = truth[shown], scaled[shown]
distances = np.square(points[:, None] - points).sum(axis=2)
np.fill_diagonal(distances, np.inf)
by_leaves = np.abs(risk - risk[shared.argmax(axis=1)]).mean()
by_distance = np.abs(risk - risk[distances.argmin(axis=1)]).mean()
by_chance = np.abs(risk - risk[:, None])[shared >= 0].mean()
assert max(by_leaves, by_distance) < 0.5 * by_chance
assert abs(by_leaves / by_distance - 1) < 0.1

ones = codes[[test.start, test.start + nearest[0]]].toarray()
in_common, differing = int(ones[0] @ ones[1]), int((ones[0] != ones[1]).sum())
assert in_common == shared[0, nearest[0]]
assert differing == 2 * (forest.trees - in_common)

again = xgb.train(
    {"objective": "binary:logistic", "max_depth": 3, "nthread": 1},
    xgb.DMatrix(X[second], label=y[second]),
    1,
)
reached = again.predict(xgb.DMatrix(X[test]), pred_leaf=True).ravel()
still_valid = bool((reached == leaves[test, 0]).all())
assert not still_valid
