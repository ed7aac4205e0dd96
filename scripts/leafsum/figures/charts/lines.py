"""Curves over one shared horizontal axis."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from leafsum.figures.drawing import Drawing
from leafsum.figures.plotting import COLOUR, add_legend, series_style, sheet, svg
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    *,
    x_label: str,
    y_label: str,
    steps: bool = False,
    level: float | None = None,
    marks: Sequence[tuple[float, float, str, str]] = (),
) -> Drawing:
    """`level` draws a horizontal reference line. A mark is (x, y, text, "left" or "right")."""
    xs = np.asarray(x)
    curves = {name: np.asarray(values) for name, values in series.items()}
    with sheet(290) as figure:
        axes = figure.subplots()
        axes.set(xlabel=x_label, ylabel=y_label)
        axes.grid(axis="y")
        if xs.dtype.kind == "i":
            axes.locator_params(axis="x", integer=True, nbins=6)
        if level is not None:
            axes.axhline(level, color=COLOUR["muted"], linewidth=1)
        for index, (name, ys) in enumerate(curves.items()):
            colour, _, dash = series_style(index)
            shape = "steps-post" if steps else "default"
            axes.plot(xs, ys, color=colour, linestyle=dash, drawstyle=shape, label=name)
        axes.margins(y=0.14 if marks else 0.05)
        middle = np.mean(axes.get_ylim())
        for mark_x, mark_y, text, side in marks:
            axes.plot(mark_x, mark_y, "o", color=COLOUR["ink"])
            above = mark_y > middle
            axes.annotate(
                text,
                (mark_x, mark_y),
                (-4 if side == "left" else 4, 4 if above else -6),
                textcoords="offset points",
                ha="right" if side == "left" else "left",
                va="bottom" if above else "top",
            )
        add_legend(figure, axes)
        rows = list(zip(xs, *curves.values(), strict=True))
        return Drawing(svg(figure), [x_label, *curves], rows)
