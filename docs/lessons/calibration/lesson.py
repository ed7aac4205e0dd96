# %% train
import numpy as np
import xgboost as xgb
from loan_book import FEATURES, loan_book

book = loan_book()  # simulated
train, spare, test = book[:6000], book[6000:9000], book[9000:]
params = {
    "objective": "binary:logistic",
    "max_depth": 3,
    "eta": 0.15,
    "nthread": 1,
}


def fit(rows, **changes):
    data = xgb.DMatrix(rows[FEATURES], label=rows["default"])
    return xgb.train(params | changes, data, num_boost_round=40)


def margin(booster, rows):
    return booster.inplace_predict(rows[FEATURES], predict_type="margin")


def sigmoid(margin):
    return 1 / (1 + np.exp(-margin))


plain = fit(train)
p_plain = sigmoid(margin(plain, test))

# %% check
import pandas as pd


def reliability(p):
    bands = pd.cut(p, [0, 0.05, 0.1, 0.2, 0.4, 0.7, 1])
    groups = test.assign(p=p).groupby(bands, observed=True)
    return groups.agg(
        rows=("p", "size"),
        predicted=("p", "mean"),
        defaulted=("default", "mean"),
        truth=("true_probability", "mean"),
    )


print(reliability(p_plain).round(3))

# %% weight
w = 9
weighted = fit(train, scale_pos_weight=w)
p_weighted = sigmoid(margin(weighted, test))
print(reliability(p_weighted).round(3))

# %% undo
p_undone = sigmoid(margin(weighted, test) - np.log(w))
print(reliability(p_undone).round(3))

# %% downsample
kept = train[(train["default"] == 1) | (train.index % w == 0)]
sampled = fit(kept)
p_sampled = sigmoid(margin(sampled, test))
p_restored = sigmoid(margin(sampled, test) - np.log(w))
print(len(kept), f"{p_sampled.mean():.3f} {p_restored.mean():.3f}")

# %% platt
from sklearn.linear_model import LogisticRegression

overfit = fit(train, max_depth=8, eta=1)
seen, unseen = margin(overfit, spare), margin(overfit, test)
platt = LogisticRegression().fit(seen[:, None], spare["default"])
a, b = platt.coef_[0, 0], platt.intercept_[0]
p_overfit, p_platt = sigmoid(unseen), sigmoid(a * unseen + b)
print(f"a = {a:.2f}, b = {b:.2f}")

# %% isotonic
from sklearn.isotonic import IsotonicRegression

isotonic = IsotonicRegression(out_of_bounds="clip")
p_isotonic = isotonic.fit(seen, spare["default"]).predict(unseen)
for name, p in [("Platt", p_platt), ("isotonic", p_isotonic)]:
    print(f"{name}: {len(np.unique(p))} different scores")
