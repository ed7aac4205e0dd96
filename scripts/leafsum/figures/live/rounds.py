"""The rows' probabilities as trees are added. A slider sets how many."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Explained
from leafsum.errors import InputError
from leafsum.figures.axes import Scale
from leafsum.figures.classes import row_classes
from leafsum.figures.drawing import WIDTH, Drawing
from leafsum.figures.payload import payload
from leafsum.model.link import apply_link
from leafsum.text.locale import Locale

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 330, 34, 284
_TAG = 58  # the height of a curve's tag: its probability, a mark for each row, and its class
_TAG_WIDTH = WIDTH - _RIGHT - 24


def draw(locale: Locale, explained: Explained, classes: Sequence[str]) -> Drawing:
    forest, kinds = explained.forest, row_classes(explained, classes)
    if explained.batch.base_margin is not None:
        raise InputError("These rows do not start from the intercept. Leave out the base margin.")
    terms = np.column_stack([np.tile(forest.intercept, len(kinds)), explained.leaf_values])
    running = terms.cumsum(axis=1)
    # Rows of one class with one running sum share a curve. The curve that ends highest is first.
    keys = np.column_stack([-running[:, -1], kinds, running])
    _, first, counts = np.unique(keys, axis=0, return_index=True, return_counts=True)
    if len(first) * _TAG > _BOTTOM - _TOP:
        raise InputError(f"The rows follow {len(first)} curves, too many to label. Use fewer rows.")
    margins = running[first]
    predictions = apply_link(forest.link, margins)

    x, y = Scale(0, forest.trees, _LEFT, _RIGHT), Scale(0, 1, _BOTTOM, _TOP)
    xs = [x(trees) for trees in range(forest.trees + 1)]
    ys = np.vectorize(y)(predictions)
    curves = [
        {"kind": int(kind), "count": int(count), "y": own.tolist(), "tag": tag.tolist()}
        | {"margin": margin.tolist(), "prediction": prediction.tolist()}
        for kind, count, own, tag, margin, prediction in zip(
            kinds[first], counts, ys, _spread(ys), margins, predictions, strict=True
        )
    ]
    data = payload("rounds", x=xs, curves=curves)
    html = locale.html(
        "figures/rounds.html",
        data=data.name,
        trees=forest.trees,
        classes=classes,
        curves=curves,
        marks=[(np.arange(n) * min(10, _TAG_WIDTH / n)).round(1).tolist() for n in counts],
        x=x,
        y=y,
        xs=xs,
        x_ticks=x.ticks(min(6, forest.trees)),
    )
    header = [locale.t(f"rounds.{key}") for key in ("trees", "class", "rows", "margin", "score")]
    rows = [
        [trees, classes[kind], int(count), margin[trees], prediction[trees]]
        for trees in range(forest.trees + 1)
        for kind, count, margin, prediction in zip(
            kinds[first], counts, margins, predictions, strict=True
        )
    ]
    return Drawing(html, header, rows, live=True, scripts=data.scripts)


def _spread(ys: NDArray[np.float64]) -> NDArray[np.float64]:
    """Where the tags go: near their curves, in one order throughout, and never on each other."""
    stacked = _TAG * np.arange(len(ys))[:, None]
    free = ys - stacked
    pushed_down, pushed_up = np.maximum.accumulate(free), np.minimum.accumulate(free[::-1])[::-1]
    lowest = _BOTTOM - stacked[-1]
    return (np.clip((pushed_down + pushed_up) / 2, _TOP, lowest) + stacked).round(1)
