"""What the report's charts share: point clouds, ticks that fit, and rows of labelled bars."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike, NDArray

from leafsum.figures.axes import Scale, Tick
from leafsum.figures.bridge import engine
from leafsum.figures.drawing import WIDTH
from leafsum.figures.phrases import text_width
from leafsum.model.forest import Floats
from leafsum.text.locale import Locale

DIGIT = 7.4  # the width of a character in a tick
_LINE = 24


def decimals_for(values: ArrayLike, digits: int = 4) -> int:
    """As many decimals as show so many digits of the largest value."""
    sizes = np.abs(np.atleast_1d(values))
    largest = sizes[np.isfinite(sizes)].max(initial=0)
    return max(0, digits - 1 - math.floor(math.log10(largest))) if largest else 0


def places(scale: Scale, values: Floats) -> NDArray[np.float64]:
    return np.interp(values, (scale.low, scale.high), (scale.start, scale.end))


def cloud(x: NDArray, y: NDArray) -> str:
    """One path with a dot at each whole position, which takes a tenth of the bytes of circles."""
    points = np.unique(np.rint(x) + 1j * np.rint(y))
    steps = np.diff(points, prepend=0).view(np.float64).astype(int)
    return "m%d %dh0" * len(points) % tuple(steps.tolist())


def fitting_ticks(scale: Scale) -> list[Tick]:
    """As many ticks as stand side by side."""
    for count in (8, 6, 4, 3, 2):
        ticks = scale.ticks(count)
        if len(ticks) < 2 or ticks[1].at - ticks[0].at > tick_width(ticks) + 10:
            break
    return ticks


def tick_width(ticks: Sequence[Tick]) -> int:
    return round(DIGIT * max((len(tick.text) for tick in ticks), default=0))


def all_shortened(names: Sequence[str], room: float) -> list[str]:
    """As live figures shorten them, so that no two become the same text."""
    if all(text_width(name) <= room for name in names):
        return list(names)
    each = "(names, room) => names.map((name) => Leafsum.shorten(name, names, room))"
    return engine(Locale("en", {}))(each, names, room)


def shortened(text: str, room: float) -> str:
    return all_shortened([text], room)[0]


def name_column(names: Sequence[str]) -> tuple[list[str], int]:
    """The names as they fit down the left of a chart, and where they end."""
    short = all_shortened(names, 160)
    return short, round(max(map(text_width, short))) + 4


def bar_rows(
    locale: Locale, names: Sequence[str], columns: Mapping[str, tuple[NDArray, Sequence[str]]]
) -> Markup:
    """A line for each name. Each column has a title, values from 0 up, and their texts."""
    short, left = name_column(names)
    width = (WIDTH - left) // len(columns)
    drawn = []
    for index, (title, (values, texts)) in enumerate(columns.items()):
        room = max(10, width - 16 - max(map(text_width, texts)))
        lengths = (values * (room / (values.max() or 1))).round(1).tolist()
        drawn.append(
            {
                "title": title,
                "x": left + 10 + index * width,
                "bars": [*zip(lengths, texts, strict=True)],
            }
        )
    return locale.html(
        "figures/bar_rows.html",
        names=[*zip(names, short, strict=True)],
        left=left,
        columns=drawn,
        lines=range(40, 40 + _LINE * len(names), _LINE),
        height=28 + _LINE * len(names),
    )


def panels(locale: Locale, outputs: Sequence[str], charts: Sequence[Markup]) -> Markup:
    """One chart for each output, and a menu that shows one at a time."""
    if len(charts) == 1:
        return charts[0]
    return locale.html("figures/panels.html", outputs=outputs, charts=charts)
