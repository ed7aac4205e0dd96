"""Each feature's contribution against its value, with its thresholds, a few features at a time.

The horizontal axes are laid out here for every feature. The browser adds the vertical ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Explained
from leafsum.analysis.thresholds import Thresholds
from leafsum.figures.axes import Scale
from leafsum.figures.drawing import Drawing
from leafsum.figures.marks import all_shortened, cloud, fitting_ticks, places, tick_width
from leafsum.figures.payload import Payload, payload
from leafsum.model.forest import Floats, Forest
from leafsum.text.locale import Locale

_PANELS = 6
_WIDTH, _TOP = 340, 32
_BOTTOM, _SLANTED_BOTTOM = 204, 150
_CATEGORIES = 12  # that get a place of their own
_MISSING_ROOM = 60


@dataclass(frozen=True)
class Dependence:
    """What is the same in every language."""

    names: list[str]  # of every feature in use, the most important first
    panels: list[dict[str, Any]]  # the first few, for the first output
    span: int  # the width of a plot, without its ticks
    data: Payload


def lay_out(plotted: Explained, ranked: Sequence[Thresholds]) -> Dependence:
    forest, features = plotted.forest, [each.feature for each in ranked]
    values = plotted.batch.values[:, features].T
    contributions = plotted.contributions[:, :, features].transpose(1, 2, 0)
    first = contributions[0, :_PANELS]
    left = 10 + max(30, *(tick_width(_vertical(each, _BOTTOM).ticks(5)) for each in first))
    laid = [_horizontal(forest, *pair, left) for pair in zip(ranked, values, strict=True)]
    titles = all_shortened([axis["name"] for axis, _ in laid], _WIDTH - 50)
    for (axis, _), title in zip(laid, titles, strict=True):
        axis["title"] = title
    panels = []
    for (axis, x), heights in zip(laid, first, strict=False):
        y = _vertical(heights, axis["bottom"])
        up, negative = places(y, heights), heights < 0
        clouds = {
            "negative": cloud(x[negative], up[negative]),
            "positive": cloud(x[~negative], up[~negative]),
        }
        panels.append(axis | {"y": y, "clouds": clouds})
    data = payload(
        "dependence",
        axes=[axis for axis, _ in laid],
        top=_TOP,
        numbers=plotted.batch.rows,
        values=values,
        x=np.rint([x for _, x in laid]).astype(np.int16),
        contributions=contributions,
    )
    names = [forest.features[feature].name for feature in features]
    return Dependence(names, panels, _WIDTH - left, data)


def draw(locale: Locale, laid: Dependence, outputs: Sequence[str]) -> Drawing:
    html = locale.html("figures/dependence.html", laid=laid, outputs=outputs, width=_WIDTH)
    # The element's own `data()` gives the points, which would be too many to repeat in the page.
    return Drawing(html, (), (), live=True, scripts=laid.data.scripts)


def _vertical(contributions: Floats, bottom: int) -> Scale:
    return Scale.around(np.r_[0, contributions.min(), contributions.max()], bottom - 8, _TOP)


def _horizontal(
    forest: Forest, thresholds: Thresholds, values: Floats, left: int
) -> tuple[dict[str, Any], NDArray[np.float64]]:
    """The axis, and each value's place on it. A tick has a text, or else the key of a label."""
    feature, absent = forest.features[thresholds.feature], np.isnan(values)
    axis: dict[str, Any] = {"name": feature.name}
    axis |= {"left": left, "slanted": feature.categorical, "rug": "", "strongest": ""}
    jitter = np.random.default_rng(0).uniform(-1, 1, len(values))
    if feature.categorical:
        codes, counts = np.unique(values[~absent], return_counts=True)
        common = np.sort(codes[np.argsort(-counts, kind="stable")[:_CATEGORIES]])
        known_names = feature.categories
        names = [known_names[code] if known_names else str(code) for code in map(int, common)]
        ticks: list[dict[str, Any]] = [{"text": name} for name in all_shortened(names, 120)]
        slot = common.searchsorted(values)
        for key, rows in (
            ("report.others", ~np.isin(values, common) & ~absent),
            ("phrases.missing", absent),
        ):
            if rows.any():
                slot[rows] = len(ticks)
                ticks.append({"key": key})
        step = (_WIDTH - left) / len(ticks)
        for index, tick in enumerate(ticks):
            tick["at"] = round(left + step * (index + 0.5))
        x = left + step * (slot + 0.5) + jitter * min(14, step / 3)
        return axis | {"ticks": ticks, "bottom": _SLANTED_BOTTOM, "categories": known_names}, x

    known = values[~absent] if not absent.all() else thresholds.every
    around = Scale.around(known, 0, _WIDTH, 10)
    right = _WIDTH - 4 - tick_width(around.ticks()) // 2 - _MISSING_ROOM * bool(absent.any())
    scale = Scale(around.low, around.high, left + 6, right)
    ticks = [tick._asdict() for tick in fitting_ticks(scale)]
    x = places(scale, values)
    if absent.any():
        ticks.append({"at": _WIDTH - 24, "key": "phrases.missing"})
        x[absent] = _WIDTH - 24 + 12 * jitter[absent]

    def lines(cuts: Floats, top: int) -> str:
        inside = places(scale, cuts[(cuts >= scale.low) & (cuts <= scale.high)])
        return "".join(f"M{at:g} {_BOTTOM}V{top}" for at in np.unique(inside.round()))

    marks = {
        "rug": lines(thresholds.every, _BOTTOM - 6),
        "strongest": lines(thresholds.strongest, _TOP),
    }
    return axis | marks | {"ticks": ticks, "bottom": _BOTTOM}, x
