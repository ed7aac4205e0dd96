import numpy as np
import xgboost as xgb

from leafsum.export.study import study

from lesson import X_test, booster, leaves, patterns, test, y_test

walkthrough = study("walkthrough", "walkthrough.json", X_test, y_test)
explained = walkthrough.explained
forest = explained.forest

assert len(patterns) == 2 and (leaves == y_test[:, None] + 1).all()
first_values = explained.leaf_values[0, :2]
assert first_values[0] != first_values[1]
assert list(forest.feature[forest.offsets[:2]]) == [3, 2]

leaves_of_ten = booster.predict(test, pred_leaf=True, iteration_range=(0, 10))
odd_leaves = booster.predict(
    xgb.DMatrix(np.array([[5, 3.4, 5, 0.2]])), pred_leaf=True
)[0]
odd_left, odd_right = (odd_leaves == 1).sum(), (odd_leaves == 2).sum()
assert ((odd_leaves == 2) == (forest.feature[forest.offsets[:-1]] == 2)).all()
table_rows = [[row, *ids] for row, ids in enumerate(leaves.tolist())]
odd_ids = tuple(np.unique(odd_leaves).astype(int).tolist())
