"""Compare our numbers with XGBoost's, and stop at the first that is off."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leafsum.analysis.results import Check, CheckName
from leafsum.errors import CheckError

_COMPARED: dict[CheckName, tuple[str, str]] = {
    "leaf_sum": ("intercept + leaves", "margin"),
    "contribution_sum": ("bias + contributions", "margin"),
    "link": ("the link of the margin", "prediction"),
    "contributions": ("our contribution", "pred_contribs"),
    "interactions": ("our interaction", "pred_interactions"),
    "pipeline": ("our prediction", "own prediction"),
}


def compare(
    name: CheckName, rows: NDArray[np.int64], ours: NDArray, theirs: NDArray, tolerance: ArrayLike
) -> Check:
    """The record of a passed check. Both arrays have one entry of `rows` per first index."""
    with np.errstate(invalid="ignore"):
        # Equal infinities agree: `exp` can overflow on both sides.
        error = np.where(ours == theirs, 0.0, np.abs(np.subtract(ours, theirs, dtype=np.float64)))
    allowed = np.broadcast_to(np.nan_to_num(tolerance, posinf=0.0), error.shape)
    wrong = ~(error <= allowed)  # NaN is wrong too
    if wrong.any():
        at = np.unravel_index(wrong.argmax(), error.shape)
        our_name, their_name = _COMPARED[name]
        if name == "pipeline":
            raise CheckError(
                f"For row {rows[at[0]]}, the pipeline itself predicts {theirs[at]:.9g}, but its "
                f"steps and trees give {ours[at]:.9g}. leafsum stops rather than show a wrong "
                "number. A step may be random, or may look at the other rows that it is given: "
                "make it learn what it needs in fit."
            )
        raise CheckError(
            f"The check {name} failed at row {rows[at[0]]}: {our_name} is {ours[at]:.9g}, but "
            f"XGBoost's {their_name} is {theirs[at]:.9g}. The error is {error[at]:.3g}, and "
            f"{allowed[at]:.3g} is allowed. leafsum stops rather than show a wrong number. Try the "
            "XGBoost version that saved the model; if that fails too, please report it."
        )
    at = np.unravel_index(error.argmax(), error.shape)
    return Check(name, len(rows), float(error[at]), float(allowed[at]))


def merge_checks(checks: Iterable[Check]) -> tuple[Check, ...]:
    """One check per name, with all its rows and its largest error."""
    merged: dict[CheckName, Check] = {}
    for check in checks:
        if earlier := merged.get(check.name):
            worst = max(earlier, check, key=lambda each: each.error)
            check = replace(worst, rows=earlier.rows + check.rows)
        merged[check.name] = check
    return tuple(merged[name] for name in _COMPARED if name in merged)
