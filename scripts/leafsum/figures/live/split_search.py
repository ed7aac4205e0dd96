"""Boosted stumps on one feature under squared error: the residuals, and each threshold's gain."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from leafsum.errors import InputError
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    x: ArrayLike,
    y: ArrayLike,
    start: float,
    eta: float,
    reg_lambda: float,
    trees: int,
    *,
    name: str,
    residual: str,
) -> Drawing:
    """The figure trains the stumps itself, so that the reader's limits apply to every round."""
    rows = np.column_stack([x, y]).astype(np.float64)
    if not np.isfinite(rows).all() or len(np.unique(rows[:, 0])) < 2:
        raise InputError("There is no threshold to try. Give two or more values, and no blanks.")
    recipe: dict[str, Any] = {"start": start, "eta": eta, "lambda": reg_lambda, "trees": trees}
    return live_figure(locale, "split_search", rows=rows, name=name, residual=residual, **recipe)
