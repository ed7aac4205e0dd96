"""An Explanation beside its baseline, of which only predictions and contributions are needed."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.change.baseline import Baseline
from leafsum.analysis.change.facts import Change
from leafsum.analysis.change.tally import Tally
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.privacy import CROWD
from leafsum.analysis.results import Explained, Predicted
from leafsum.errors import InputError


class Comparison:
    def __init__(self, current: Explanation, baseline: Baseline) -> None:
        self.baseline, self._current = baseline, current
        self._change: Change | None = None
        alike = baseline.crossed if baseline.other_model else current
        if current.private and baseline.other_table and alike:
            _demand_apart(baseline.explanation, alike)

    def follow(
        self, batches: Iterable[Explained], progress: Callable[[float], object] | None = None
    ) -> Iterator[Explained]:
        """Passes on all the current rows, and gathers `change` on the way.

        `progress` is told how many more of the baseline's rows are done.
        """
        tally = Tally(self._current, self.baseline, progress)
        for explained in batches:
            rows = Predicted(explained.batch, explained.margin, explained.prediction)
            tally.add(rows, explained.contributions)
            yield explained
            del rows, explained  # before the next batch's are made
        self._change = tally.finish()

    @property
    def change(self) -> Change:
        if self._change is None:
            tally = Tally(self._current, self.baseline)
            for work in self._current.work():
                tally.add(work.predicted, work.contributions)
            self._change = tally.finish()
        return self._change


def _demand_apart(earlier: Explanation, current: Explanation) -> None:
    """Subtracting the totals of two tables leaves the totals of the rows in which they differ."""
    if abs(earlier.rows.count - current.rows.count) >= CROWD:
        return
    marks = np.concatenate([_marks(earlier), _marks(current)])
    signs = np.repeat([-1, 1], [earlier.rows.count, current.rows.count])
    surplus = np.bincount(np.unique_inverse(marks).inverse_indices, signs)
    if 0 < max(surplus.clip(min=0).sum(), -surplus.clip(max=0).sum()) < CROWD:
        raise InputError(
            f"The baseline table differs from the current one in fewer than {CROWD} rows, and the "
            "change would give those rows away. Give another baseline, or leave out --no-rows."
        )


def _marks(explanation: Explanation) -> NDArray[np.int64]:
    rows = (row for batch in explanation.rows for row in np.nan_to_num(batch.seen, nan=np.inf))
    return np.fromiter((hash(row.tobytes()) for row in rows), np.int64)
