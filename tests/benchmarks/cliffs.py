"""Inputs of extreme shape, on which time, memory or output could outgrow the job."""

import numpy as np
import pandas as pd
import scipy.sparse
import xgboost as xgb
from sklearn.datasets import dump_svmlight_file
from workloads import Workload, synthetic, trained


def forest(folder):
    """1,500 trees of depth 12, on 20,000 rows."""
    return trained(folder, "forest", lambda: synthetic(20_000), 2, 12, 1500)


def classes(folder):
    """300 classes and 3 rounds, on 10,000 rows."""
    return trained(folder, "classes300", lambda: synthetic(10_000, classes=300), 300, 6, 3)


def sparse(folder):
    """3,000 rows of 30,000 features, as words in documents are: a few common, most rare."""
    workload = Workload(folder / "sparse.json", folder / "sparse.libsvm")
    if not workload.model.exists():
        generator = np.random.default_rng(0)
        words = (30_000 ** generator.random((3000, 60))).astype(np.int32)
        rows = np.arange(3000, dtype=np.int32).repeat(60)
        counts = scipy.sparse.csr_array(
            (np.ones(words.size), (rows, words.ravel())), (3000, 30_000)
        )
        signal = counts @ generator.normal(size=30_000)
        labels = signal > np.median(signal)
        dump_svmlight_file(counts, labels.astype(int), str(workload.table))
        xgb.XGBClassifier(n_estimators=100).fit(counts, labels).save_model(workload.model)
    return workload


def categories(folder):
    """A feature of 100,000 categories, on 200,000 rows, before 20 trees of depth 4."""
    workload = Workload(folder / "categories.ubj", folder / "categories.csv")
    if not workload.model.exists():
        frame = synthetic(200_000, features=4)
        frame["shop"] = pd.Categorical([f"shop {row % 100_000}" for row in range(len(frame))])
        frame.to_csv(workload.table, index=False)
        model = xgb.XGBClassifier(n_estimators=20, max_depth=4, max_cat_threshold=100_000)
        model.fit(frame.drop(columns="y"), frame["y"]).save_model(workload.model)
    return workload
