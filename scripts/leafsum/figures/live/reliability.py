"""Reliability curves of models trained with several values of scale_pos_weight."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from leafsum.errors import InputError
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale

_GROUPS = 10


def draw(
    locale: Locale,
    margins: Mapping[int, NDArray],
    aucs: Mapping[int, float],
    labels: NDArray,
    start: int,
) -> Drawing:
    """`margins` and `aucs` are by weight, and `start` is the weight shown first."""
    if start not in margins:
        raise InputError(f"No model has the weight {start}. Choose one of {list(margins)}.")
    models = [
        {"weight": weight, "auc": round(aucs[weight], 6), **_groups(margin, labels, weight)}
        for weight, margin in margins.items()
    ]
    return live_figure(locale, "reliability", models=models, start=start)


def _groups(margin: NDArray, labels: NDArray, weight: int) -> dict[str, NDArray]:
    """Cut by value, so that tied rows stay together."""
    edges = np.quantile(margin, np.arange(1, _GROUPS) / _GROUPS)
    _, group, rows = np.unique(edges.searchsorted(margin), return_inverse=True, return_counts=True)
    odds = np.exp(margin.astype(float))
    columns = {"observed": labels, "raw": odds / (1 + odds), "undone": odds / (weight + odds)}
    means = {name: (np.bincount(group, values) / rows).round(6) for name, values in columns.items()}
    return {"rows": rows, **means}
