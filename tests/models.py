"""Models for tests: the zoo of saved files, and small random ones trained on the spot."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from leafsum.model.load import load_model

ZOO = Path(__file__).with_name("zoo")
# A part of a case's id, and what its refusal must mention.
REFUSED = {
    "gblinear": "gblinear",
    "2.1/vector_leaf": "vector leaves",
    "expectile_many": "several expectiles",
    "zero_trees": "no trees",
}


@dataclass(frozen=True)
class ZooCase:
    """A saved model, with data.csv beside it and the outputs of the XGBoost that saved it."""

    path: Path  # model.json

    @property
    def id(self):
        return self.path.parent.relative_to(ZOO).as_posix()

    @property
    def refusal(self):
        return next((cause for word, cause in REFUSED.items() if word in self.id), None)

    @cached_property
    def meta(self):
        return json.loads(self.path.with_name("meta.json").read_text("utf-8"))

    @property
    def categories(self):
        return {"f0": list(map(str, self.meta["names"]))} if "names" in self.meta else None

    @cached_property
    def model(self):
        return load_model(self.path, rounds="all", categories=self.categories)

    @cached_property
    def expected(self):
        """margin, prediction, leaf and contribs. Quantiles are sorted only if saved by 3.4+."""
        with np.load(self.path.with_name("expected.npz")) as arrays:
            expected = dict(arrays)
        if "multi_strategy" in self.meta["params"]:
            # As a Forest has them: one tree for each output.
            expected["leaf"] = np.repeat(expected["leaf"], expected["margin"].shape[1], axis=1)
        if "contribs" not in expected:  # 3.2 has none for vector leaves
            expected["contribs"] = _contributions(self.path, expected["X"])
        return expected

    @property
    def values(self):
        return self.expected["X"]

    @property
    def base_margin(self):
        offsets = self.expected.get("base_margin")
        return None if offsets is None else offsets.reshape(len(offsets), -1)


def _contributions(path, values):
    import xgboost

    return xgboost.Booster(model_file=path).predict(xgboost.DMatrix(values), pred_contribs=True)


@cache
def every_zoo_case():
    return [ZooCase(path) for path in sorted(ZOO.glob("*/*/model.json"))]


def zoo_cases():
    """The cases that leafsum accepts. Each loads its model when first asked."""
    return [case for case in every_zoo_case() if not case.refusal]


# Each objective, with labels for it made from a real-valued signal.
_TASKS = [
    ({"objective": "reg:squarederror"}, lambda s: 100 * s),
    ({"objective": "binary:logistic"}, lambda s: s > np.median(s)),
    ({"objective": "multi:softprob", "num_class": 3}, lambda s: np.digitize(s, [-0.5, 0.5])),
    ({"objective": "count:poisson"}, lambda s: np.round(np.exp(s / 3))),
    ({"objective": "reg:squarederror"}, lambda s: np.c_[s, np.abs(s)]),
    ({"objective": "multi:softmax", "num_class": 4}, lambda s: np.digitize(s, [-1, 0, 1])),
    ({"objective": "binary:hinge"}, lambda s: s > 0),
    ({"objective": "reg:quantileerror", "quantile_alpha": [0.4, 0.5, 0.6]}, lambda s: s),
    ({"objective": "binary:logistic"}, lambda s: np.c_[s > 0, np.abs(s) > 1]),
    ({"objective": "reg:gamma"}, lambda s: np.exp(s / 3)),
]


def random_booster(seed):
    """A small trained Booster and its training rows. Ten seeds in a row cover every task."""
    import xgboost

    rng = np.random.default_rng(seed)
    rows, width = 150, int(rng.integers(1, 7))
    categorical = (rng.random(width) < 0.4) & (rng.random() < 0.5)
    values = rng.normal(size=(rows, width)).round(rng.integers(1, 6))
    effects = values.copy()
    for column in np.flatnonzero(categorical):
        codes = rng.integers(0, rng.choice([2, 5, 12, 40]), rows)
        values[:, column], effects[:, column] = codes, rng.normal(size=40)[codes]
    absent = rng.random(values.shape) < rng.choice([0, 0.1, 0.3])
    values[absent], effects[absent] = np.nan, rng.normal()
    signal = effects.sum(axis=1) + effects[:, 0] * effects[:, -1] + rng.normal(0, 0.3, rows)

    task, labels = _TASKS[seed % len(_TASKS)]
    parameters = {**task, "max_depth": int(rng.integers(1, 7)), "seed": seed, "nthread": 1}
    if rng.random() < 0.25:
        parameters |= {"booster": "dart", "rate_drop": 0.4, "one_drop": 1}
    if rng.random() < 0.25 and "quantile_alpha" not in task:
        parameters |= {"num_parallel_tree": 2, "subsample": 0.7}
    if rng.random() < 0.25 and not categorical.any() and "quantile_alpha" not in task:
        parameters |= {"tree_method": "exact", "gamma": 1}  # leaves pruned nodes behind
    values = values.astype(np.float32)
    matrix = xgboost.DMatrix(
        values,
        labels(signal),
        feature_names=[f"x{column}" for column in range(width)] if rng.random() < 0.5 else None,
        feature_types=["c" if flag else "q" for flag in categorical],
        enable_categorical=True,
        nthread=1,
    )
    with xgboost.config_context(verbosity=0):
        return xgboost.train(parameters, matrix, int(rng.integers(1, 7))), values


@cache
def random_model(seed):
    """A Model and rows for it, some on a threshold or one float32 step to either side of it."""
    booster, values = random_booster(seed)
    model = load_model(booster)
    rng = np.random.default_rng(seed)
    edges = values[rng.integers(0, len(values), 60)]
    for column in range(values.shape[1]):
        cuts = model.forest.thresholds(column)
        near = np.r_[cuts, np.nextafter(cuts, -np.inf), np.nextafter(cuts, np.inf)]
        if len(near):
            edges[:, column] = rng.choice(near, len(edges))
    values = np.vstack([values[:60], edges, np.full_like(values[:1], np.nan)])
    values.flags.writeable = False  # every test that asks for this seed shares the array
    return model, values


def walk(forest, values, base_margin=None):
    """Leaves and margins by the plainest reading of a Forest, to test the Forest itself."""
    leaves = np.empty((len(values), forest.trees), np.int32)
    start = forest.intercept if base_margin is None else base_margin
    margin = np.array(np.broadcast_to(start, (len(values), forest.outputs)))
    for row, cells in enumerate(values):
        for tree, root in enumerate(forest.offsets[:-1]):
            node = root
            while forest.left[node] >= 0:
                cell = cells[forest.feature[node]]
                if np.isnan(cell):
                    left = forest.default_left[node]
                elif node in forest.category_sets:
                    left = int(cell) not in forest.category_sets[node]
                else:
                    left = cell < forest.threshold[node]
                node = forest.left[node] if left else forest.right[node]
            leaves[row, tree] = node - root
            margin[row, forest.tree_output[tree]] += forest.value[node] * forest.tree_weight[tree]
    return leaves, margin


def edited(folder, case, changes):
    """A copy of a zoo model with fields replaced. A field is named by the end of its path, such
    as "trees/0/parents/1". A callable maps the old value; `...` deletes the field."""
    document = json.loads((ZOO / case / "model.json").read_bytes())
    for ending, value in changes.items():
        ((parent, key),) = [
            (parent, key) for path, parent, key in fields(document) if path.endswith(f"/{ending}")
        ]
        if value is ...:
            del parent[key]
        else:
            parent[key] = value(parent[key]) if callable(value) else value
    path = folder / "edited.json"
    path.write_text(json.dumps(document))
    return path


def fields(parent, path=""):
    """Every field of a JSON document, as (path, container, key)."""
    if isinstance(parent, dict | list):
        for key in parent if isinstance(parent, dict) else range(len(parent)):
            yield f"{path}/{key}", parent, key
            yield from fields(parent[key], f"{path}/{key}")
