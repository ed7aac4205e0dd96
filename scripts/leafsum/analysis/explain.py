"""Leaves, margins, predictions and contributions of some rows, each checked against XGBoost."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.checks import compare, merge_checks
from leafsum.analysis.results import Check, Explained, Predicted, Scored
from leafsum.analysis.selection import Sample, take
from leafsum.analysis.shap.contributions import Contributions, contributions_of
from leafsum.analysis.shap.interactions import Interactions
from leafsum.analysis.shap.paths import paths_of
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
from leafsum.model.model import Model
from leafsum.table.batch import Batch

# How many rows are compared with pred_contribs, whose work per row is about the sum of the leaves'
# squared depths: as many as take a tenth of a second, within these limits.
_COMPARED_WORK, _MIN_COMPARED, _MAX_COMPARED = 2**25, 16, 1000


def explain_rows(model: Model, batch: Batch) -> Explained:
    """Everything that the model says about the rows. Raises CheckError if a number is off."""
    if not len(batch.rows):
        raise InputError("There are no rows to explain. Give at least one.")
    return Work(Explainer(model, len(batch.rows), len(batch.rows)), batch, 0).explained


class Explainer:
    """What the batches of one table share. There are `rows` rows, about `batch_rows` at a time."""

    def __init__(self, model: Model, rows: int, batch_rows: int) -> None:
        self.model, self.rows, self._batch_rows = model, rows, batch_rows
        self.progress: Callable[[float], object] | None = None  # is told of rows done

    @cached_property
    def contributions(self) -> Contributions:
        if self.rows > self._batch_rows:
            return Contributions(self.model.forest, self._batch_rows, again=True)
        return contributions_of(self.model.forest, self._batch_rows)

    @cached_property
    def interactions(self) -> Interactions:
        return Interactions(self.model.forest, self._batch_rows)

    @cached_property
    def slack(self) -> float:
        return pred_contribs_slack(paths_of(self.model.forest))

    @cached_property
    def compared(self) -> Sample:
        """The rows whose contributions XGBoost works out too."""
        work = np.square(self.model.forest.depth.clip(0), dtype=np.float64).sum() / 2
        count = int(np.clip(_COMPARED_WORK / (work + 1), _MIN_COMPARED, _MAX_COMPARED))
        return Sample(self.rows, count if self.slack else 0)


class Work:
    """One batch, which follows `first` explained rows. A part is computed when first asked for."""

    def __init__(self, explainer: Explainer, batch: Batch, first: int) -> None:
        self.batch, self._explainer, self._first = batch, explainer, first
        self._forest, self._referee = explainer.model.forest, explainer.model.referee
        self._checks: list[Check] = []

    @property
    def checks(self) -> tuple[Check, ...]:
        """Of the parts computed so far."""
        return merge_checks(self._checks)

    @cached_property
    def scored(self) -> Scored:
        forest, referee, batch = self._forest, self._referee, self.batch
        matrix = referee.matrix(batch.seen, batch.base_margin)
        leaves = _by_column(referee.leaves(matrix))
        margin, prediction = referee.margin(matrix), referee.prediction(matrix)
        del matrix  # twice the size of the values
        added = _add_leaves(forest, leaves, batch.base_margin, np.float32)
        self._checks.append(compare("leaf_sum", batch.rows, added, margin, self._allowed))
        if "predicted" not in vars(self):
            self.predicted = self._predicted_as(margin, prediction)
        return Scored(forest, batch, leaves, margin, prediction)

    @cached_property
    def predicted(self) -> Predicted:
        matrix = self._referee.matrix(self.batch.seen, self.batch.base_margin)
        return self._predicted_as(self._referee.margin(matrix), self._referee.prediction(matrix))

    def _predicted_as(self, margin: Floats, prediction: Floats) -> Predicted:
        batch = self.batch
        linked, allowed = apply_link(self._forest.link, margin), link_tolerance(prediction)
        self._checks.append(compare("link", batch.rows, linked, prediction, allowed))
        if piped := self._explainer.model.pipeline:
            rows, here, there = np.intersect1d(batch.rows, piped.asked, True, return_indices=True)
            if len(rows) and batch.base_margin is None:
                own = piped.answers[there]
                allowed = link_tolerance(own)
                self._checks.append(compare("pipeline", rows, prediction[here], own, allowed))
        return Predicted(batch, margin, prediction)

    @cached_property
    def contributions(self) -> Floats:
        """(rows, outputs, features + 1), the bias last."""
        return self._checked(self._unchecked())

    def _unchecked(self) -> Floats:
        explainer, batch = self._explainer, self.batch
        return explainer.contributions(batch.values, batch.base_margin, explainer.progress)

    def _checked(self, contributions: Floats) -> Floats:
        explainer, batch, margin = self._explainer, self.batch, self._margin()
        if len(some := self._compared):
            sample, ours = take(batch, some), contributions[some]
            theirs = self._referee.contributions(sample.seen, sample.base_margin)
            allowed = self._tolerance(some, ours)
            self._checks.append(compare("contributions", sample.rows, ours, theirs, allowed))
            # Where XGBoost has worked out every row, and well, readers get its very digits.
            if explainer.compared.size == explainer.rows:
                total = _add_up(theirs)
                if (np.abs(total - margin) <= self._sum_tolerance(total, margin)).all():
                    contributions = theirs
        total = _add_up(contributions)
        allowed = self._sum_tolerance(total, margin)
        self._checks.append(compare("contribution_sum", batch.rows, total, margin, allowed))
        return contributions

    @property
    def explained(self) -> Explained:
        if len(self.batch.rows) > _MAX_COMPARED and not vars(self).keys() & {
            "scored",
            "contributions",
        }:
            # XGBoost uses the moments in which our own threads wait for each other.
            with ThreadPoolExecutor(1) as pool:
                scoring = pool.submit(lambda: self.scored)
                unchecked = self._unchecked()
                scoring.result()
            self.contributions = self._checked(unchecked)
        scored = self.scored
        return Explained(**vars(scored), contributions=self.contributions, checks=self.checks)

    def fill_interactions(self, result: Floats) -> list[Check]:
        """`result` is zeros, (rows, outputs, features + 1, features + 1)."""
        self._explainer.interactions.fill(result, self.batch.values, self.contributions)
        if not len(some := self._compared[:_MIN_COMPARED]):
            return []
        sample = take(self.batch, some)
        theirs = self._referee.interactions(sample.seen, sample.base_margin)
        # The diagonal is what the other entries leave of a contribution, errors included.
        allowed = 2 * self._tolerance(some, np.abs(theirs).sum(axis=3))[..., None]
        return [compare("interactions", sample.rows, result[some], theirs, allowed)]

    @property
    def _compared(self) -> NDArray[np.intp]:
        return self._explainer.compared.among(self._first, len(self.batch.rows))

    @cached_property
    def _allowed(self) -> NDArray[np.float64]:
        shape = len(self.batch.rows), self._forest.outputs
        return np.broadcast_to(sum_tolerance(self._forest, self.batch.base_margin), shape)

    def _margin(self) -> Floats:
        """Margins alone take XGBoost a fraction of the time that leaves do."""
        if "predicted" in vars(self) or self._explainer.model.pipeline:  # which has its own check
            return self.predicted.margin
        return self._referee.margin(self.batch.seen, self.batch.base_margin)

    def _tolerance(self, some: NDArray[np.intp], sizes: Floats) -> NDArray[np.float64]:
        allowed = self._allowed[some] * self._explainer.slack
        return contribution_tolerance(self._forest, allowed, sizes)

    def _sum_tolerance(self, total: NDArray[np.float64], margin: Floats) -> NDArray[np.float64]:
        """The margin's own drift takes the leaves to measure, and is seldom needed."""
        if (np.abs(total - margin) <= self._allowed).all():
            return self._allowed
        exact = _add_leaves(self._forest, self.scored.leaves, self.batch.base_margin, np.float64)
        rounded = _add_leaves(self._forest, self.scored.leaves, self.batch.base_margin, np.float32)
        return contribution_sum_tolerance(self._allowed, rounded, exact)


def _add_up(contributions: Floats) -> NDArray[np.float64]:
    return np.einsum("rof->ro", contributions, dtype=np.float64)


def _by_column(leaves: Ints) -> Ints:
    """The same matrix, stored tree by tree, as every later step reads it."""
    columns = np.empty_like(leaves, order="F")
    for start in range(0, len(leaves), 200):  # a block stays in the processor's cache
        columns[start : start + 200] = leaves[start : start + 200]
    return columns


def _add_leaves[T: np.floating](
    forest: Forest, leaves: Ints, base_margin: Floats | None, precision: type[T]
) -> NDArray[T]:
    """The margins, added in file order. In float32, that is how XGBoost adds them."""
    start = forest.intercept if base_margin is None else base_margin
    total = np.broadcast_to(start, (len(leaves), forest.outputs)).T.astype(precision, "C")
    added = forest.value * np.repeat(forest.tree_weight, np.diff(forest.offsets))
    for tree, output in enumerate(forest.tree_output):
        total[output] += added[forest.offsets[tree] :].take(leaves[:, tree])
    return total.T
