# %% train
import numpy as np
import pandas as pd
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

# %% scale
base_points, base_odds, pdo = 600, 20, 50
factor = pdo / np.log(2)
offset = base_points - factor * np.log(base_odds)


def score(model, rows):
    margin = model.inplace_predict(rows[FEATURES], predict_type="margin")
    return offset - factor * margin


print(f"factor {factor:.2f}, offset {offset:.2f}")

# %% points
applicant = test.iloc[[24]]
row = xgb.DMatrix(applicant[FEATURES])
*contributions, bias = booster.predict(row, pred_contribs=True)[0]
start = offset - factor * bias
points = -factor * pd.Series(contributions, FEATURES)
total = score(booster, applicant)[0]
print(f"start {start:.1f}, features {points.sum():+.1f}, score {total:.1f}")

# %% reasons
reasons = points[points < 0].nsmallest(3)
print(reasons.to_string(float_format="%.1f"))

# %% monotone
directions = {"income": -1, "years_in_job": -1, "debt_ratio": 1}
directions |= {"card_use": 1, "late_payments": 1, "inquiries": 1}
ordered = params | {"monotone_constraints": directions}
monotone = xgb.train(ordered, data, num_boost_round=40)

raised = test.assign(income=test["income"] + 1)
for model in (booster, monotone):
    print((score(model, raised) < score(model, test)).sum())

# %% stumps
stumps = xgb.train(ordered | {"max_depth": 1, "eta": 0.5}, data, 60)
nodes = stumps.trees_to_dataframe()
typical = train[FEATURES].median()
typical_score = score(stumps, typical.to_frame().T)[0]

card = {}
for name in FEATURES:
    splits = nodes.loc[nodes["Feature"] == name, "Split"]
    lows = [0, *np.unique(splits[splits > 0]), np.nan]  # each band's start
    probes = pd.DataFrame([typical] * len(lows)).assign(**{name: lows})
    card[name] = pd.Series(score(stumps, probes) - typical_score, lows)
print(f"{typical_score:.1f}")


# %% look-up
def look_up(name):
    bands, blank = card[name].iloc[:-1], card[name].iloc[-1]
    values = test[name].to_numpy("float32")  # as XGBoost compares
    band = np.searchsorted(bands.index.astype("float32"), values, "right")
    return np.where(np.isnan(values), blank, bands.iloc[band - 1])


by_table = typical_score + sum(look_up(name) for name in FEATURES)
print(np.allclose(by_table, score(stumps, test), rtol=0, atol=0.001))
