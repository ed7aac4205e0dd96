"""What a training row added to a tree's covers: its objective's hessian, times its weight."""

import numpy as np

from leafsum.model.forest import Floats
from leafsum.model.link import apply_link
from leafsum.model.model import Model

_FLAT = ("reg:squarederror", "reg:linear", "reg:squaredlog1perror")
_LOGISTIC = ("binary:logistic", "binary:logitraw", "reg:logistic")
_SOFTMAX = ("multi:softmax", "multi:softprob")
_LOG_MEAN = ("count:poisson", "reg:gamma", "reg:tweedie")
_BY_TARGET = ("reg:gamma", "reg:tweedie", "survival:cox", "binary:hinge")


def hessians_are_known(model: Model) -> bool:
    """The others depend on each row's error, query or censoring, which the model does not keep."""
    return model.forest.objective in _FLAT + _LOGISTIC + _SOFTMAX + _LOG_MEAN


def needs_final_margin(model: Model) -> bool:
    """Whether a row's hessian or weight depends on its target, for which the prediction stands."""
    objective = model.forest.objective
    since_35 = objective in (*_SOFTMAX, "count:poisson") and _steps_by_target(model)
    return objective in _BY_TARGET or since_35 or positive_weight(model) != 1


def positive_weight(model: Model) -> float:
    if model.forest.objective not in _LOGISTIC:
        return 1.0
    weight = _parameter(model, "scale_pos_weight", 1.0)
    return weight if weight > 0 else 1.0


def expected_hessians(model: Model, margin: Floats, final: Floats | None) -> tuple[Floats, Floats]:
    """Each row's expected hessian and its expected square, for a round that starts at `margin`.

    All are (rows, outputs). `final` is the margin after the last round, if `needs_final_margin`.
    """
    objective = model.forest.objective
    if final is None or objective not in (*_LOGISTIC, *_SOFTMAX, "binary:hinge"):
        hessians = _hessians(model, margin, margin if final is None else final)
        return hessians, np.square(hessians)

    if objective in _SOFTMAX:
        share, chance = apply_link("softmax", margin), apply_link("softmax", final)
        if_positive, if_negative = 1 - share, share
    elif objective in _LOGISTIC:
        # The weight has multiplied the odds that the model predicts.
        weight = np.float32(positive_weight(model))
        chance = apply_link("sigmoid", final - np.log(weight))
        if_negative = _hessians(model, margin, final)
        if_positive = weight * if_negative
    else:
        # Under the hinge loss, only rows inside the margin count.
        chance = np.clip((final + 1) / 2, 0.05, 0.95)
        if_positive, if_negative = (margin < 1).astype(np.float32), (margin > -1).astype(np.float32)
    return (
        chance * if_positive + (1 - chance) * if_negative,
        chance * np.square(if_positive) + (1 - chance) * np.square(if_negative),
    )


def _hessians(model: Model, margin: Floats, final: Floats) -> Floats:
    """With the final prediction in the place of the target."""
    match model.forest.objective:
        case objective if objective in _LOGISTIC:
            share = apply_link("sigmoid", margin)
            return share * (1 - share)
        case objective if objective in _SOFTMAX:
            share = apply_link("softmax", margin)
            return 2 * share * (1 - share)
        case "count:poisson" if _steps_by_target(model):
            return (2 * _exp(margin) + _exp(final)) / 3
        case "count:poisson":
            return _exp(margin + 0.7)
        case "reg:gamma" if _steps_by_target(model):
            return (1 + 2 * _exp(final - margin)) / 3
        case "reg:gamma":
            return _exp(final - margin)
        case "reg:tweedie":
            power = _parameter(model, "tweedie_variance_power", 1.5)
            of_target = (power - 1) * _exp(final + (1 - power) * margin)
            return of_target + (2 - power) * _exp((2 - power) * margin)
        case "survival:cox":
            # Rows at low risk wait longest, and so gather the most hazard.
            return 2 * apply_link("sigmoid", margin - final)
        case "reg:squaredlogerror":
            return np.reciprocal(np.square(1 + np.maximum(margin, 0)))
    return np.ones_like(margin)


def _steps_by_target(model: Model) -> bool:
    """Since XGBoost 3.5, the softmax, Poisson and gamma hessians are mixed with the target."""
    return model.learner.version >= (3, 5)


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


def unweighted(model: Model, margin: Floats) -> Floats:
    """scale_pos_weight multiplies the odds that a model predicts. This divides them again."""
    return margin - np.log(np.float32(positive_weight(model)))


def starts_at_mean(model: Model) -> bool:
    """Whether the intercept is the exact mean of the training targets. It was once a rough step."""
    forest = model.forest
    plain = forest.outputs == 1 and positive_weight(model) == 1
    since = (3, 0) if plain and forest.objective != "binary:logitraw" else (3, 5)
    return model.learner.from_average and model.learner.version >= since


def class_shares(model: Model, margin: Floats) -> Floats | None:
    """(rows, classes) a classifier's probabilities, if it gives any."""
    shares = expected_targets(model, margin)
    if shares is None or shares.shape[1] > 1:
        return shares
    return np.hstack([1 - shares, shares])


def _exp(values: Floats) -> Floats:
    # Squares of these are summed, and must stay finite.
    return np.exp(np.clip(values, -30, 30))


def _parameter(model: Model, name: str, default: float) -> float:
    for group in model.learner.objective.values():
        if isinstance(group, dict) and name in group:
            return float(group[name])
    return default
