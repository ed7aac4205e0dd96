"""Horizontal bars with their values, for one series or a few side by side."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from leafsum.figures.drawing import Drawing
from leafsum.figures.plotting import COLOUR, add_legend, series_style, sheet, svg
from leafsum.text.locale import Locale
from leafsum.text.numbers import num


def draw(
    locale: Locale,
    names: Sequence[str],
    series: Mapping[str, ArrayLike],
    *,
    x_label: str,
    decimals: int = 2,
) -> Drawing:
    """Each series has one value per name."""
    columns = {name: np.asarray(values) for name, values in series.items()}
    places, thickness = np.arange(len(names)), 0.76 / len(columns)
    legend_height = 30 if len(columns) > 1 else 0
    with sheet(56 + legend_height + len(names) * (10 + 16 * len(columns))) as figure:
        axes = figure.subplots()
        for index, (name, values) in enumerate(columns.items()):
            colour, _, _ = series_style(index)
            shift = (index - (len(columns) - 1) / 2) * thickness
            bars = axes.barh(places + shift, values, thickness * 0.92, color=colour, label=name)
            axes.bar_label(bars, [num(value, decimals) for value in values], padding=3, size=12)
        axes.axvline(0, color=COLOUR["muted"], linewidth=1)
        axes.set_yticks(places, names)
        axes.tick_params(axis="y", length=0, labelcolor=COLOUR["ink"], labelsize=13)
        axes.spines["left"].set_visible(False)
        axes.locator_params(axis="x", nbins=5)
        axes.margins(x=0.28)
        axes.set(xlabel=x_label, ylim=(len(names) - 0.4, -0.6))
        add_legend(figure, axes)
        return Drawing(
            svg(figure), ["", *columns], list(zip(names, *columns.values(), strict=True))
        )
