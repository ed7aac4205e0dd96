import numpy as np
from loan_book import FEATURES
from sklearn.metrics import roc_auc_score

from leafsum.export.study import study

from lesson import (
    a,
    b,
    fit,
    isotonic,
    margin,
    p_isotonic,
    p_overfit,
    p_plain,
    p_platt,
    p_restored,
    p_sampled,
    p_undone,
    p_weighted,
    plain,
    reliability,
    sigmoid,
    test,
    train,
    unseen,
    w,
    weighted,
)

y, truth = test["default"].to_numpy(), test["true_probability"].to_numpy()
loans = study("loans-weighted", weighted, test[FEATURES][:200], y[:200])

boosters = {1: plain, w: weighted}
boosters |= {k: fit(train, scale_pos_weight=k) for k in (2, 3, 5, 20)}
margins = {k: margin(boosters[k], test) for k in sorted(boosters)}
aucs = {k: roc_auc_score(y, each) for k, each in margins.items()}
assert max(aucs.values()) < aucs[1] + 0.01, "no weight ranks much better"
assert np.ptp(list(aucs.values())) < 0.03

# The plain model.
bands = reliability(p_plain)
crowded = bands[bands["rows"] > 200]
assert (crowded["predicted"] - crowded["truth"]).abs().max() < 0.03
top_rows = bands["rows"].iloc[-1]
assert top_rows < 10
over_half, truly_over_half = (p_plain > 0.5).mean(), (truth > 0.5).mean()
assert over_half < truly_over_half < 0.03

# The weighted one.
assert round((1 - train["default"]).sum() / train["default"].sum()) == w
top = reliability(p_weighted).iloc[-1]
assert top["predicted"] > 0.75 and max(top["defaulted"], top["truth"]) < 0.4
shift, log_w = (margins[w] - margins[1]).mean(), np.log(w)
assert 0 < log_w - shift < 0.2 and (margins[w] - margins[1]).std() > 0.1
assert p_undone.mean() < truth.mean()
assert np.allclose(p_undone, p_weighted / (p_weighted + w * (1 - p_weighted)))

scores = [p_plain, p_weighted, p_undone, p_sampled, p_restored]
scores += [p_overfit, p_platt, p_isotonic]
means = [p.mean() for p in scores]
errors = [np.abs(p - truth).mean() for p in scores]
rankings = [roc_auc_score(y, p) for p in scores]
assert errors[0] == min(errors) and errors[2] < errors[0] + 0.005
assert errors[2] < errors[4] < errors[3] / 5
assert max(errors[6:]) < errors[5] and min(errors[6:]) > 1.5 * errors[0]
assert np.allclose(rankings[1:6:2], rankings[2:7:2], rtol=0, atol=1e-5)
assert max(rankings[1:5]) < rankings[0]
assert rankings[7] < rankings[6] < rankings[0] - 0.05

# The overfitted one.
sure = p_overfit < 0.01
sure_rate = y[sure].mean()
assert sure.mean() > 0.5 and min(sure_rate, truth[sure].mean()) > 0.05
assert 0 < a < 0.5 and len(np.unique(p_platt)) == len(np.unique(p_overfit))
levels, tied = np.unique(p_isotonic, return_counts=True)
zeros = p_isotonic == 0
assert len(levels) < 100 and y[zeros].sum() > 0
sweep = np.linspace(*np.quantile(unseen, [0.005, 0.995]), 240)
platt_curve, isotonic_curve = sigmoid(a * sweep + b), isotonic.predict(sweep)

# The exercises.
said, weight = 0.8, 4
said_odds = said / (1 - said)
meant = sigmoid(np.log(said_odds / weight))
one_in, sampled_margin = 10, 0.5
restored_margin = sampled_margin - np.log(one_in)
even = 1 / (1 + w)
assert ((p_weighted >= 0.5) == (p_undone >= even)).all()
