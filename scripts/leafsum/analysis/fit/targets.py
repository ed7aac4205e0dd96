"""What the targets add: a second opinion on any reading."""

import numpy as np

from leafsum.analysis.fit.misfit import Comparison, Doubles
from leafsum.model.forest import Floats
from leafsum.model.hessians import expected_targets

DECISIVE = 5.0  # standard errors


def target_evidence(comparison: Comparison, values: Floats) -> float:
    """By how many standard errors another reading predicts the targets better; 0 without any."""
    model, target = comparison.model, targets_of(comparison)
    if target is None or model.forest.task.kind == "hazard":
        return 0.0
    known = np.isfinite(target).all(axis=1)
    if known.sum() < 10:
        return 0.0
    target, readings = target[known], [comparison.margin, comparison.margin_of(values)]
    if model.forest.task.kind in ("binary", "multiclass"):
        means = (expected_targets(model, margin) for margin in readings)
        readings = [m if mean is None else mean for m, mean in zip(readings, means, strict=True)]
    else:  # ranks, so that a few large targets do not decide
        target = np.column_stack([np.searchsorted(np.sort(each), each) for each in target.T])
    before, after = (_errors(target, reading[known]) for reading in readings)
    return in_standard_errors(before - after)


def _errors(target: Doubles, predicted: Floats) -> Doubles:
    """Squared, about the best rising line.

    Class weights or too few rounds bias every prediction, and a wrong reading may offset that.
    """
    y, x = target - target.mean(axis=0), predicted - predicted.mean(axis=0, dtype=np.float64)
    slope = np.maximum((x * y).sum(axis=0), 0) / np.maximum(np.square(x).sum(axis=0), 1e-30)
    return np.square(y - slope * x).sum(axis=1)


def targets_of(comparison: Comparison) -> Doubles | None:
    """Shaped as the margins are: one column for each class, if there are several."""
    target, forest = comparison.sample.target, comparison.forest
    if target is None:
        return None
    if forest.task.kind == "multiclass":
        return np.where(np.isnan(target), np.nan, target == np.arange(forest.outputs))
    return target if target.shape[1] == forest.outputs else None


def in_standard_errors(differences: Doubles) -> float:
    known = differences[np.isfinite(differences)]
    if len(known) < 10:
        return 0.0
    return float(known.mean() * np.sqrt(len(known)) / max(known.std(), 1e-12))
