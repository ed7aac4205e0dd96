import numpy as np
import xgboost as xgb

from leafsum.export.study import study
from leafsum.text.numbers import num

from lesson import X_test, asked, average, booster, contributions, steps, y_test

walkthrough = study("walkthrough", "walkthrough.json", X_test, y_test)
explained = walkthrough.explained
forest = explained.forest
margin, probability = explained.margin[:, 0], explained.prediction[:, 0]
shares = explained.contributions[:, 0]

bias = shares[0, -1]
assert (contributions[:, -1] == contributions[0, -1]).all()
assert (
    np.isclose(bias, forest.intercept[0] + average.sum(), atol=1e-6)
    and bias != 0
)
assert not contributions[:, :2].any() and forest.depth.max() == 1
for feature in (2, 3):
    assert np.isclose(
        (steps - average)[asked == f"f{feature}"].sum(), shares[0, feature]
    )
by_length, by_width = (asked == "f2").sum(), (asked == "f3").sum()
assert by_length > by_width

table_rows = [
    [row, *(num(value, 6) for value in line)]
    for row, line in enumerate(np.c_[shares, margin])
]
odd = booster.predict(
    xgb.DMatrix(np.array([[5, 3.4, 5, 0.2]])), pred_contribs=True
)[0]
assert np.allclose(odd[2:4], [shares[1, 2], shares[0, 3]])
odd_probability = 1 / (1 + np.exp(-odd.sum()))
without_bias = 1 / (1 + np.exp(-odd[:-1].sum()))
sigmoids = 1 / (1 + np.exp(-shares[0]))
summed_sigmoids = sigmoids.sum()
