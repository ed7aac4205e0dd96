"""A dot for each row and feature, placed by its contribution and coloured by its value."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from leafsum.analysis.results import Explained
from leafsum.figures.axes import Scale
from leafsum.figures.drawing import WIDTH, Drawing
from leafsum.figures.marks import (
    all_shortened,
    cloud,
    fitting_ticks,
    name_column,
    panels,
    places,
    tick_width,
)
from leafsum.model.forest import Floats
from leafsum.text.locale import Locale

_FEATURES = 12
_TOP, _LINE = 30, 32
_LEVELS = ("low", "middle", "high", "other")


@dataclass(frozen=True)
class Swarm:
    """One output's chart, which is the same in every language."""

    names: list[tuple[str, str, int]]  # each feature's name, its short form and its height
    x: Scale
    clouds: dict[str, str]  # a level of the feature's value -> a path
    quartiles: list[list[float]]  # of each feature's contributions, the extremes included


def lay_out(plotted: Explained, ranked: Sequence[int]) -> list[Swarm]:
    """`ranked` lists the features in use."""
    return [_swarm(plotted, output, np.array(ranked)) for output in range(plotted.forest.outputs)]


def draw(locale: Locale, swarms: Sequence[Swarm], outputs: Sequence[str]) -> Drawing:
    named = all_shortened(outputs, 240) if len(outputs) > 1 else [None]
    charts = [chart(locale, *pair) for pair in zip(swarms, named, strict=True)]
    rows: list[tuple[Any, ...]] = [
        (output, name[0], *quartiles)
        for swarm, output in zip(swarms, outputs, strict=True)
        for name, quartiles in zip(swarm.names, swarm.quartiles, strict=True)
    ]
    header = [locale.t("report.output"), locale.t("report.feature")]
    header += [f"{share}%" for share in range(0, 101, 25)]
    return Drawing(panels(locale, outputs, charts), header, rows, live=len(charts) > 1)


def chart(locale: Locale, swarm: Swarm, output: str | None) -> Markup:
    """`output` names it, if the model has several."""
    key = "report.contribution_to_margin" if output is None else "report.contribution_to"
    bottom = _TOP + _LINE * len(swarm.names)
    return locale.html(
        "figures/beeswarm.html",
        swarm=swarm,
        ticks=fitting_ticks(swarm.x),
        title=locale.t(key, name=output),
        top=_TOP,
        bottom=bottom,
        height=bottom + 44,
        legend=[*zip(swarm.clouds, range(116, WIDTH, 72), strict=False)],
    )


def _swarm(plotted: Explained, output: int, used: NDArray[np.intp]) -> Swarm:
    sizes = np.abs(plotted.contributions[:, output, used]).mean(axis=0)
    shown = used[np.argsort(-sizes, kind="stable")[:_FEATURES]]
    features = [plotted.forest.features[feature] for feature in shown]
    contributions = plotted.contributions[:, output, shown].T
    names = [feature.name for feature in features]
    short, left = name_column(names)
    around = Scale.around([0, contributions.min(), contributions.max()], 0, WIDTH, 40)
    x = Scale(around.low, around.high, left + 12, WIDTH - 4 - tick_width(around.ticks()) // 2)
    across = places(x, contributions)
    lines = _TOP + _LINE // 2 + _LINE * np.arange(len(shown))
    up = lines[:, None] + np.array([_spread(line) for line in across])
    levels = np.array(
        [
            _levels(values, feature.categorical)
            for values, feature in zip(plotted.batch.values[:, shown].T, features, strict=True)
        ]
    )
    clouds = {
        name: cloud(across[levels == level], up[levels == level])
        for level, name in enumerate(_LEVELS)
        if (levels == level).any()
    }
    quartiles = np.quantile(contributions, np.linspace(0, 1, 5), axis=1).T.tolist()
    return Swarm([*zip(names, short, lines.tolist(), strict=True)], x, clouds, quartiles)


def _spread(across: NDArray[np.float64]) -> NDArray[np.float64]:
    """Dots that would overlap pile up on both sides of the line, so width shows their number."""
    slots = across // 3
    # Shuffled, or a sorted table would lay its colours in bands.
    order = np.lexsort((np.random.default_rng(0).random(len(slots)), slots))
    rank = np.empty(len(slots))
    rank[order] = np.arange(len(slots)) - slots[order].searchsorted(slots[order])
    steps = np.ceil(rank / 2) * np.where(rank % 2, 1, -1)
    return steps * min(2.5, (_LINE / 2 - 3) / max(1, steps.max()))


def _levels(values: Floats, categorical: bool) -> NDArray[np.intp]:
    """Each value's index in _LEVELS, by thirds."""
    known = values[~np.isnan(values)]
    if categorical or not len(known):
        return np.full(len(values), 3)
    least, lower, upper, most = np.quantile(known, (0, 1 / 3, 2 / 3, 1), method="nearest")
    low, high = (values <= lower) & (values < most), (values >= upper) & (values > least)
    return np.where(np.isnan(values), 3, 1 - low + high)
