import numpy as np
from loan_book import FEATURES
from sklearn.metrics import confusion_matrix, roc_auc_score

from leafsum.analysis.ties.groups import find_ties
from leafsum.export.study import study

from lesson import (
    auc,
    break_even,
    coarse,
    cost,
    edge,
    ks,
    ks_cut,
    lift,
    loss,
    p,
    profit,
    quota,
    refused,
    shallow,
    test,
    y,
)

truth = test["true_probability"].to_numpy()
loans = study("loans-coarse", shallow[:2], test[FEATURES][:200], y[:200])
assert {tie.cause for tie in find_ties(loans.explained)} == {"same_leaves"}

(kept, lost), (missed, caught) = confusion_matrix(y, p >= 0.5)
good, bad = kept + lost, missed + caught
accuracy, approve_all = (kept + caught) / len(y), good / len(y)
assert abs(accuracy - approve_all) < 0.005 and caught / bad < 0.1

# AUC counts pairs, and KS is the widest gap.
pairs = np.sign(p[y == 1, None] - p[y == 0])
assert np.isclose((pairs.mean() + 1) / 2, auc)
best_auc = roc_auc_score(y, truth)
assert auc < best_auc < 0.8
ks_caught, ks_lost = ((p[y == label] >= ks_cut).mean() for label in (1, 0))
assert np.isclose(ks_caught - ks_lost, ks) and abs(ks_cut - y.mean()) < 0.02
top_rate = lift[0] * y.mean()


def expected_cost(refuse: np.ndarray) -> float:
    return loss * truth[~refuse].sum() + profit * (1 - truth[refuse]).sum()


policies = [np.zeros(len(y), bool), p >= 0.5, p >= ks_cut, p >= break_even]
refusals = [refuse.mean() for refuse in policies]
costs = [cost(refuse) for refuse in policies]
expected = [expected_cost(refuse) for refuse in policies]
assert np.argmin(costs) == np.argmin(expected) == 3
grid = [p >= cut / 100 for cut in range(101)]
assert expected[3] < 1.01 * min(map(expected_cost, grid))
dragged = min(grid, key=cost)
assert expected[3] - expected_cost(dragged) < (costs[3] - cost(dragged)) / 2
ks_loss = good / bad
assert np.isclose(
    ks_loss * y[p < ks_cut].sum() + (1 - y[p >= ks_cut]).sum(), good * (1 - ks)
), "at this loss, the cost falls as the gap grows"

# The tie at the cut.
above, through = (coarse > edge).sum(), (coarse >= edge).sum()
assert above < quota < through
taken = refused[refused["score"] == edge]
left = test[coarse == edge].drop(taken.index)
taken_risk, left_risk = (g["true_probability"].mean() for g in (taken, left))
assert taken_risk > left_risk + 0.02
margin = shallow[:2].inplace_predict(test[FEATURES], predict_type="margin")
assert len(np.unique(margin)) == len(np.unique(coarse))

sizes = [2, 5, 10, 40]
finer = [shallow[:size].inplace_predict(test[FEATURES]) for size in sizes]
finer.append(finer[-1].round(2))
distinct = [len(np.unique(each)) for each in finer]
at_edge = [(each == np.sort(each)[-quota]).sum() for each in finer]
finer_auc = [roc_auc_score(y, each) for each in finer]
assert distinct[:4] == sorted(distinct[:4]) and at_edge[3] < 10 < at_edge[4]

# The exercises.
recall, precision = caught / bad, caught / (caught + lost)
own_loss, own_profit = 9000, 1500
own_cut = own_profit / (own_profit + own_loss)
same_auc = bool(np.isclose(roc_auc_score(y, p / 2), auc))
