"""One feature is shifted: where the scores go, and which features' contributions move."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale


def draw(
    locale: Locale, shifts: Mapping[str, Sequence[Mapping[str, Any]]], feature: str, step: int
) -> Drawing:
    """`shifts` gives each feature an odd number of cases, with no shift in the middle.

    A case has its `amount`, the `shares` of the scores in each baseline bin, how each feature's
    mean contribution `moved`, a `score_psi` and the feature's `own_psi`.
    """
    cases = [
        [{key: np.round(value, 6) for key, value in case.items()} for case in each]
        for each in shifts.values()
    ]
    start = {"feature": feature, "step": step}
    return live_figure(locale, "drift_blame", names=list(shifts), cases=cases, start=start)
