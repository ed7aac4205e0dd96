"""Objectives, and the link by which each turns a margin into a prediction."""

import numpy as np

from leafsum.model.forest import Floats, Link

LINKS: dict[str, Link] = {
    "binary:hinge": "step",
    "binary:logistic": "sigmoid",
    "binary:logitraw": "identity",
    "count:poisson": "exp",
    "multi:softmax": "argmax",
    "multi:softprob": "softmax",
    "rank:map": "identity",
    "rank:ndcg": "identity",
    "rank:pairwise": "identity",
    "reg:absoluteerror": "identity",
    "reg:gamma": "exp",
    "reg:linear": "identity",
    "reg:logistic": "sigmoid",
    "reg:pseudohubererror": "identity",
    "reg:quantileerror": "identity",
    "reg:squarederror": "identity",
    "reg:squaredlogerror": "identity",
    "reg:tweedie": "exp",
    "survival:aft": "exp",
    "survival:cox": "exp",
}


def link_of(objective: str, outputs: int, installed: tuple[int, ...]) -> Link:
    """Since 3.4, XGBoost sorts each row's quantiles, whichever version trained the model."""
    if objective == "reg:quantileerror" and outputs > 1 and installed >= (3, 4):
        return "sorted"
    return LINKS[objective]


def apply_link(link: Link, margin: Floats) -> Floats:
    """What `Booster.predict` returns for margins (rows, outputs): one column for argmax."""
    match link:
        case "identity":
            return margin
        case "sigmoid":
            # XGBoost caps the exponent, so that the result never reaches 0.
            return np.reciprocal(_exp(np.minimum(-margin, np.float32(88.7))) + np.float32(1))
        case "exp":
            return _exp(margin)
        case "softmax":
            powers = _exp(margin - margin.max(axis=1, keepdims=True))
            return powers / powers.sum(axis=1, keepdims=True, dtype=np.float64).astype(np.float32)
        case "argmax":
            return margin.argmax(axis=1, keepdims=True).astype(np.float32)
        case "step":
            return (margin > 0).astype(np.float32)
        case "sorted":
            return np.sort(margin, axis=1)


def _exp(values: Floats) -> Floats:
    # Rounding from float64 matches C's expf far more often than NumPy's float32 exp does.
    with np.errstate(over="ignore"):
        return np.exp(values, dtype=np.float64).astype(np.float32)
