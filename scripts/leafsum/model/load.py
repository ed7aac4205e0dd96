"""A saved model or one of XGBoost's objects, read into a Model."""

import hashlib
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import Literal

import numpy as np
lazy import xgboost

from leafsum.errors import InputError
from leafsum.model.document import parse
from leafsum.model.features import Names, read_features, supplied_names
from leafsum.model.forest import Feature, Forest
from leafsum.model.learner import Learner, read_learner
from leafsum.model.model import Model
from leafsum.model.referee import Referee
from leafsum.model.source import read_source
from leafsum.model.vectors import expand

Rounds = Literal["best", "all"] | int

_LARGEST_REMEMBERED = 20 * 10**6  # bytes. A larger model would tie up too much memory


def load_model(
    source: str | Path | xgboost.Booster | xgboost.XGBModel,
    *,
    rounds: Rounds = "best",
    categories: Mapping[str, Sequence[str]] | None = None,
) -> Model:
    """Read and check a model, or raise InputError.

    `rounds="best"` stops at the recorded best iteration, except for a Booster, whose own
    `predict` uses every round. `categories` gives names, in code order, to the categorical
    features whose names the model lacks.
    """
    given = read_source(source)
    remember = len(given.data) <= _LARGEST_REMEMBERED and isinstance(rounds, Hashable)
    load = _remembered if remember else _load
    model = load(given.data, rounds, given.stops_at_best, supplied_names(categories or {}))
    return replace(
        model,
        missing=model.missing if given.missing is None else given.missing,
        # A multi-label classifier's outputs are labels, which its classes do not name.
        classes=given.classes if model.learner.targets == 1 else None,
    )


def _load(
    data: bytes, rounds: Rounds, stops_at_best: bool, categories: frozendict[str, Names]
) -> Model:
    learner = read_learner(parse(data))
    features = read_features(learner, categories)
    used = _rounds_in_use(learner, rounds, stops_at_best)
    # Only now, with every check passed, is XGBoost imported and shown the model.
    forest = expand(_forest(learner, features, used), learner)
    for array in (*vars(forest).values(), *forest.category_sets.values()):
        if isinstance(array, np.ndarray):
            array.flags.writeable = False  # a later call may get this very Forest
    return Model(
        forest=forest,
        referee=Referee(learner, used),
        learner=learner,
        sha256=hashlib.sha256(data).hexdigest(),
        saved_by=learner.saved_by,
        quantiles=learner.quantiles,
        expectile=learner.expectile,
        total_rounds=learner.rounds,
        best_round=learner.best_round,
        missing=learner.missing,
        classes=None,
    )


# The key is the model's bytes, so a Booster that was trained further is read afresh.
_remembered = lru_cache(maxsize=4, typed=True)(_load)


def _rounds_in_use(learner: Learner, rounds: Rounds, stops_at_best: bool) -> int:
    total = learner.rounds
    if rounds == "best" and stops_at_best and learner.best_round:
        if learner.best_round > total:
            raise InputError(
                f"The model records round {learner.best_round} as its best, but has only {total}. "
                "Use --rounds all, or rounds='all' in Python."
            )
        return learner.best_round
    if rounds in ("best", "all"):
        return total
    if isinstance(rounds, bool) or not isinstance(rounds, Integral) or not 1 <= rounds <= total:
        raise InputError(
            f"Cannot use {rounds!r} rounds of a model that has {total}. "
            f"Choose best, all, or a number from 1 to {total}."
        )
    return int(rounds)


def _forest(learner: Learner, features: tuple[Feature, ...], rounds: int) -> Forest:
    nodes, starts = learner.nodes, learner.round_starts[: rounds + 1]
    trees = int(starts[-1])
    end = int(nodes.offsets[trees])
    column = {key: values[:end] for key, values in nodes.columns.items()}
    left, depth = nodes.left[:end], nodes.depth[:end]
    split, live = left >= 0, depth >= 0
    weights = learner.dart_weights
    # XGBoost's logarithms differ from NumPy's in the last bit, so ask it for the intercept.
    intercept = Referee(learner, 0).margin(np.zeros((1, learner.features), np.float32))[0]
    return Forest(
        features=features,
        named=bool(learner.feature_names),
        objective=learner.objective["name"],
        intercept=intercept,
        offsets=nodes.offsets[: trees + 1],
        tree_output=learner.tree_output[:trees],
        tree_round=np.repeat(np.arange(rounds, dtype=np.int32), np.diff(starts)),
        tree_weight=np.ones(trees, np.float32) if weights is None else weights[:trees],
        left=left,
        right=np.where(split, left + 1, -1),
        depth=depth,
        feature=np.where(split, column["split_indices"], -1),
        threshold=np.where(split & (column["split_type"] == 0), column["split_conditions"], 0),
        default_left=split & (column["default_left"] == 1),
        category_sets={at: codes for at, codes in nodes.category_sets.items() if at < end},
        value=np.where(live & ~split, column["split_conditions"], 0),
        cover=np.where(live, column["sum_hessian"], 0),
        gain=np.where(split, column["loss_changes"], 0),
        levels_ascend=learner.levels_ascend,
    )
