"""A table like a census, ordinary pipelines for it, and a plain walk down a rewritten forest."""

import numpy as np
import pandas as pd
from sklearn import preprocessing as pre
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.pipeline import make_pipeline, make_union
from xgboost import XGBClassifier

NUMBERS = ["age", "capital_gain", "hours_per_week"]
WORDS = ["workclass", "sex"]


def census(rows=600, seed=0):
    random = np.random.default_rng(seed)
    jobs = ["Private", "State", "Self", "Federal", "Unpaid", None]
    X = pd.DataFrame(
        {
            "age": random.integers(17, 80, rows),
            "workclass": random.choice(jobs, rows, p=[0.4, 0.2, 0.15, 0.12, 0.03, 0.1]),
            "capital_gain": random.integers(1, 9000, rows) * (random.random(rows) < 0.5),
            "sex": random.choice(["Female", "Male"], rows),
            "hours_per_week": np.where(
                random.random(rows) < 0.15, np.nan, random.normal(40, 9, rows).round(1)
            ),
        },
        index=np.arange(rows)[::-1] + 1000,
    ).astype({"workclass": "str"})
    signal = (
        np.sin(X.age / 7)
        + 2 * ((X.capital_gain == 0) | (X.capital_gain > 6000))
        + (X.hours_per_week > 42)
        + 2 * X.hours_per_week.isna()
        + X.workclass.map({"State": 1, "Self": -1, "Unpaid": -3}).fillna(0)
        + X.workclass.isna()
        + (X.sex == "Male")
    )
    return X, (signal + random.normal(0, 0.5, rows) > signal.median()).astype(int)


def columns(numbers, words, **settings):
    return ColumnTransformer([("num", numbers, NUMBERS), ("cat", words, WORDS)], **settings)


def filled(*steps, **settings):
    return make_pipeline(SimpleImputer(strategy="median", **settings), *steps)


def one_hot(**settings):
    return pre.OneHotEncoder(**{"handle_unknown": "ignore", **settings})


def ordinal():
    return pre.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)


def function(apply):
    return pre.FunctionTransformer(apply)


def _words_as_categories(frame):
    return frame.astype(dict.fromkeys(WORDS, "category"))


# Each is explained wholly in the user's columns.
COLUMNWISE = {
    "scaled": lambda: [
        columns(
            filled(pre.StandardScaler()),
            make_pipeline(SimpleImputer(strategy="constant", fill_value="none"), one_hot()),
        )
    ],
    "sparse": lambda: [columns("passthrough", one_hot(), sparse_threshold=1)],
    "sparse and filled": lambda: [
        columns(filled(pre.MinMaxScaler()), one_hot(), sparse_threshold=1)
    ],
    "sparse and centred": lambda: [
        columns(filled(pre.RobustScaler()), one_hot(), sparse_threshold=1)
    ],
    "indicators": lambda: [
        columns(filled(add_indicator=True), one_hot(drop="first", sparse_output=False))
    ],
    "zero as missing": lambda: [
        ColumnTransformer(
            [
                ("gain", SimpleImputer(missing_values=0), ["capital_gain"]),
                ("age", "passthrough", [0]),
            ]
        )
    ],
    "logarithm": lambda: [
        columns(
            filled(function(np.log1p), pre.StandardScaler()),
            one_hot(min_frequency=0.13, handle_unknown="infrequent_if_exist"),
        )
    ],
    "decreasing": lambda: [columns(function(lambda x: 1 / (1 + x)), ordinal())],
    "quantiles": lambda: [columns(pre.QuantileTransformer(n_quantiles=100), pre.TargetEncoder())],
    "power": lambda: [columns(pre.PowerTransformer(), pre.OrdinalEncoder())],
    "ordinal bins": lambda: [columns(filled(pre.KBinsDiscretizer(encode="ordinal")), ordinal())],
    "one-hot bins": lambda: [columns(filled(pre.KBinsDiscretizer(strategy="uniform")), one_hot())],
    "union": lambda: [columns(make_union(pre.StandardScaler(), function(np.square)), ordinal())],
    "selected": lambda: [columns(filled(), one_hot()), SelectKBest(k=5), pre.MaxAbsScaler()],
    "frames": lambda: [
        ColumnTransformer(
            [("cat", one_hot(sparse_output=False), make_column_selector(dtype_exclude="number"))],
            remainder=pre.StandardScaler(),
        ).set_output(transform="pandas")
    ],
    "native categories": lambda: [
        function(_words_as_categories),
        columns(pre.StandardScaler(), "passthrough").set_output(transform="pandas"),
    ],
    "encoded numbers": lambda: [
        ColumnTransformer([("cat", one_hot(), ["age", "sex"]), ("rest", "passthrough", [2])])
    ],
}
MIXING = {
    "pca": lambda: [columns(filled(pre.StandardScaler(), PCA(2)), one_hot())],
    "neighbours": lambda: [columns(KNNImputer(), ordinal())],
    "products": lambda: [columns(filled(pre.PolynomialFeatures(include_bias=False)), ordinal())],
}


def fitted(steps, X, y, trees=15, **settings):
    settings = {"max_depth": 4, "enable_categorical": True, "n_jobs": 1, **settings}
    return make_pipeline(*steps, XGBClassifier(n_estimators=trees, **settings)).fit(X, y)


def walk(forest, values):
    """Each row's leaves, (rows, trees), by the rules that Forest states."""
    node = np.tile(forest.offsets[:-1], (len(values), 1))
    apart = np.array([feature.apart for feature in forest.features], np.float32)
    while (inside := forest.left[node] >= 0).any():
        value = np.take_along_axis(values, forest.feature[node], axis=1)
        left = value < forest.threshold[node]
        for split in np.intersect1d(node, list(forest.category_sets)).tolist():
            left[node == split] = ~np.isin(value[node == split], forest.category_sets[split])
        if forest.apart_left is not None:
            left = np.where(value == apart[forest.feature[node]], forest.apart_left[node], left)
        left = np.where(np.isnan(value), forest.default_left[node], left)
        node = np.where(inside, np.where(left, forest.left[node], forest.right[node]), node)
    return node - forest.offsets[:-1]
