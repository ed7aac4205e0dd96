"""Hold another reading of the features against the table as it stands."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.fit.departures import departing
from leafsum.analysis.fit.misfit import Comparison
from leafsum.analysis.fit.targets import target_evidence
from leafsum.model.forest import Floats

_TOLERATED = 0.01  # a mean gap that sample weights may leave, however many the rows


class Trial:
    """`values` is the other reading, and `features` are those that it changes.

    A segment of the rows may fit a wrong reading better by luck. But it then still differs from
    training in other ways, so a reading that `settles` needs far less evidence.
    """

    def __init__(
        self, comparison: Comparison, values: Floats, features: Sequence[int] | NDArray[np.intp]
    ) -> None:
        self._comparison, self._values = comparison.deeper, values
        before = self._comparison.as_it_stands
        self._score = after = self._comparison.score(values)
        was, remains = before.misfit[features].sum(), after.misfit[features].sum()
        # Different features' splits err independently.
        noise = max(np.linalg.norm(np.maximum(before.noise, after.noise)[features]), 1e-12)
        excused = 2 * noise + _TOLERATED * after.reach[features].sum()

        self.few_rows = len(values) < 100  # then many readings settle by chance
        self.noise = float(noise)
        self.misfit = float(after.misfit.sum())  # over all features
        others = np.delete(after.evidence, features)
        self.others_differ = float(others.max(initial=0))  # the most, in units of noise
        self.gain = float((was - remains) / noise)  # the misfit removed, in units of noise
        self.left = float(max(remains - excused, 0) / max(was, 1e-12))  # the share that remains

    @cached_property
    def settles(self) -> bool:
        """Whether the rows are then like the training rows in every feature."""
        return not departing(
            self._comparison, self._values, self._score, size_if_unknown=0.08
        ).any()

    @cached_property
    def by_targets(self) -> float:
        """By how many standard errors it predicts the targets better; 0 without any."""
        return target_evidence(self._comparison, self._values)
