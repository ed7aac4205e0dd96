"""Seeded models, each with tables that are read rightly and one way to misread them."""

from dataclasses import dataclass, replace

import numpy as np
import xgboost
from scipy.special import ndtr

from leafsum.analysis.fit.examine import examine
from leafsum.model.hessians import expected_targets
from leafsum.model.load import load_model
from leafsum.model.model import Model
from leafsum.table.batch import Batch, Table

KINDS = ("sparse", "marker", "zeros", "codes", "thousands", "columns", "classes", "base_margin")
POOL = 4_000  # held-out rows, from which the tables are drawn

_MEANS = ["reg:squarederror", "binary:logistic", "count:poisson", "reg:gamma", "reg:tweedie"]
_CLASSIFIERS = ["binary:logistic", "multi:softprob", "binary:logitraw", "multi:softmax"]
_OTHERS = [
    "reg:absoluteerror", "reg:quantileerror", "reg:pseudohubererror", "reg:squaredlog1perror",
    "reg:logistic", "binary:hinge", "rank:ndcg", "survival:cox",
]  # fmt: skip
_OBJECTIVES = [*_MEANS, *_CLASSIFIERS, *_OTHERS, "reg:squarederror", "binary:logistic"]
_SHAPES = ["normal", "normal", "skewed", "uniform", "count", "flag", "mostly_zero", "amount"]


@dataclass(frozen=True)
class World:
    kind: str
    about: dict
    model: Model
    right: Batch  # held-out rows, as training read them
    wrong: Batch  # the same rows, misread
    later: Batch  # rows from a later month, read rightly


def examined(model, batch, **options):
    table = Table(len(batch.rows), lambda size: iter([batch]))
    table = replace(table, matched_by="name" if model.forest.named else "position")
    return examine(model, table, batch, **options)


def is_caught(world, fit):
    """Whether the stop names the true cause, and the true marker if there is one."""
    found = fit.misreading
    if found and world.kind in ("sparse", "marker"):
        return found.kind.startswith("marker") and found.values == (str(world.about["marker"]),)
    return bool(found) and found.kind == world.kind


def rows_of(batch, rows):
    arrays = {name: getattr(batch, name) for name in ("rows", "values", "target", "base_margin")}
    return Batch(**{name: array[rows] for name, array in arrays.items() if array is not None})


def clean_tables(world, seed):
    """(name, rows) for tables that must not be stopped. Half of them have no target."""
    rng = np.random.default_rng([seed, 1])
    right, size = world.right, int(rng.choice([50, 200, 1000]))
    margin = world.model.referee.margin(right.values, right.base_margin)
    column = right.values[:, rng.choice(world.model.forest.tested or [0])]
    known = column[~np.isnan(column)]
    value, sign = rng.choice(known), rng.choice([-1, 1])
    few_levels = len(np.unique(known)) < 30
    chosen = {
        "held_out": np.arange(size),
        "five_rows": np.arange(5),
        "segment": np.flatnonzero(column == value if few_levels else sign * column >= sign * value),
        # The first column is the categorical one, if there is one.
        "all_but_one": np.flatnonzero(right.values[:, 0] != np.nanmin(right.values[:, 0])),
        "complete": np.flatnonzero(~np.isnan(right.values).any(axis=1)),
        "top_scores": np.argsort(sign * margin[:, -1]),
        "sorted_by_feature": np.argsort(sign * column, kind="stable"),
        "sorted_by_target": np.argsort(sign * right.target[:, 0], kind="stable"),
        "worst_rows": np.argsort(-_errors(world.model, margin, right.target), kind="stable"),
    }
    tables = [(name, rows_of(right, rows[:size])) for name, rows in chosen.items() if len(rows)]
    tables.append(("later_month", rows_of(world.later, slice(size))))
    gappy = rows_of(right, slice(size))
    lost = (rng.random(gappy.values.shape) < 0.3) & (rng.random(gappy.values.shape[1]) < 0.4)
    tables.append(("new_gaps", replace(gappy, values=np.where(lost, np.nan, gappy.values))))
    return [(name, _maybe_without_target(rows, rng)) for name, rows in tables]


def misread_tables(world, seed):
    """The misread tables of 200 and 1,000 rows in which some prediction or target is changed."""
    rng = np.random.default_rng([seed, 2])
    for rows in (slice(200), slice(200, 1200)):
        right, wrong = rows_of(world.right, rows), rows_of(world.wrong, rows)
        margins = [world.model.referee.margin(b.values, b.base_margin) for b in (right, wrong)]
        if world.kind in ("classes", "base_margin"):
            yield wrong
        elif not np.array_equal(*margins):
            yield _maybe_without_target(wrong, rng)


