"""Groups of points on two axes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from leafsum.figures.drawing import Drawing
from leafsum.figures.plotting import COLOUR, add_legend, series_style, sheet, svg
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    series: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    x_label: str,
    y_label: str,
    level: float | None = None,
    diagonal: bool = False,
    y_range: tuple[float, float] | None = None,
) -> Drawing:
    """Each series is (x values, y values). `level` and `diagonal` draw reference lines."""
    groups = {name: (np.asarray(xs), np.asarray(ys)) for name, (xs, ys) in series.items()}
    rows = [(name, x, y) for name, group in groups.items() for x, y in zip(*group, strict=True)]
    with sheet(300) as figure:
        axes = figure.subplots()
        axes.grid(axis="y")
        size = 7 if len(rows) <= 120 else 4
        for index, (name, (xs, ys)) in enumerate(groups.items()):
            colour, marker, _ = series_style(index)
            # Rings, so that a point of another series shows through.
            look: dict[str, Any]
            look = {"mfc": "none", "ms": size * 1.4} if marker == "o" else {"mew": 0, "ms": size}
            axes.plot(xs, ys, marker, color=colour, alpha=0.85, label=name, **look)
        if all(xs.dtype.kind == "i" for xs, _ in groups.values()):
            axes.locator_params(axis="x", integer=True, nbins=6)
        if level is not None:
            axes.axhline(level, color=COLOUR["muted"], linewidth=1, linestyle="--")
        if diagonal:
            start = float(rows[0][1])
            axes.axline((start, start), slope=1, color=COLOUR["muted"], linewidth=1, linestyle="--")
        axes.set(xlabel=x_label, ylabel=y_label, ylim=y_range or axes.get_ylim())
        add_legend(figure, axes)
        return Drawing(svg(figure), [locale.t("page.series"), x_label, y_label], rows)
