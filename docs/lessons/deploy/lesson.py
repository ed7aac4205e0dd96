# %% train
import json
import sqlite3
import textwrap

import numpy as np
import xgboost as xgb
from loan_book import FEATURES, loan_book

book = loan_book()
past, loans = book[:8000], book[8000:][FEATURES]
params = {"objective": "binary:logistic", "max_depth": 3, "nthread": 1}
booster = xgb.train(params, xgb.DMatrix(past[FEATURES], past["default"]), 20)
expected = booster.predict(xgb.DMatrix(loans), output_margin=True)

learner = json.loads(booster.save_raw("json"))["learner"]
trees = learner["gradient_booster"]["model"]["trees"]


def run(query, rows=loans):
    database = sqlite3.connect(":memory:")
    rows.to_sql("loans", database, index=False)  # NaN becomes NULL
    result = database.execute(f"{query} ORDER BY _rowid_").fetchall()
    database.close()
    return np.array(result)


def wrong(query, rows=loans):
    return np.abs(run(query, rows)[:, 0] - expected) > 1e-5


# %% translate
def column(name):
    return 'loans."' + name.replace('"', '""') + '"'


def case(tree, test, names=FEATURES, node=0):
    number = np.float32(tree["split_conditions"][node])
    if tree["left_children"][node] == -1:
        return repr(float(number))  # a leaf's value
    value = column(names[tree["split_indices"][node]])
    question = test(value, number, tree["default_left"][node])
    yes = case(tree, test, names, tree["left_children"][node])
    no = case(tree, test, names, tree["right_children"][node])
    return f"CASE WHEN {question} THEN {yes} ELSE {no} END"


def select(test, start, names=FEATURES):
    terms = [repr(start), *(case(tree, test, names) for tree in trees)]
    return "SELECT " + "\n + ".join(terms) + "\nFROM loans"


def naive(value, threshold, default_left):
    return f"{value} < {threshold:.9g}"  # as the dump prints it


print(textwrap.fill(case(trees[0], naive, node=1), 76))
print(wrong(select(naive, 0)).sum(), "of", len(loans), "wrong")

# %% intercept
(base_score,) = json.loads(learner["learner_model_param"]["base_score"])
intercept = float(np.log(base_score / (1 - base_score)))
print(wrong(select(naive, intercept)).sum(), "wrong")


# %% nulls
def or_null(question, value, default_left):
    return f"({question} OR {value} IS NULL)" if default_left else question


def with_nulls(value, threshold, default_left):
    return or_null(naive(value, threshold, default_left), value, default_left)


print(wrong(select(with_nulls, intercept)).sum(), "wrong")


# %% float32
def boundary(threshold):
    """The smallest double that XGBoost does not send left."""
    below = np.nextafter(threshold, np.float32(-np.inf))
    middle = (float(below) + float(threshold)) / 2
    if np.float32(middle) == threshold:
        return middle
    return float(np.nextafter(middle, np.inf))


def faithful(value, threshold, default_left):
    return or_null(f"{value} < {boundary(threshold)!r}", value, default_left)


query = select(faithful, intercept)
print(faithful(column("debt_ratio"), np.float32(0.33), default_left=True))
print(wrong(query).sum(), "wrong")

# %% proof
each_tree = ", ".join(case(tree, faithful) for tree in trees)
in_sql = run(f"SELECT {each_tree} FROM loans")
leaves = booster.predict(xgb.DMatrix(loans), pred_leaf=True).astype(int)
in_xgboost = [
    np.float32(tree["split_conditions"])[reached]
    for tree, reached in zip(trees, leaves.T, strict=True)
]
print((in_xgboost == in_sql.astype("float32").T).all())
print(f"{np.abs(run(query)[:, 0] - expected).max():.0e}")

# %% names
odd = ["order", "月收入", 'debt "ratio"', "a'b", "x; --", "a.b", "in job"]
renamed = loans.set_axis(odd, axis=1)
print(column(odd[2]))
print(wrong(select(faithful, intercept, odd), renamed).sum(), "wrong")