def _errors(model, margin, target):
    if model.forest.task.kind == "multiclass":
        return 1 - expected_targets(model, margin)[np.arange(len(target)), target[:, 0].astype(int)]
    if model.forest.task.loss == "hinge":
        return ((1 - 2 * target) * margin)[:, 0]
    expected = expected_targets(model, margin)
    return np.abs(target - (margin if expected is None else expected))[:, 0]


def _maybe_without_target(batch, rng):
    return batch if rng.random() < 0.5 else replace(batch, target=None)


def world(seed):
    rng = np.random.default_rng(seed)
    kind = KINDS[seed % len(KINDS)]
    objective = str(
        rng.choice({"classes": _CLASSIFIERS, "base_margin": _MEANS}.get(kind, _OBJECTIVES))
    )
    trained = int(rng.choice([400, 1500, 5000]))
    shapes = [str(shape) for shape in rng.choice(_SHAPES, rng.integers(3, 13))]
    needed = {
        "sparse": ["flag", "mostly_zero"],
        "zeros": ["flag", "mostly_zero"],
        "codes": ["category"],
        "thousands": ["amount"],
    }.get(kind, ["category"] * (kind != "columns" and rng.random() < 0.25))
    shapes[: len(needed)] = needed
    later = np.arange(trained + POOL + 1000) >= trained + POOL
    values, signal = _features(rng, shapes, later)

    # Missing values in training: the marker's, or else in some models only.
    if kind == "marker" or (kind not in ("sparse", "zeros") and rng.random() < 0.4):
        numeric = [at for at, shape in enumerate(shapes) if shape != "category"]
        for at in rng.choice(numeric, rng.integers(1, min(4, len(numeric) + 1)), replace=False):
            absent = rng.random(len(values)) < rng.uniform(0.05, 0.3)
            values[absent, at] = np.nan
            signal = signal + absent * rng.normal(0, 0.5)
    # A decoy: -999 that training took as a number.
    if kind not in ("marker", "thousands") and shapes[-1] != "category" and rng.random() < 0.2:
        values[rng.random(len(values)) < 0.1, -1] = -999
    dense = values.copy()
    if kind == "sparse":
        values[values == 0] = np.nan

    offset = None
    if kind == "base_margin":
        offset = rng.normal(rng.choice([-2, -1, 1, 2, 4]), 0.5, (len(values), 1)).astype(np.float32)
    noisy = signal + rng.normal(0, rng.uniform(0.3, 1), len(signal)) + later * rng.normal(0, 0.5)
    target, parameters = _target(rng, objective, noisy, offset)
    about = {"objective": objective, "trained": trained, "shapes": shapes}
    booster = _train(rng, about, parameters, values[:trained], target[:trained], offset, kind)

    right = Batch(np.arange(len(values)), values, target[:, None], base_margin=offset)
    wrong = _misread(rng, kind, right, dense, about)
    held = slice(trained, trained + POOL)
    return World(
        kind, about, load_model(booster), rows_of(right, held), rows_of(wrong, held),
        rows_of(right, later),
    )  # fmt: skip


def _features(rng, shapes, later):
    """Correlated columns of many shapes and scales, and a signal that some matter more to."""
    rows, width = len(later), len(shapes)
    shared = rng.uniform(-0.7, 0.7, width)
    latent = rng.normal(size=(rows, 1)) * shared
    latent += rng.normal(size=(rows, width)) * np.sqrt(1 - shared**2)
    latent += later[:, None] * rng.normal(0, 0.6, width) * (rng.random(width) < 0.5)
    values, effects = np.empty_like(latent), latent.copy()
    for at, (shape, z) in enumerate(zip(shapes, latent.T, strict=True)):
        scale, cut = 10 ** rng.uniform(-0.5, 2), rng.uniform(-0.5, 1.2)
        match shape:
            case "normal":
                column = ((z + rng.choice([0, 3, 10])) * scale).round(rng.integers(1, 4))
            case "skewed":
                column = (np.exp(z) * scale).round(3)
            case "uniform":
                column = (ndtr(z) * scale).round(3)
            case "count":
                column = np.floor(np.exp(0.7 * z + rng.uniform(0, 2)))
            case "flag":
                column = z > cut
            case "mostly_zero":
                column = (np.maximum(z - cut, 0) * scale).round(2)
            case "amount":
                column = np.minimum(np.exp(0.8 * z + rng.uniform(6.5, 10)).round(), 999_999)
            case "category":
                levels = int(rng.choice([3, 4, 6, 12]))
                bounds = rng.dirichlet(np.full(levels, 4)).cumsum()[:-1]
                column = np.searchsorted(bounds, ndtr(z))
                effects[:, at] = rng.normal(size=levels)[column]
        if shape in ("flag", "mostly_zero"):
            effects[:, at] = np.maximum(z - cut, 0) + (z > cut)
        values[:, at] = column
    effects -= effects.mean(axis=0)
    signal = effects @ rng.normal(size=width) + 0.5 * effects[:, 0] * effects[:, 1]
    return values.astype(np.float32), signal / signal.std()


