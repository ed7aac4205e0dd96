"""What a training row added to a tree's covers: its objective's hessian, times its weight."""

import numpy as np

from leafsum.model.forest import Floats
from leafsum.model.link import apply_link
from leafsum.model.model import Model

_FLAT = ("reg:squarederror", "reg:linear", "reg:squaredlog1perror")
_LOGISTIC = ("binary:logistic", "binary:logitraw", "reg:logistic")
_SOFTMAX = ("multi:softmax", "multi:softprob")
_LOG_MEAN = ("count:poisson", "reg:gamma", "reg:tweedie")


def hessians_are_known(model: Model) -> bool:
    """The others depend on each row's error, query or censoring, which the model does not keep."""
    return model.forest.objective in _FLAT + _LOGISTIC + _SOFTMAX + _LOG_MEAN


def needs_final_margin(model: Model) -> bool:
    """Whether a row's hessian or weight depends on its target, for which the prediction stands."""
    by_target = model.forest.objective in ("reg:gamma", "reg:tweedie", "survival:cox")
    return by_target or positive_weight(model) != 1


def positive_weight(model: Model) -> float:
    if model.forest.objective not in _LOGISTIC:
        return 1.0
    weight = _parameter(model, "scale_pos_weight", 1.0)
    return weight if weight > 0 else 1.0


def expected_hessians(model: Model, margin: Floats, final: Floats | None) -> Floats:
    """(rows, outputs), for the round that starts from `margin`. `final` is the last margin."""
    objective = model.forest.objective
    if objective in _LOGISTIC + _SOFTMAX:
        share = apply_link("sigmoid" if objective in _LOGISTIC else "softmax", margin)
        hessians = share * (1 - share) * (2 if objective in _SOFTMAX else 1)
        if final is not None and (weight := positive_weight(model)) != 1:
            # The weight has multiplied the odds that the model predicts.
            positive = apply_link("sigmoid", final - np.float32(np.log(weight)))
            hessians *= 1 + (weight - 1) * positive
        return hessians
    if objective == "count:poisson":
        return _exp(margin)
    if final is not None and objective == "reg:gamma":
        return _exp(final - margin)
    if final is not None and objective == "survival:cox":
        return _exp(margin - final)
    if final is not None and objective == "reg:tweedie":
        power = _parameter(model, "tweedie_variance_power", 1.5)
        return (power - 1) * _exp(final + (1 - power) * margin) + (2 - power) * _exp(
            (2 - power) * margin
        )
    if objective == "reg:squaredlogerror":
        return np.reciprocal(np.square(1 + np.maximum(margin, 0)))
    return np.ones_like(margin)


def expected_targets(model: Model, margin: Floats) -> Floats | None:
    """The mean target at each margin, or each class's probability. None if it predicts no mean."""
    objective = model.forest.objective
    if objective in _LOGISTIC:
        return apply_link("sigmoid", margin)
    if objective in _SOFTMAX:
        return apply_link("softmax", margin)
    if objective in _LOG_MEAN:
        return _exp(margin)
    return margin if objective in ("reg:squarederror", "reg:linear") else None


def _exp(values: Floats) -> Floats:
    # Squares of these are summed, and must stay finite.
    return np.exp(np.clip(values, -30, 30))


def _parameter(model: Model, name: str, default: float) -> float:
    try:
        return float(model.objective_parameters[name])
    except KeyError, ValueError:
        return default
