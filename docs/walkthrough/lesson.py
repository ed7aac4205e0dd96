# %% data
import numpy as np
import xgboost as xgb
from sklearn.datasets import load_iris
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split

X, y = load_iris(return_X_y=True)
_, X_test, _, y_test = train_test_split(X[:100], y[:100], random_state=0)
test = xgb.DMatrix(X_test)
booster = xgb.Booster(model_file="walkthrough.json")

# %% predict
probability = booster.predict(test)
margin = booster.predict(test, output_margin=True)
print(probability)
print(accuracy_score(y_test, probability >= 0.5))

# %% leaves
leaves = booster.predict(test, pred_leaf=True).astype(int)
print(leaves.shape)
print(leaves[:4, :10])

# %% trees
print(*booster.get_dump()[:3], sep="")

# %% leaf-sum
nodes = booster.trees_to_dataframe().set_index(["Tree", "Node"])
value_of = nodes["Gain"].to_dict()
leaf_sum = np.array([sum(map(value_of.get, enumerate(row))) for row in leaves])
np.testing.assert_allclose(leaf_sum, margin, atol=1e-5)
print(leaf_sum[:2].round(6))
print(1 / (1 + np.exp(-leaf_sum[:2])))

# %% contributions
contributions = booster.predict(test, pred_contribs=True)
np.testing.assert_allclose(contributions.sum(axis=1), margin, atol=1e-5)
print(contributions[:2].astype(float).round(6))
print(contributions[:2].sum(axis=1).round(6))

# %% ties
print(np.unique(probability, return_counts=True))
print(np.unique(leaves, axis=0, return_counts=True)[1])
