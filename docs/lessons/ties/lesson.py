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

# %% groups
probability = booster.predict(test)
leaves = booster.predict(test, pred_leaf=True)
for score in np.unique(probability):
    group = probability == score
    print(f"{score:.8f}", group.sum(), len(np.unique(leaves[group], axis=0)))

# %% thresholds
nodes = booster.trees_to_dataframe()
lengths = np.unique(nodes[nodes["Feature"] == "f2"]["Split"].round(6))
widths = np.unique(nodes[nodes["Feature"] == "f3"]["Split"].round(6))
print(lengths, widths)

# %% cells
flowers = [
    [5, 3, length, width]
    for length in [1, *lengths]
    for width in [0.1, *widths]
]
cell_scores = booster.predict(xgb.DMatrix(np.array(flowers)))
print(len(flowers), len(np.unique(cell_scores)))

# %% split
changed = np.array(
    [
        [5, 3.4, 1.6, 0.4],
        [9, 0.1, 2.3, 0.6],
        [5, 3.4, 2.4, 0.4],
        [5, 3.4, 5, 0.2],
    ]
)
changed_scores = booster.predict(xgb.DMatrix(changed))
print(changed_scores)
