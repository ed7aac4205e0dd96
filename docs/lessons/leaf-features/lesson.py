# %% train
import numpy as np
import xgboost as xgb
from loan_book import FEATURES, loan_book

book = loan_book()
X, y = book[FEATURES], book["default"].to_numpy()
first, second, test = slice(0, 4000), slice(4000, 8000), slice(8000, None)

params = {"objective": "binary:logistic", "max_depth": 3, "nthread": 1}
booster = xgb.train(params, xgb.DMatrix(X[first], label=y[first]), 20)
everyone = xgb.DMatrix(X)
leaves = booster.predict(everyone, pred_leaf=True).astype(int)
print(leaves[test][:2])

# %% encode
from sklearn.preprocessing import OneHotEncoder

nodes = booster.trees_to_dataframe()
ends = nodes[nodes["Feature"] == "Leaf"]
ids = [tree["Node"].tolist() for _, tree in ends.groupby("Tree")]
codes = OneHotEncoder(categories=ids).fit_transform(leaves)
print([len(each) for each in ids])
print(codes.shape, codes[0].sum())

# %% linear
values = ends["Gain"].to_numpy(dtype=float)  # a leaf's value is under "Gain"
margin = booster.predict(everyone, output_margin=True)
print(np.unique((margin - codes @ values).round(3)))

# %% stack
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

stacked = {}
for alpha in (1, 30):
    for name, rows in (("same", first), ("new", second)):
        linear = LogisticRegression(alpha=alpha).fit(codes[rows], y[rows])
        p = stacked[alpha, name] = linear.predict_proba(codes)[:, 1]
        fit, held = log_loss(y[rows], p[rows]), log_loss(y[test], p[test])
        print(f"alpha {alpha:2}, {name:4} rows: fit {fit:.3f}, test {held:.3f}")

# %% rivals
both = slice(0, 8000)
whole = xgb.train(params, xgb.DMatrix(X[both], label=y[both]), 20)

filled = X.fillna(0).assign(no_employer=X["years_in_job"].isna() * 1)
scaled = ((filled - filled[both].mean()) / filled[both].std()).to_numpy()
plain = LogisticRegression().fit(scaled[both], y[both])

rivals = {
    "XGBoost, first part": booster.predict(everyone),
    "XGBoost, both parts": whole.predict(everyone),
    "no trees": plain.predict_proba(scaled)[:, 1],
}
for name, p in rivals.items():
    print(f"{log_loss(y[test], p[test]):.3f}", name)

# %% neighbours
pool = leaves[test][:300]
shared = (pool[:, None] == pool).sum(axis=2)
np.fill_diagonal(shared, -1)  # a row is not its own neighbour
nearest = np.argsort(-shared[0], kind="stable")[:4]
print(nearest, shared[0, nearest])
