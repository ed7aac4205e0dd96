# %% train
import numpy as np
import xgboost as xgb
from loan_book import FEATURES, loan_book

book = loan_book()  # simulated
train, test = book[:6000], book[9000:]
data = xgb.DMatrix(train[FEATURES], label=train["default"])
params = {
    "objective": "binary:logistic",
    "max_depth": 3,
    "eta": 0.15,
    "nthread": 1,
}
booster = xgb.train(params, data, num_boost_round=40)
p = booster.inplace_predict(test[FEATURES])
y = test["default"].to_numpy()

# %% matrix
from sklearn.metrics import confusion_matrix

print(confusion_matrix(y, p >= 0.5))

# %% roc
from sklearn.metrics import roc_auc_score, roc_curve

false_rate, true_rate, cuts = roc_curve(y, p, drop_intermediate=False)
auc = roc_auc_score(y, p)
gaps = true_rate - false_rate
ks, ks_cut = gaps.max(), cuts[gaps.argmax()]
print(f"AUC {auc:.3f}, KS {ks:.3f} at a cut-off of {ks_cut:.3f}")

# %% lift
riskiest_first = y[np.argsort(-p, kind="stable")]
lift = riskiest_first.reshape(10, -1).mean(axis=1) / y.mean()
print(lift.round(1))

# %% cost
loss, profit = 4, 1


def cost(refuse):
    return loss * y[~refuse].sum() + profit * (1 - y[refuse]).sum()


break_even = profit / (profit + loss)
for cut in (0.5, ks_cut, break_even):
    print(f"{cut:.3f}", cost(p >= cut))

# %% tie
shallow = xgb.train(params | {"max_depth": 2}, data, num_boost_round=40)
coarse = shallow[:2].inplace_predict(test[FEATURES])  # only two trees
quota = 450
edge = np.sort(coarse)[-quota]
print((coarse > edge).sum(), (coarse >= edge).sum())

# %% break-tie
ranked = test.assign(score=coarse).sort_values(
    ["score", "late_payments", "id"], ascending=False
)
refused = ranked[:quota]
print(len(refused), (refused["score"] == edge).sum())