def _target(rng, objective, noisy, offset):
    shift = 0 if offset is None else offset[:, 0].astype(float)
    parameters = {"objective": objective}
    if objective.startswith("multi:"):
        classes = parameters["num_class"] = int(rng.integers(3, 6))
        bounds = np.quantile(noisy, rng.dirichlet(np.full(classes, 5)).cumsum()[:-1])
        target = rng.permutation(classes)[np.searchsorted(bounds, noisy)]
    elif objective.startswith(("binary:", "rank:")) or objective == "reg:logistic":
        target = noisy + shift > np.quantile(noisy + shift, rng.choice([0.5, 0.7, 0.9]))
    elif objective in ("count:poisson", "reg:tweedie"):
        target = rng.poisson(np.exp(np.minimum(noisy, 4) / 2 + shift + rng.uniform(-1, 1)))
    elif objective in ("reg:gamma", "reg:squaredlog1perror", "survival:cox"):
        target = np.exp(noisy / 2 + 1 + shift)
    else:
        target = noisy * 2 + shift + rng.uniform(-5, 20)
    if objective == "reg:quantileerror":
        parameters["quantile_alpha"] = 0.8
    return target.astype(np.float64), parameters


def _train(rng, about, parameters, values, target, offset, kind):
    objective, rows = parameters["objective"], len(values)
    coded = [shape == "category" for shape in about["shapes"]]
    parameters |= {
        "max_depth": int(rng.integers(2, 8)),
        "eta": float(rng.choice([0.05, 0.1, 0.3])),
        "subsample": float(rng.choice([1, 1, 0.8, 0.5])),
        "colsample_bytree": float(rng.choice([1, 1, 0.7])),
        "tree_method": "exact" if rng.random() < 0.15 and not any(coded) else "hist",
        "seed": int(rng.integers(1000)),
        "nthread": 1,
    }
    if objective in ("reg:absoluteerror", "reg:quantileerror"):
        parameters["tree_method"] = "hist"
    weighting, weights = str(rng.choice(["none", "none", "rows", "classes"])), None
    if weighting == "classes" and objective == "binary:logistic" and rng.random() < 0.5:
        parameters["scale_pos_weight"] = float(rng.choice([3, 10]))
    elif weighting == "classes" and objective.startswith(("binary:", "multi:")):
        labels = target.astype(int)
        weights = rows / np.bincount(labels)[labels] / (labels.max() + 1)
    elif weighting != "none" and not objective.startswith("rank:"):
        weighting, weights = "rows", rng.lognormal(0, 0.6, rows) * rng.choice([1, 1, 20])
    named = kind != "columns" and rng.random() < 0.5
    matrix = xgboost.DMatrix(
        values,
        target,
        weight=weights,
        base_margin=None if offset is None else offset[:rows],
        group=[20] * (rows // 20) if objective.startswith("rank:") else None,
        feature_names=[f"x{at}" for at in range(len(coded))] if named else None,
        feature_types=["c" if flag else "q" for flag in coded],
        enable_categorical=True,
        nthread=1,
    )
    rounds = int(rng.choice([10, 30, 60]))
    about |= {**parameters, "weighting": weighting, "rounds": rounds}
    with xgboost.config_context(verbosity=0):
        return xgboost.train(parameters, matrix, rounds)


def _misread(rng, kind, right, dense, about):
    values = right.values.copy()
    match kind:
        case "sparse":
            values, about["marker"] = dense, 0
        case "marker":
            unused = [marker for marker in (-999, -1, 9999, 0) if not (values == marker).any()]
            about["marker"] = int(rng.choice(unused))
            values[np.isnan(values)] = about["marker"]
        case "zeros":
            values[values == 0] = np.nan
        case "codes":
            values[:, 0] += 1
        case "thousands":
            amounts = np.array(about["shapes"]) == "amount"
            values[amounts & (values >= 1000)] /= 1000
        case "columns":
            order = np.arange(values.shape[1])
            if rng.random() < 0.6:
                pair = rng.choice(order, 2, replace=False)
                order[pair] = pair[::-1]
            else:
                order = rng.permutation(order)
            about["order"] = order.tolist()
            values = values[:, order]
        case "classes":
            codes = order = np.arange(about.get("num_class", 2))
            while (order == codes).all():
                order = rng.permutation(codes)
            return replace(right, target=order[right.target.astype(int)].astype(np.float64))
        case "base_margin":
            return replace(right, base_margin=None)
    return replace(right, values=values)
