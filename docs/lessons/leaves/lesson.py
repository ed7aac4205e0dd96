# %% load
import numpy as np
import xgboost as xgb
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

X, y = load_iris(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(
    X[:100], y[:100], random_state=0
)
test = xgb.DMatrix(X_test)
booster = xgb.Booster(model_file="walkthrough.json")

# %% leaves
leaves = booster.predict(test, pred_leaf=True)
print(leaves.shape, leaves.dtype)
leaves = leaves.astype(int)
print(leaves)

# %% ids
for tree in booster.get_dump()[:2]:
    print(tree)

# %% patterns
patterns, counts = np.unique(leaves, axis=0, return_counts=True)
print(patterns[:, :10])
print(counts)
