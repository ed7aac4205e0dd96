"""What one model says about one table. The exports, the report and the Python result read it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.checks import merge_checks
from leafsum.analysis.decisions.rule import checked_cutoff, has_cutoff
from leafsum.analysis.explain import Explainer, Work, explain_rows
from leafsum.analysis.fit.examine import SAMPLE_ROWS, examine
from leafsum.analysis.fit.message import refusal
from leafsum.analysis.metrics import Scorer
from leafsum.analysis.pairs import Pairs, strongest_pairs
from leafsum.analysis.privacy import conceal
from leafsum.analysis.results import Check, Explained, Metrics, Summary
from leafsum.analysis.rows import Rows, narrow_table
from leafsum.analysis.selection import join
from leafsum.analysis.summaries import Summariser
from leafsum.analysis.ties.store import Shelf, TieLines, TieStore
from leafsum.errors import InputError
from leafsum.model.forest import Floats
from leafsum.model.model import Model
from leafsum.model.narrow import narrowed
from leafsum.table.batch import Table

_KEPT_CELLS = 2**25  # leaves and contributions; more are computed again for each pass
_MOST_INTERACTIONS = 2**31  # values, of four bytes each


class Explanation:
    """Each part is worked out, and checked against XGBoost, when it is first asked for.

    `sample` explains only so many rows. If `private`, the summary tells nothing of single rows.
    A table that the model fits decisively better if read otherwise is refused, unless `as_is`.
    A `cutoff` asks for a decision on each row. `self.cutoff` falls back on a pipeline's own.
    """

    def __init__(
        self,
        model: Model,
        table: Table,
        *,
        sample: int | None = None,
        private: bool = False,
        as_is: bool = False,
        cutoff: float | None = None,
    ) -> None:
        self.decides = cutoff is not None
        if cutoff is None and model.pipeline and has_cutoff(model.forest):
            cutoff = model.pipeline.cutoff
        self.cutoff = checked_cutoff(model.forest, cutoff) if self.decides else cutoff
        self.whole = model.forest  # of a very wide model, `forest` has only the features in use
        model = narrowed(model)
        table = narrow_table(table, self.whole) if model.whole else table
        self.rows = Rows(model.forest, table, sample)
        self.model, self.table = conceal(model, table, self.rows) if private else (model, table)
        self.forest, self.sample, self.private = self.model.forest, sample, private
        self._some = self.rows.sample(SAMPLE_ROWS)
        self.fit = examine(self.model, self.table, self._some, private=private)
        if self.fit.misreading and not as_is:
            raise InputError(refusal(self.fit.misreading))
        self._explainer = Explainer(self.model, self.rows.count, self.rows.batch_size)
        cells = self.forest.trees + self.forest.outputs * (len(self.forest.features) + 1)
        self._keeps = self.rows.count * cells <= _KEPT_CELLS
        self._kept: dict[int, Work] = {}
        self._summary: Summary | None = None
        self._interaction_checks: tuple[Check, ...] = ()

    def work(
        self, progress: Callable[[float], object] | None = None, *, keep: bool = True
    ) -> Iterator[Work]:
        """Batch by batch, for a reader that needs only some of the parts.

        `progress` is told how many more rows are done, also within a slow batch. With `keep`,
        what is worked out of a small table serves later readers too.
        """
        self._explainer.progress = progress
        for index, batch in enumerate(self.rows):
            work = self._kept.get(index) or Work(
                self._explainer, batch, index * self.rows.batch_size
            )
            if keep and self._keeps:
                self._kept[index] = work
            yield work
        self._explainer.progress = None

    def batches(
        self,
        shelf: Shelf | None = None,
        ties: Callable[[TieLines], None] | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Iterator[Explained]:
        """Everything about every row. The same pass gathers `summary`, and then hands out `ties`.

        Finding ties takes a record of every row, which goes on `shelf`, or else stays in memory.
        """
        summariser = Summariser(self.model, self.table.rows, self.rows.count, self.private, shelf)
        for work in self.work(progress):
            explained = work.explained
            yield explained
            summariser.add(explained)
            del work, explained  # before the next batch's are made
        self._summary = summariser.finish(ties, self.cutoff)

    @property
    def summary(self) -> Summary:
        if self._summary is None:
            for _ in self.batches():
                pass
        assert self._summary
        return self._summary

    @property
    def checks(self) -> tuple[Check, ...]:
        return self.summary.checks + self._interaction_checks

    @cached_property
    def explained(self) -> Explained:
        """All rows at once, for a table that fits in memory."""
        return join([work.explained for work in self.work()])

    def at(self, positions: NDArray[np.intp]) -> Explained:
        """Just the rows at these ascending positions among the explained ones."""
        return explain_rows(self.model, self.rows.at(positions))

    @cached_property
    def metrics(self) -> Metrics | None:
        """As in `summary`, but without waiting for the contributions."""
        scorer = Scorer(self.model)
        for work in self.work():
            scorer.add(work.scored)
        return scorer.metrics()

    @cached_property
    def pairs(self) -> Pairs:
        return strongest_pairs(self.forest, self._some.values)

    def tie_lines(self) -> list[TieLines]:
        """Every group, in no order. The first entry is empty, and only shows the columns."""
        store = TieStore(self.forest, self.rows.count, self.private)
        for work in self.work():
            store.add(work.scored)
        none = np.empty(0, np.int64)
        lines = [
            TieLines(
                none, none.astype(object), none.astype(object), work.scored.prediction[:0], none
            )
        ]
        store.finish(lines.append)
        return lines

    def interactions(self) -> Floats:
        """(rows, outputs, features + 1, features + 1), as `pred_interactions`."""
        width = len(self.whole.features) + 1
        each = self.forest.outputs * width**2
        if self.rows.count * each > _MOST_INTERACTIONS:
            fitting = _MOST_INTERACTIONS // each
            raise InputError(
                f"The interactions of {width - 1:,} features in {self.rows.count:,} rows would "
                f"take {self.rows.count * each * 4e-9:,.0f} GB. "
                + (f"Use sample={fitting} or less." if fitting else "Train on fewer features.")
            )
        used = len(self.forest.features) + 1
        result = np.zeros((self.rows.count, self.forest.outputs, used, used), np.float32)
        checks: list[Check] = []
        for index, work in enumerate(self.work()):
            first = index * self.rows.batch_size
            checks += work.fill_interactions(result[first : first + self.rows.batch_size])
        self._interaction_checks = merge_checks(checks)
        return self.widened(self.widened(result).swapaxes(2, 3)).swapaxes(2, 3)

    @property
    def places(self) -> Sequence[int]:
        """Where each of `forest`'s features, and then the bias, stands among `whole`'s."""
        count = len(self.whole.features)
        return [*self.whole.tested, count] if self.model.whole else range(count + 1)

    def widened(self, values: Floats) -> Floats:
        """With zeros for the features left out. The last axis has the features, then the bias."""
        if not self.model.whole:
            return values
        wide = np.zeros((*values.shape[:-1], len(self.whole.features) + 1), np.float32)
        wide[..., self.places] = values
        return wide
