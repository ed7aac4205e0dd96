"""Find the XGBoost model, and the steps before it, inside scikit-learn's wrappers."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import (
    StackingClassifier,
    StackingRegressor,
    VotingClassifier,
    VotingRegressor,
)
from sklearn.exceptions import NotFittedError
from sklearn.feature_selection import RFE
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier, MultiOutputRegressor
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_is_fitted
from xgboost import XGBModel

from leafsum.errors import InputError

type Steps = list[tuple[str, Any]]

_ENSEMBLES = (VotingClassifier, VotingRegressor, StackingClassifier, StackingRegressor)


@dataclass(frozen=True)
class Unwrapped:
    steps: Steps  # applied in this order
    model: XGBModel
    cutoff: float | None


def unwrap(source: Any) -> Unwrapped:
    """Raises InputError for a wrapper whose predictions are not those of one XGBoost model."""
    steps: Steps = []
    root, cutoff = source, None
    # Python for the object in hand and for the steps passed, with which to write advice.
    path, before = "model", list[str]()
    while not isinstance(source, XGBModel):
        if isinstance(source, FrozenEstimator):
            source, path = source.estimator, f"{path}.estimator"
        elif isinstance(source, Pipeline):
            if source.steps[:-1]:
                steps += working(source.steps[:-1])
                before.append(f"{path}[:-1]")
            source, path = source.steps[-1][1], f"{path}[-1]"
        elif not _is_fitted(source):
            raise InputError(f"The {type(source).__name__} is not fitted. Call fit(X, y) first.")
        elif hasattr(source, "cv_results_") and hasattr(source, "refit"):
            if not hasattr(source, "best_estimator_"):
                inside = [key for key, value in root.get_params().items() if value is source]
                refit = "__".join([*inside[:1], "refit"])
                several = isinstance(source.scoring, dict | list | tuple | set)
                by = next(iter(source.scoring)) if several else True
                raise InputError(
                    "The search kept no model, because refit=False. Fit one, and explain that:"
                    "\n    from sklearn.base import clone"
                    f"\n    best = clone(model).set_params({refit}={by!r}).fit(X, y)"
                    "\n    leafsum.explain(best, X, y)"
                )
            source, path = source.best_estimator_, f"{path}.best_estimator_"
        elif isinstance(source, FixedThresholdClassifier | TunedThresholdClassifierCV):
            cutoff = _cutoff(source)
            inner = "estimator_" if hasattr(source, "estimator_") else "estimator"
            source, path = getattr(source, inner), f"{path}.{inner}"
        elif isinstance(source, RFE):
            steps.append(("rfe", source))
            before.append(path)
            source, path = source.estimator_, f"{path}.estimator_"
        else:
            raise InputError(_refusal(source, path, before))
    return Unwrapped(steps, source, cutoff)


def working(steps: Steps) -> Steps:
    """Without the steps that a Pipeline skips when it predicts, such as a resampler."""
    return [(name, step) for name, step in steps if hasattr(step, "transform")]


def _is_fitted(source: Any) -> bool:
    try:
        check_is_fitted(source)
    except NotFittedError:
        return False
    except TypeError:  # not an estimator, which has a refusal of its own
        pass
    return True


def _cutoff(source: Any) -> float:
    threshold = getattr(source, "best_threshold_", None)
    if threshold is None:
        threshold = 0.5 if source.threshold == "auto" else source.threshold
    scorer = getattr(source, "_curve_scorer", None)  # only it knows a tuner's positive class
    positive = scorer._get_pos_label() if scorer else source.pos_label
    if positive is None or positive == source.classes_[1]:
        return float(threshold)
    return float(np.nextafter(np.float32(1 - threshold), np.float32(2)))


def _refusal(source: Any, path: str, before: list[str]) -> str:
    kind = type(source).__name__

    def call(inner: str, y: str = "y") -> str:
        if not before:
            return f"\n    leafsum.explain({path}.{inner}, X, {y})"
        return (
            "\n    from sklearn.pipeline import make_pipeline"
            f"\n    leafsum.explain(make_pipeline({', '.join(before)}, {path}.{inner}), X, {y})"
        )

    if isinstance(source, CalibratedClassifierCV):
        count = len(source.calibrated_classifiers_)
        which = f"the first of the {count} models that it averages" if count > 1 else "its model"
        return (
            f"A {kind} changes the probabilities after the trees have been added up, so leaves do "
            f"not add up to them. Explain {which}, before calibration:"
            + call("calibrated_classifiers_[0].estimator")
        )
    if isinstance(source, TransformedTargetRegressor):
        width = getattr(source.transformer_, "n_features_in_", 1)
        y = f"{path}.transformer_.transform(numpy.reshape(y, (-1, {width})))"
        return (
            f"A {kind} transforms what the trees predict, so leaves do not add up to its "
            "predictions. Explain its regressor, on the transformed scale:\n    import numpy"
            + call("regressor_", y)
        )
    if isinstance(source, MultiOutputClassifier | MultiOutputRegressor | OneVsRestClassifier):
        y = "numpy.asarray(y)[:, k]"
        if isinstance(source, OneVsRestClassifier) and not source.multilabel_:
            first = len(source.classes_) - len(source.estimators_)  # two classes need one model
            y = f"numpy.asarray(y) == {path}.classes_[{'k + 1' if first else 'k'}]"
        return (
            f"A {kind} holds a separate model for each output. Explain one at a time, for k from 0 "
            f"to {len(source.estimators_) - 1}:\n    import numpy\n    k = 0"
            + call("estimators_[k]", y)
        )
    if isinstance(source, _ENSEMBLES):
        for index, member in enumerate(source.estimators_):
            if isinstance(member[-1] if isinstance(member, Pipeline) else member, XGBModel):
                return (
                    f"A {kind} blends several models, so no trees add up to its predictions. "
                    "Explain its XGBoost member alone:" + call(f"estimators_[{index}]")
                )
    where = "" if path == "model" else f", at {path},"
    return (
        f"The {kind}{where} is not an XGBoost model. Give a fitted XGBClassifier, XGBRegressor or "
        "XGBRanker, or a Pipeline or search that ends in one."
    )
