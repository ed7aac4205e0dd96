"""Rows' contributions as scorecard points, on a scale that the reader sets."""

from collections.abc import Sequence

from leafsum.analysis.results import Explained
from leafsum.errors import InputError
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale

_ROWS = 30  # to step through


def draw(
    locale: Locale,
    explained: Explained,
    row: int,
    labels: Sequence[str],
    *,
    base: float,
    odds: float,
    pdo: float,
) -> Drawing:
    """A row with `odds` to one against label 1 gets `base` points, and `pdo` more doubles them."""
    values = explained.batch.values[:_ROWS]
    if not (0 <= row < len(values) and odds > 0 and pdo > 0):
        raise InputError(
            f"A scorecard needs a row below {len(values)}, and odds and a PDO above 0."
        )
    return live_figure(
        locale,
        "scorecard",
        names=labels,
        values=values,
        contributions=explained.contributions[:_ROWS, 0].astype("float32"),
        own={"row": row, "base": base, "odds": odds, "pdo": pdo},
    )
