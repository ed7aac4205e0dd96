"""Leaves, margins, predictions and contributions of some rows, each checked against XGBoost."""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.checks import compare, merge_checks
from leafsum.analysis.results import Explained
from leafsum.analysis.selection import Sample, take
from leafsum.analysis.shap.contributions import Contributions
from leafsum.analysis.tolerance import (
    contribution_sum_tolerance,
    contribution_tolerance,
    link_tolerance,
    pred_contribs_slack,
    sum_tolerance,
)
from leafsum.errors import InputError
from leafsum.model.forest import Floats, Forest, Ints
from leafsum.model.link import apply_link
from leafsum.model.load import Model
from leafsum.table.batch import Batch

# How many rows are compared with pred_contribs, whose work per row is about the sum of the leaves'
# squared depths: as many as take a tenth of a second, within these limits.
_COMPARED_WORK, _MIN_COMPARED, _MAX_COMPARED = 2**25, 16, 1000


def explain_rows(model: Model, batch: Batch) -> Explained:
    """Everything that the model says about the rows. Raises CheckError if a number is off."""
    if not len(batch.rows):
        raise InputError("There are no rows to explain. Give at least one.")
    return Explainer(model, len(batch.rows), len(batch.rows)).explain(batch)


class Explainer:
    """Explains `rows` rows, which arrive in batches of about `batch_rows`."""

    def __init__(self, model: Model, rows: int, batch_rows: int) -> None:
        self._forest, self._referee = model.forest, model.referee
        self._contributions = Contributions(model.forest, batch_rows)
        paths = self._contributions.paths
        self._slack = pred_contribs_slack(paths)
        work = np.square(model.forest.depth[paths.parent >= 0], dtype=np.float64).sum() / 2
        compared = int(np.clip(_COMPARED_WORK / (work + 1), _MIN_COMPARED, _MAX_COMPARED))
        self._compared = Sample(rows, compared if self._slack else 0)
        self._compares_all = compared >= rows

    def explain(self, batch: Batch) -> Explained:
        forest, referee, rows = self._forest, self._referee, batch.rows
        matrix = referee.matrix(batch.values, batch.base_margin)
        leaves = _by_column(referee.leaves(matrix))
        margin, prediction = referee.margin(matrix), referee.prediction(matrix)
        del matrix  # twice the size of the values

        rounded, exact = _add_leaves(forest, leaves, batch.base_margin)
        allowed = np.broadcast_to(sum_tolerance(forest, batch.base_margin), margin.shape)
        linked = apply_link(forest.link, margin)
        checks = [
            compare("leaf_sum", rows, rounded, margin, allowed),
            compare("link", rows, linked, prediction, link_tolerance(prediction)),
        ]

        contributions = self._contributions(batch.values, batch.base_margin)
        for_sum = contribution_sum_tolerance(allowed, rounded, exact)
        if len(some := self._compared.among_next(len(rows))):
            sample, ours = take(batch, some), contributions[some]
            theirs = referee.contributions(sample.values, sample.base_margin)
            tolerance = contribution_tolerance(forest, allowed[some] * self._slack, ours)
            checks.append(compare("contributions", sample.rows, ours, theirs, tolerance))
            # Where XGBoost has worked out every row, and well, readers get its very digits.
            if self._compares_all and (np.abs(_add_up(theirs) - margin) <= for_sum).all():
                contributions = theirs
        checks.append(compare("contribution_sum", rows, _add_up(contributions), margin, for_sum))
        return Explained(
            forest, batch, leaves, margin, prediction, contributions, merge_checks(checks)
        )


def _add_up(contributions: Floats) -> NDArray[np.float64]:
    return contributions.sum(axis=2, dtype=np.float64)


def _by_column(leaves: Ints) -> Ints:
    """The same matrix, stored tree by tree, as every later step reads it."""
    columns = np.empty_like(leaves, order="F")
    for start in range(0, len(leaves), 200):  # a block stays in the processor's cache
        columns[start : start + 200] = leaves[start : start + 200]
    return columns


def _add_leaves(
    forest: Forest, leaves: Ints, base_margin: Floats | None
) -> tuple[Floats, NDArray[np.float64]]:
    """The margins as XGBoost adds them, in float32 and in file order, and without rounding."""
    start = forest.intercept if base_margin is None else base_margin
    rounded = np.broadcast_to(start, (len(leaves), forest.outputs)).T.copy()
    exact = rounded.astype(np.float64)
    for tree, output in enumerate(forest.tree_output):
        added = (
            forest.value[forest.offsets[tree] :].take(leaves[:, tree]) * forest.tree_weight[tree]
        )
        rounded[output] += added
        exact[output] += added
    return rounded.T, exact.T
