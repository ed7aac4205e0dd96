"""The signs that training had a base margin, and the column that may hold it."""

import re
import shlex
from collections.abc import Iterator

import numpy as np

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.markers import met_missing
from leafsum.analysis.fit.misfit import Comparison, Doubles
from leafsum.analysis.fit.targets import DECISIVE, in_standard_errors, targets_of
from leafsum.model.forest import Floats
from leafsum.model.hessians import expected_targets, starts_at_mean, unweighted
from leafsum.model.model import Model
from leafsum.table.batch import Table

_HEADING = re.compile(r"offset|base.?margin|init.?score|expos|偏移|暴露|敞口", re.IGNORECASE)
_COLUMNS = 20  # each is one more pass over the table


def missing_base_margin(comparison: Comparison, table: Table) -> Misreading | None:
    """XGBoost sets the intercept to the mean target even when a base margin replaces it.

    From the mean, the first tree's steps up and down cancel out. From a base margin they do not.
    """
    model, target = comparison.model, targets_of(comparison)
    start = _means(model, model.forest.intercept[None])
    if comparison.sample.base_margin is not None or start is None:
        return None
    lean = _lean(model)
    if lean < 1e-8:  # they cancel exactly
        return None
    # A mean of counts can have two digits by chance, so the targets may overrule that.
    shown = (_is_estimated(model, 2) and starts_at_mean(model) and lean > 4) or (
        _is_estimated(model, 1) and lean > 1 and _targets_stay(comparison, target, start)
    )
    for heading, logarithm, offset in _candidates(comparison, table, shown):
        if target is None:
            fits = shown and bool(_HEADING.search(heading))
        else:
            fits = _predicts(comparison, target, offset, 2 if shown else DECISIVE)
        if fits:
            option = None if logarithm else f"--base-margin={shlex.quote(heading)}"
            return Misreading("base_margin", values=(heading,), option=option)
    return Misreading("base_margin", option="--base-margin COLUMN") if shown else None


def _means(model: Model, margin: Floats) -> Floats | None:
    return expected_targets(model, unweighted(model, margin))


def _is_estimated(model: Model, digits: int) -> bool:
    """A round intercept is a default, such as the 0.5 that a custom objective starts from."""
    forest = model.forest
    start = expected_targets(model, forest.intercept[None])
    if start is None or not model.learner.from_average:
        return False
    rounded = [float(f"{mean:.{digits}g}") for mean in start[0]]
    is_round = np.isclose(start, rounded, rtol=1e-6, atol=0)
    return not (is_round.all() or np.ptp(forest.intercept) == 0 < forest.outputs - 1)


def _lean(model: Model) -> float:
    """What moving all rows alike would gain the first tree, in units of its mean split's gain.

    Subsampling gives that move some gain by chance, but less than the best splits get by chance.
    """
    forest = model.forest
    gains = forest.gain[: forest.offsets[1]]
    if forest.vector_leaves or not (gains > 0).any():
        return 0.0
    step = float(model.learner.nodes.base_weights[0][0])
    return step**2 * float(forest.cover[0] / gains[gains > 0].mean())


def _targets_stay(comparison: Comparison, target: Doubles | None, start: Floats) -> bool:
    """Whether the trees lead away from the intercept, while the targets stay at it.

    Targets that have merely moved leave the intercept behind, and the predictions with it.
    """
    forest = comparison.forest
    leaves = np.flatnonzero(forest.left[: forest.offsets[1]] < 0)
    steps = forest.value[leaves] * forest.cover[leaves]
    if target is None or abs(steps.sum()) <= 0.25 * np.abs(steps).sum():
        return False
    if (predicted := _means(comparison.model, comparison.margin)) is None:
        return False
    # Gaps that training never had also lead the predictions away.
    unforeseen = (np.isnan(comparison.values) & ~met_missing(forest)).any(axis=1)
    if unforeseen.all():
        return False
    target = np.where(unforeseen[:, None], np.nan, target)
    errors = target - predicted
    output = int(np.argmax([abs(in_standard_errors(column)) for column in errors.T]))
    error, from_start = errors[:, output], target[:, output] - start[0, output]
    explained = abs(np.nanmean(from_start)) < 0.5 * abs(np.nanmean(error))
    return bool(abs(in_standard_errors(error)) > 3.5 and explained)


def _candidates(
    comparison: Comparison, table: Table, shown: bool
) -> Iterator[tuple[str, bool, Floats]]:
    """Each heading, whether its logarithm was taken, and the offsets. The likeliest come first."""
    forest = comparison.forest
    headings = [heading for heading in table.spare if _HEADING.search(heading)]
    headings += [heading for heading in table.spare if shown and heading not in headings]
    for heading in headings[: _COLUMNS if forest.outputs == 1 else 0]:
        column = table.spare[heading]()
        if column is None or len(column) != table.rows:
            continue
        offset = column[comparison.sample.rows, None]
        ways = [(heading, False, offset)]
        if forest.link == "exp" and (offset > 0).all():
            logged = (heading, True, np.log(offset))
            is_logged = re.search(r"log|ln|offset|margin|对数|偏移", heading, re.IGNORECASE)
            ways.insert(1 if is_logged else 0, logged)
        yield from ways


def _predicts(comparison: Comparison, target: Doubles, offset: Floats, least: float) -> bool:
    """Better than without it, and than it alone, which an earlier score or a leak would not."""
    model, margin = comparison.model, comparison.margin
    together = margin - comparison.forest.intercept + offset
    means = (_means(model, each) for each in (together, margin, offset))
    both, trees, alone = (np.abs(target - mean)[:, 0] for mean in means if mean is not None)
    return in_standard_errors(trees - both) > least and in_standard_errors(alone - both) > 0
