"""One small bar chart per measure, each scaled to shares, so that unlike units can be compared."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from leafsum.figures.drawing import Drawing
from leafsum.figures.plotting import COLOUR, sheet, svg
from leafsum.text.locale import Locale
from leafsum.text.numbers import percent

_COLUMNS = 2


def draw(
    locale: Locale, names: Sequence[str], panels: Mapping[str, ArrayLike], *, lit: int
) -> Drawing:
    """Each panel has one value, zero or more, per name. The name at `lit` stands out in all."""
    values = np.array(list(panels.values()), dtype=float)
    shares = values / values.sum(axis=1, keepdims=True)
    places, lines = np.arange(len(names)), -(-len(panels) // _COLUMNS)
    colours = [COLOUR["purple" if place == lit else "muted"] for place in places]
    with sheet(lines * (38 + 19 * len(names))) as figure:
        for index, (title, share) in enumerate(zip(panels, shares, strict=True)):
            axes = figure.add_subplot(lines, _COLUMNS, index + 1)
            bars = axes.barh(places, share, 0.7, color=colours)
            amounts = axes.bar_label(bars, [percent(part, 1) for part in share], padding=3, size=12)
            axes.set_title(title, weight="bold")
            axes.set(xticks=[], xlim=(0, shares.max() * 1.4), ylim=(len(names) - 0.2, -0.6))
            axes.set_yticks(places, names)
            axes.tick_params(length=0, labelcolor=COLOUR["ink"], labelleft=index % _COLUMNS == 0)
            axes.spines["bottom"].set_visible(False)
            for text in (amounts[lit], *axes.get_yticklabels()[lit : lit + 1]):
                text.set(weight="bold", color=colours[lit])
        rows = [(name, *line) for name, line in zip(names, shares.T.round(4), strict=True)]
        return Drawing(svg(figure), ["", *panels], rows)
