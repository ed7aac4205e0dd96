# %% data
import json

import numpy as np
import xgboost as xgb
from sklearn.datasets import load_diabetes, load_iris

X, y = load_iris(return_X_y=True)
flowers = xgb.DMatrix(X, label=y)
params = {"objective": "multi:softprob", "num_class": 3, "max_depth": 2}


# %% train
def softmax(margin):
    return np.exp(margin) / np.exp(margin).sum(axis=-1, keepdims=True)


def gradients(margin, data):
    p = softmax(margin.astype(float))
    return p - np.eye(3)[data.get_label().astype(int)], 2 * p * (1 - p)


booster = xgb.train(params | {"base_score": 0}, flowers, 4, obj=gradients)
print(booster.num_boosted_rounds(), len(booster.get_dump()))


# %% tree-info
def tree_info(booster):
    learner = json.loads(booster.save_raw("json"))["learner"]
    return np.array(learner["gradient_booster"]["model"]["tree_info"])


print(tree_info(booster))


# %% margins
def leaf_values(booster, data, row):
    value_of = booster.trees_to_dataframe().set_index(["Tree", "Node"])["Gain"]
    leaves = booster.predict(data, pred_leaf=True)[row].astype(int)
    return np.array([value_of[tree, leaf] for tree, leaf in enumerate(leaves)])


row = 77
steps = leaf_values(booster, flowers, row)
margin = np.array([steps[tree_info(booster) == k].sum() for k in range(3)])
print(margin.round(4))
print(booster.predict(flowers, output_margin=True)[row].round(4))

# %% parallel
parallel = xgb.train(params | {"num_parallel_tree": 2}, flowers, 4)
print(tree_info(parallel))

# %% softmax
print(softmax(margin).round(4))
print(booster.predict(flowers)[row].round(4))

# %% contributions
contributions = booster.predict(flowers, pred_contribs=True)
print(contributions.shape)
print(contributions[row].round(4))
print(contributions[row].sum(axis=1).round(4))

# %% identity
measures, progress = load_diabetes(return_X_y=True, as_frame=True, scaled=False)
patients = xgb.DMatrix(measures, label=progress)
recipe = {"tree_method": "exact", "max_depth": 2}
plain = xgb.train(recipe | {"objective": "reg:squarederror"}, patients, 10)
print(f"{progress.mean() + leaf_values(plain, patients, 0).sum():.2f}")
print(f"{plain.predict(patients)[0]:.2f}")

# %% log
tweedie = xgb.train(recipe | {"objective": "reg:tweedie"}, patients, 10)
log_margin = np.log(progress.mean()) + leaf_values(tweedie, patients, 0).sum()
print(f"{log_margin:.4f} {np.exp(log_margin):.2f}")
print(f"{tweedie.predict(patients)[0]:.2f}")

# %% factors
factors = np.exp(tweedie.predict(patients, pred_contribs=True)[0])
print(factors[:-1].round(3))
print(f"{factors[-1]:.2f} {factors.prod():.2f}")

# %% shapes
for model, data in [(plain, patients), (booster, flowers), (parallel, flowers)]:
    shapes = [
        model.predict(data, strict_shape=True, **{mode: True}).shape
        for mode in ["output_margin", "pred_leaf", "pred_contribs"]
    ]
    print(*shapes)
