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

# %% values
leaves = booster.predict(test, pred_leaf=True).astype(int)
nodes = booster.trees_to_dataframe().set_index(["Tree", "Node"])
value_of = nodes[nodes["Feature"] == "Leaf"]["Gain"].to_dict()
steps = np.array(
    [[value_of[tree, leaf] for tree, leaf in enumerate(row)] for row in leaves]
)
print(steps[:2, :3].round(7))

# %% intercept
import json

config = json.loads(booster.save_config())
base_score = float(
    config["learner"]["learner_model_param"]["base_score"].strip("[]")
)
intercept = np.log(base_score / (1 - base_score))
print(base_score, intercept)

# %% margin
margin = intercept + steps.sum(axis=1)
print(margin[:2].round(6))
print(booster.predict(test, output_margin=True)[:2])

# %% probability
probability = 1 / (1 + np.exp(-margin))
print(probability[:2])
print(booster.predict(test)[:2])
