"""The rule that a cut-off makes: which side a row is on, and why."""

from numbers import Real

import numpy as np
from numpy.typing import NDArray

from leafsum.errors import InputError
from leafsum.model.forest import Floats, Forest
from leafsum.model.task import Link

REASONS = 4


def has_cutoff(forest: Forest) -> bool:
    """Whether each row gets one score, for yes or no."""
    return forest.outputs == 1 and (forest.task.kind == "binary" or forest.link == "sigmoid")


def usual_cutoff(link: Link) -> float:
    """Where the second class becomes the likelier."""
    return 0.0 if link == "identity" else 0.5


def checked_cutoff(forest: Forest, cutoff: object) -> float:
    if not has_cutoff(forest):
        outputs = f" with {forest.outputs} outputs" if forest.outputs > 1 else ""
        raise InputError(
            "A cut-off needs a binary model with one output, but this one is "
            f"{forest.objective}{outputs}. Leave out --cutoff."
        )
    if isinstance(cutoff, bool) or not isinstance(cutoff, Real) or not abs(float(cutoff)) < 1e38:
        raise InputError(f"The cut-off {cutoff!r} is not a number. Give one, such as 0.3.")
    value = float(cutoff)
    if forest.link != "identity" and not 0 <= value <= 1:
        remedy = f"For {value:g}%, give {value / 100:g}." if 1 < value <= 100 else "Give one."
        raise InputError(f"The cut-off {value:g} is not a probability from 0 to 1. {remedy}")
    return value


def is_above(prediction: Floats, cutoff: float) -> NDArray[np.bool_]:
    """In float32, so that a prediction that is written as 0.7 is at the cut-off 0.7."""
    return prediction >= np.float32(cutoff)


def reasons(contributions: Floats, above: NDArray[np.bool_]) -> NDArray[np.intp]:
    """(REASONS, rows): the features that push hardest toward each row's side, then -1.

    `contributions` is (rows, features). Of two that push alike, the earlier feature comes first.
    """
    push = np.multiply(contributions, np.where(above, 1, -1).astype(np.float32)[:, None], order="C")
    rows = np.arange(len(push))
    found = np.empty((REASONS, len(push)), np.intp)
    for line in found:
        hardest = push.argmax(axis=1)
        line[:] = np.where(push[rows, hardest] > 0, hardest, -1)
        push[rows, hardest] = 0
    return found
