# %% data
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import xgboost as xgb
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

X, y = load_breast_cancer(return_X_y=True, as_frame=True)
X = X.iloc[:, :4].set_axis(["radius", "texture", "perimeter", "area"], axis=1)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
train, test = xgb.DMatrix(X_train, label=y_train), xgb.DMatrix(X_test)
params = {"objective": "binary:logistic", "max_depth": 3}
params |= {"tree_method": "exact"}

# %% early-stopping
wrapper = xgb.XGBClassifier(**params, early_stopping_rounds=20)
wrapper.fit(X_train, y_train, eval_set=[(X_test, y_test)], verbose=False)
booster = wrapper.get_booster()
from_wrapper = wrapper.predict_proba(X_test)[:, 1]
from_booster = booster.predict(test)
print(booster.best_iteration, booster.num_boosted_rounds())
print(from_wrapper[:3].round(4), from_booster[:3].round(4))

# %% best-rounds
best = (0, booster.best_iteration + 1)
print((booster.predict(test, iteration_range=best) == from_wrapper).all())

# %% column-order
backwards = X_test[X_test.columns[::-1]]
try:
    wrapper.predict_proba(backwards)
except ValueError as error:
    print(str(error).partition(":")[0])
print(wrapper.predict_proba(backwards.to_numpy())[:3, 1].round(4))
print(wrapper.predict_proba(backwards[booster.feature_names])[:3, 1].round(4))

# %% walk
rounded = X[["radius", "texture"]].round(1)
data = xgb.DMatrix(rounded, label=y)
binned = xgb.train(params | {"tree_method": "hist"}, data, 10)
trees = [json.loads(tree) for tree in binned.get_dump(dump_format="json")]


def walk(node, row, number):
    while "leaf" not in node:
        less = number(row[node["split"]]) < number(node["split_condition"])
        child = node["yes"] if less else node["no"]
        node = next(n for n in node["children"] if n["nodeid"] == child)
    return node["nodeid"]


# %% float32
leaves = binned.predict(data, pred_leaf=True)
records = rounded.to_dict("records")
astray = {}
for number in (float, np.float32):
    ours = [[walk(tree, row, number) for tree in trees] for row in records]
    astray[number.__name__] = int((ours != leaves).any(axis=1).sum())
print(astray)

# %% dates
print(np.float32([20240115, 20240116, 20240117, 20240131]).astype(int))

# %% dart
dart = xgb.train(params | {"rate_drop": 1}, train, 4)
value_of = dart.trees_to_dataframe().set_index(["Tree", "Node"])["Gain"]
reached = dart.predict(test, pred_leaf=True)[0].astype(int)
steps = np.array([value_of[tree, leaf] for tree, leaf in enumerate(reached)])
intercept = np.log(y_train.mean() / (1 - y_train.mean()))
print(f"{intercept + steps.sum():.4f}")
print(f"{dart.predict(test, output_margin=True)[0]:.4f}")

# %% dart-weights
saved = json.loads(dart.save_raw("json"))["learner"]["gradient_booster"]
weights = np.array(saved["model"]["weight_drop"])
print(weights.round(4))
print(f"{intercept + (weights * steps).sum():.4f}")


# %% dumps
def show_stump(values, method):
    data = xgb.DMatrix(pd.DataFrame({"x": values}), label=[0, 1])
    stump = xgb.train({"tree_method": method}, data, 1)
    model = json.loads(stump.save_raw("json"))["learner"]["gradient_booster"]
    print("dump:  ", stump.get_dump()[0].splitlines()[0])
    print("saved: ", model["model"]["trees"][0]["split_conditions"][0])
    print("leaves:", stump.predict(data, pred_leaf=True))


show_stump([1, 2], "exact")

# %% bool-dump
show_stump([False, True], "hist")

# %% files
errors = {}
with TemporaryDirectory() as folder:
    booster.save_model(Path(folder, "model.json"))
    booster.dump_model(Path(folder, "dump.json"), dump_format="json")
    Path(folder, "renamed.json").write_bytes(booster.save_raw("ubj"))
    Path(folder, "old.model").write_bytes(b"binf" + bytes(200))
    for name in ["model.json", "dump.json", "renamed.json", "old.model"]:
        try:
            xgb.Booster(model_file=Path(folder, name))
        except xgb.core.XGBoostError as error:
            errors[name] = str(error)
        print(name, "fails" if name in errors else "loads")

# %% parameters
loaded = xgb.Booster(model_file=booster.save_raw("json"))
for model in (booster, loaded):
    config = json.loads(model.save_config())["learner"]["gradient_booster"]
    print(config["tree_train_param"]["max_depth"])
print((loaded.predict(test) == from_booster).all())

# %% names
chinese = xgb.DMatrix(X_train.rename(columns={"radius": "半径"}), label=y_train)
document = json.loads(xgb.train(params, chinese, 1).save_raw("json"))
for escape in (True, False):
    text = json.dumps(document, ensure_ascii=escape)
    print(xgb.Booster(model_file=bytearray(text, "utf-8")).feature_names[0])


# %% count
def count_distinct(model, rows):
    data = xgb.DMatrix(rows)
    stages = [
        np.float32(rows),
        model.predict(data, pred_leaf=True),
        model.predict(data, output_margin=True),
        model.predict(data),
    ]
    return [len(np.unique(stage, axis=0)) for stage in stages]


print(count_distinct(booster, X_test))

# %% no-splits
stunted = xgb.train(params | {"min_child_weight": 60}, train, 10)
print(count_distinct(stunted, X_test), stunted.get_score())

# %% out-of-range
scaled = (X_test - X_train.mean()) / X_train.std()
print(count_distinct(booster, scaled))

# %% equal-sums
pairs = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
full_steps = {"max_depth": 1, "eta": 1, "lambda": 0}
adder = xgb.train(full_steps, xgb.DMatrix(pairs, label=pairs.sum(axis=1)), 2)
print(count_distinct(adder, pairs))

# %% saturation
reckless = {"eta": 1, "lambda": 0.001, "min_child_weight": 0, "max_depth": 4}
sure = xgb.train(params | reckless, train, 30)
print(count_distinct(sure, X_test))
