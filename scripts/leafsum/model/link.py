"""The links by which a margin becomes a prediction."""

import numpy as np

from leafsum.model.forest import Floats
from leafsum.model.task import Link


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
        case "expm1":
            with np.errstate(over="ignore"):
                raised = np.expm1(margin, dtype=np.float64)
            # XGBoost keeps it above -1, and finite.
            return raised.clip(2**-24 - 1, float(np.finfo(np.float32).max)).astype(np.float32)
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
