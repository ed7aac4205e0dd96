"""What the targets add: a second opinion on any reading, and the sign of a missing base margin."""

import numpy as np

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison, Doubles
from leafsum.model.forest import Floats
from leafsum.model.hessians import expected_targets, positive_weight

DECISIVE = 5.0  # standard errors


def target_evidence(comparison: Comparison, values: Floats) -> float:
    """By how many standard errors another reading predicts the targets better; 0 without any."""
    target = _targets(comparison)
    if target is None:
        return 0.0
    before = expected_targets(comparison.model, comparison.margin)
    after = expected_targets(comparison.model, comparison.margin_of(values))
    if before is None or after is None:
        return 0.0
    return in_standard_errors((np.square(target - before) - np.square(target - after)).sum(axis=1))


def missing_base_margin(comparison: Comparison) -> Misreading | None:
    """XGBoost sets the intercept to the mean target even when a base margin replaces it.

    So the sign is a model whose trees lead away from its intercept, and targets that stay at it.
    Targets that have merely moved leave the intercept behind, and the predictions with it.
    """
    model, forest = comparison.model, comparison.forest
    if comparison.sample.base_margin is not None or (target := _targets(comparison)) is None:
        return None
    start = expected_targets(model, forest.intercept[None])
    if start is None or positive_weight(model) != 1 or not _first_tree_leans(comparison):
        return None
    # A round number was chosen by hand, as was the 0.5 of XGBoost before 2.0.
    by_hand = np.isclose(start, [float(f"{mean:.2g}") for mean in start[0]], rtol=1e-6, atol=0)
    predicted = expected_targets(model, comparison.margin)
    if predicted is None or by_hand.all() or np.ptp(forest.intercept) == 0 < forest.outputs - 1:
        return None
    errors = target - predicted
    output = int(np.argmax([abs(in_standard_errors(column)) for column in errors.T]))
    error, from_start = errors[:, output], target[:, output] - start[0, output]
    explained = abs(np.nanmean(from_start)) < 0.5 * abs(np.nanmean(error))
    if abs(in_standard_errors(error)) > 3.5 and explained:
        return Misreading("base_margin", option="--base-margin COLUMN")
    return None


def _first_tree_leans(comparison: Comparison) -> bool:
    """From the mean target, the first tree's steps up and down cancel out."""
    forest = comparison.forest
    leaves = np.flatnonzero(forest.left[: forest.offsets[1]] < 0)
    steps = forest.value[leaves] * forest.cover[leaves]
    return bool(abs(steps.sum()) > 0.25 * np.abs(steps).sum())


def _targets(comparison: Comparison) -> Doubles | None:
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
