"""The rows' probabilities as trees are added. A slider sets how many."""

from collections.abc import Sequence

import numpy as np

from leafsum.analysis.results import Explained
from leafsum.errors import InputError
from leafsum.figures.bridge import live_figure
from leafsum.figures.classes import row_classes
from leafsum.figures.drawing import Drawing
from leafsum.model.link import apply_link
from leafsum.text.locale import Locale

_MOST_CURVES = 4


def draw(locale: Locale, explained: Explained, classes: Sequence[str]) -> Drawing:
    forest, kinds = explained.forest, row_classes(explained, classes)
    if explained.batch.base_margin is not None:
        raise InputError("These rows do not start from the intercept. Leave out the base margin.")
    terms = np.column_stack([np.tile(forest.intercept, len(kinds)), explained.leaf_values])
    running = terms.cumsum(axis=1)
    # Rows of one class with one running sum share a curve. The curve that ends highest is first.
    keys = np.column_stack([-running[:, -1], kinds, running])
    _, first, counts = np.unique(keys, axis=0, return_index=True, return_counts=True)
    if len(first) > _MOST_CURVES:
        raise InputError(f"The rows follow {len(first)} curves, too many to label. Use fewer rows.")
    predictions = apply_link(forest.link, running)
    curves = [
        {"kind": kinds[row], "count": count, "margin": running[row], "prediction": predictions[row]}
        for row, count in zip(first, counts, strict=True)
    ]
    return live_figure(locale, "rounds", curves=curves, classes=classes, total=forest.trees)
