"""The models and tables that the benchmark times. All are made here, from fixed seeds."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import xgboost as xgb
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

# Name -> features, classes, depth, rounds. The first is what we tuned to.
SHAPES = {
    "medium": (20, 2, 6, 300),
    "classes": (20, 10, 6, 30),
    "wide": (500, 2, 6, 100),
    "deep": (20, 2, 12, 100),
    "many": (20, 2, 6, 3000),
}
ROWS = 30_000


@dataclass(frozen=True)
class Workload:
    model: Path
    table: Path  # the features, and a column y


def synthetic(rows, features=20, classes=2, seed=0):
    """Smooth effects, interactions and noise, with a few values missing."""
    generator = np.random.default_rng(seed)
    values = generator.normal(size=(rows, features)).astype(np.float32)
    signal = np.sin(2 * values) @ (0.9 ** np.arange(features)) + values[:, 0] * values[:, 1]
    signal += generator.normal(size=rows)
    values[generator.random(values.shape) < 0.02] = np.nan
    frame = pd.DataFrame(values, columns=[f"x{index}" for index in range(features)])
    return frame.assign(y=pd.qcut(signal, classes, labels=False))


def trained(folder, name, make_frame, classes, depth, rounds):
    workload = Workload(folder / f"{name}.json", folder / f"{name}.csv")
    if not workload.model.exists():
        frame = make_frame()
        frame.to_csv(workload.table, index=False)
        task = {"objective": "multi:softprob", "num_class": classes}
        params = task if classes > 2 else {"objective": "binary:logistic"}
        data = xgb.DMatrix(frame.drop(columns="y"), frame["y"])
        booster = xgb.train(params | {"max_depth": depth, "eta": 0.1}, data, rounds)
        booster.save_model(workload.model)
    return workload


def small(folder):
    def frame():
        return load_breast_cancer(as_frame=True).frame.rename(columns={"target": "y"})

    return trained(folder, "small", frame, 2, 4, 100)


def shaped(folder, name):
    features, classes, depth, rounds = SHAPES[name]
    return trained(folder, name, lambda: synthetic(ROWS, features, classes), classes, depth, rounds)


def workbook(folder):
    """The medium model, with its table as Excel saves it."""
    medium = shaped(folder, "medium")
    table = medium.table.with_suffix(".xlsx")
    if not table.exists():
        pd.read_csv(medium.table).to_excel(table, index=False)
    return Workload(medium.model, table)


def census(rows=48_842):
    """A table of Adult's size and kind: whole numbers, mostly-zero amounts and categories."""
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(
        {f"count{top}": generator.integers(top, size=rows) for top in (16, 70, 99, 30_000)}
    )
    for name in ("gain", "loss"):
        frame[name] = generator.integers(5000, size=rows) * (generator.random(rows) < 0.08)
    signal = np.sin(frame / frame.std()).sum(axis=1) + generator.normal(size=rows)
    for index, levels in enumerate((9, 16, 7, 15, 6, 5, 2, 42)):
        codes = generator.zipf(1.5, size=rows) % levels
        frame[f"kind{index}"] = [f"level {code}" for code in codes]
        signal += generator.normal(scale=0.4, size=levels)[codes]
    return frame.assign(y=(signal > signal.quantile(0.76)).astype(int))


def pipeline(folder, adult=None):
    """Scaled numbers and one-hot categories before 300 trees of depth 6, fit on the first half."""
    name = "adult" if adult else "census"
    workload = Workload(folder / f"{name}.pickle", folder / f"{name}.csv")
    if not workload.model.exists():
        frame = pd.read_csv(adult) if adult else census()
        if adult:
            frame["y"] = frame.pop("income").str.contains(">").astype(int)
        frame.to_csv(workload.table, index=False)
        steps = make_column_transformer(
            (StandardScaler(), make_column_selector(dtype_include="number")),
            remainder=OneHotEncoder(handle_unknown="ignore"),
        )
        model = make_pipeline(steps, xgb.XGBClassifier(n_estimators=300, learning_rate=0.1))
        first = frame[: len(frame) // 2]
        workload.model.write_bytes(pickle.dumps(model.fit(first.drop(columns="y"), first["y"])))
    return workload


def large(folder, rows):
    """The medium model on new rows, in Parquet."""
    table, block = folder / f"{rows}.parquet", 100_000
    if not table.exists():
        schema = pa.Table.from_pandas(synthetic(10)).schema
        with pq.ParquetWriter(table.with_suffix(".part"), schema) as writer:
            for seed in range(1, rows // block + 1):
                writer.write_table(pa.Table.from_pandas(synthetic(block, seed=seed)))
        table.with_suffix(".part").rename(table)
    return Workload(shaped(folder, "medium").model, table)
