"""Gathers `Decisions`, batch by batch."""

from collections.abc import Sequence

import numpy as np

from leafsum.analysis.decisions.cutoffs import cutoffs
from leafsum.analysis.decisions.facts import Counts, Decisions, Residuals
from leafsum.analysis.decisions.residuals import residuals
from leafsum.analysis.decisions.scores import Scores
from leafsum.analysis.privacy import CROWD, in_crowds
from leafsum.analysis.results import Scored
from leafsum.model.forest import Floats, Forest

_OUTPUTS = 12  # the most that are shown
_HELD = 2**24  # predictions that are kept beside their targets, unless one output has more


class Tally:
    """Takes `rows` rows, whose targets the Scorer has accepted."""

    def __init__(self, forest: Forest, rows: int, private: bool) -> None:
        self._forest, self._private = forest, private
        task = forest.task
        numeric = task.loss is not None and task.kind not in ("binary", "multiclass")
        outputs = 1 if task.kind == "normal" else min(forest.outputs, _OUTPUTS, _HELD // rows or 1)
        self._pairs: list[list[Floats]] = [[] for _ in range(outputs if numeric else 0)]
        self._confusion: Counts | None = None

    def add(self, scored: Scored) -> None:
        target = scored.batch.target
        if target is None:
            return
        if self._forest.task.kind == "multiclass":
            if self._confusion is None:
                self._confusion = np.zeros((self._forest.outputs,) * 2, np.int64)
            known = ~np.isnan(target[:, 0])
            cells = target[known, 0].astype(np.intp), scored.margin.argmax(axis=1)[known]
            np.add.at(self._confusion, cells, 1)
        for output, pairs in enumerate(self._pairs):
            # Several quantiles share one target.
            own = target[:, output % target.shape[1]]
            with np.errstate(over="ignore"):
                pair = np.array([scored.prediction[:, output], own], np.float32)
            pairs.append(pair[:, (np.abs(pair) < 1e38).all(axis=0)])

    def finish(self, scores: Sequence[Scores], chosen: float | None) -> Decisions:
        """`scores` are the Scorer's, which keeps them for the AUC."""
        link, private, confusion = self._forest.link, self._private, self._confusion
        if confusion is not None and private:
            confusion = in_crowds(confusion)
        return Decisions(
            tuple(cutoffs(each, link, chosen, private) for each in scores[:_OUTPUTS]),
            self._residuals(),
            confusion if confusion is not None and confusion.any() else None,
        )

    def _residuals(self) -> tuple[Residuals, ...]:
        found = []
        for pairs in self._pairs:
            if sum(pair.shape[1] for pair in pairs) < (CROWD if self._private else 1):
                break
            prediction, target = np.concatenate(pairs, axis=1)
            pairs.clear()
            found.append(residuals(prediction, target, self._private))
        return tuple(found)
