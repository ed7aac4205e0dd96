# %% train
import numpy as np
import pandas as pd
import xgboost as xgb
from loan_book import FEATURES, loan_book

book = loan_book()
past, before = book[:8000], book[8000:]
after = loan_book(4000, seed=1, shift=1)

params = {"objective": "binary:logistic", "max_depth": 3, "nthread": 1}
booster = xgb.train(params, xgb.DMatrix(past[FEATURES], past["default"]), 20)


def predict(rows, **options):
    return booster.predict(xgb.DMatrix(rows[FEATURES]), **options)


old, new = predict(before), predict(after)
print(f"{old.mean():.3f} {new.mean():.3f}")


# %% psi
def shares(values, baseline):
    edges = np.unique(np.nanquantile(baseline, np.arange(1, 10) / 10))
    usual = np.nanmedian(baseline)
    others = baseline[(baseline < usual) | (baseline > usual)]
    if len(others) < np.sum(baseline == usual):  # mostly one value
        quartiles = np.percentile(others, [25, 50, 75]) if len(others) else []
        edges = np.union1d([usual, np.nextafter(usual, np.inf)], quartiles)
    bins = np.searchsorted(edges, values, side="right")
    bins[np.isnan(values)] = len(edges) + 1  # blanks have their own bin
    return np.bincount(bins, minlength=len(edges) + 2) / len(values)


def psi(baseline, values):
    b = shares(baseline, baseline).clip(min=1e-4)  # no logarithm of zero
    a = shares(values, baseline).clip(min=1e-4)
    return ((a - b) * np.log(a / b)).sum()


quiet = loan_book(4000, seed=2)
print(f"{psi(old, new):.3f} {psi(old, predict(quiet)):.3f}")


# %% blame
def mean_contributions(rows):
    return predict(rows, pred_contribs=True).mean(axis=0, dtype=float)[:-1]


moved = mean_contributions(after) - mean_contributions(before)
own_psi = [psi(before[name], after[name]) for name in FEATURES]
print(pd.DataFrame({"moved": moved, "psi": own_psi}, FEATURES).round(3))

margins = [predict(rows, output_margin=True).mean() for rows in (before, after)]
print(f"{moved.sum():.4f} {margins[1] - margins[0]:.4f}")

# %% covers
nodes = booster.trees_to_dataframe().set_index("ID")


def left_share(rows, tree):
    root = nodes.loc[f"{tree}-0"]
    values = rows[root["Feature"]]
    left = values.astype("float32") < np.float32(root["Split"])
    left |= values.isna() & (root["Missing"] == root["Yes"])
    if tree == 0:  # every row starts with the same hessian
        return left.mean()
    p = predict(rows, iteration_range=(0, tree))
    return np.average(left, weights=p * (1 - p))


print("covers past  before after")
for tree in range(4):
    root = nodes.loc[f"{tree}-0"]
    remembered = nodes.loc[root["Yes"], "Cover"] / root["Cover"]
    found = [left_share(rows, tree) for rows in (past, before, after)]
    question = f"{root['Feature']} < {root['Split']:g}"
    print(*(f"{share:.3f} " for share in (remembered, *found)), question)

# %% outcomes
odds = quiet["true_probability"] / (1 - quiet["true_probability"])
recession = quiet.assign(true_probability=2 * odds / (1 + 2 * odds))

for name, rows in (("after", after), ("recession", recession)):
    p, truth = predict(rows), rows["true_probability"].mean()
    print(f"PSI {psi(old, p):.3f}, says {p.mean():.3f}, true {truth:.3f}", name)
