"""What the targets add: another order of classes, a missing base margin, a second opinion."""

import shlex

import numpy as np
lazy from scipy.optimize import linear_sum_assignment

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison, Doubles
from leafsum.model.forest import Floats
from leafsum.model.hessians import expected_targets, positive_weight
from leafsum.model.model import Model

DECISIVE = 5.0  # standard errors


def class_shares(model: Model, margin: Floats) -> Floats | None:
    """(rows, classes) probabilities, if the model gives any."""
    shares = expected_targets(model, margin)
    if shares is None or shares.shape[1] > 1:
        return shares
    return np.hstack([1 - shares, shares])


def target_evidence(comparison: Comparison, values: Floats) -> float:
    """By how many standard errors another reading predicts the targets better; 0 without any."""
    target = _targets(comparison)
    if target is None:
        return 0.0
    before = expected_targets(comparison.model, comparison.margin)
    after = expected_targets(comparison.model, comparison.margin_of(values))
    if before is None or after is None:
        return 0.0
    return _in_standard_errors((np.square(target - before) - np.square(target - after)).sum(axis=1))


def other_classes(
    comparison: Comparison, names: tuple[str, ...] | None, departs: bool, least_rows: int
) -> Misreading | None:
    forest, target = comparison.forest, comparison.sample.target
    count = forest.task.classes(forest.outputs)
    if not count or target is None:
        return None
    known = np.isin(target[:, 0], np.arange(count))
    label, margin = target[known, 0].astype(np.intp), comparison.margin[known].astype(np.float64)
    rows = np.bincount(label, minlength=count)
    if np.count_nonzero(rows) < 2:
        return None
    scores = np.hstack([-margin, margin]) if forest.outputs == 1 else margin
    # Centred, so that a table with other shares of the classes gains nothing by renaming them.
    centred = scores - scores.mean(axis=0)
    sums = np.zeros((count, count))
    np.add.at(sums, label, centred)
    if (sums.diagonal() >= sums.max(axis=1)).all():
        return None
    code = linear_sum_assignment(sums + 1e-6 * np.eye(count), maximize=True)[1]
    each = np.arange(len(label))
    gains = centred[each, code[label]] - centred[each, label]
    if _in_standard_errors(gains[code[label] != label]) < DECISIVE:
        return None
    predicted = scores.argmax(axis=1)
    if departs and _are_its_mistakes(comparison.model, margin, predicted != code[label]):
        return None

    order = np.argsort(code).tolist()
    if names is None:
        values = tuple(map(str, order))
    else:
        values = tuple(names[at] if rows[at] >= least_rows else "…" for at in order)
    return Misreading("classes", values=values, option=f"--classes={shlex.quote(','.join(values))}")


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
    output = int(np.argmax([abs(_in_standard_errors(column)) for column in errors.T]))
    error, from_start = errors[:, output], target[:, output] - start[0, output]
    explained = abs(np.nanmean(from_start)) < 0.5 * abs(np.nanmean(error))
    if abs(_in_standard_errors(error)) > DECISIVE and explained:
        return Misreading("base_margin", option="--base-margin COLUMN")
    return None


def _first_tree_leans(comparison: Comparison) -> bool:
    """From the mean target, the first tree's steps up and down cancel out."""
    forest = comparison.forest
    leaves = np.flatnonzero(forest.left[: forest.offsets[1]] < 0)
    steps = forest.value[leaves] * forest.cover[leaves]
    return bool(abs(steps.sum()) > 0.25 * np.abs(steps).sum())


def _are_its_mistakes(model: Model, margin: Doubles, wrong: np.ndarray) -> bool:
    """A table of the model's worst rows looks relabelled too, but then fits too well to be true."""
    shares = class_shares(model, margin.astype(np.float32))
    expected = 1 if shares is None else (1 - shares.max(axis=1)).sum()
    return bool(wrong.sum() < 0.25 * expected)


def _targets(comparison: Comparison) -> Doubles | None:
    """Shaped as the margins are: one column for each class, if there are several."""
    target, forest = comparison.sample.target, comparison.forest
    if target is None:
        return None
    if forest.task.kind == "multiclass":
        return np.where(np.isnan(target), np.nan, target == np.arange(forest.outputs))
    return target if target.shape[1] == forest.outputs else None


def _in_standard_errors(differences: Doubles) -> float:
    known = differences[np.isfinite(differences)]
    if len(known) < 10:
        return 0.0
    return float(known.mean() * np.sqrt(len(known)) / max(known.std(), 1e-12))
