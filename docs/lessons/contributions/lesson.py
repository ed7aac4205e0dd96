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

# %% contributions
contributions = booster.predict(test, pred_contribs=True)
print(contributions.shape)
print(contributions[:2].astype(float).round(6))

# %% total
total = contributions.sum(axis=1)
print(total[:2].round(6))
print(booster.predict(test, output_margin=True)[:2].round(6))
print((1 / (1 + np.exp(-total[:2]))).round(6))

# %% bias
nodes = booster.trees_to_dataframe()
ends = nodes[nodes["Feature"] == "Leaf"]
share = ends["Cover"] / ends.groupby("Tree")["Cover"].transform("sum")
average = (ends["Gain"] * share).groupby(ends["Tree"]).sum().to_numpy()
print(round(average.sum(), 6))

# %% regroup
leaves = booster.predict(test, pred_leaf=True).astype(int)
value_of = ends.set_index(["Tree", "Node"])["Gain"].to_dict()
steps = np.array([value_of[tree, leaf] for tree, leaf in enumerate(leaves[0])])
asked = nodes[nodes["Node"] == 0]["Feature"].to_numpy()
for feature in ["f0", "f1", "f2", "f3"]:
    mine = asked == feature
    print(feature, mine.sum(), round((steps - average)[mine].sum(), 6))
