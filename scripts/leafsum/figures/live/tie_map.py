"""A model's cells on the plane of two features, with the rows on top and a flower to drag."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.plane import Plane, plane
from leafsum.analysis.results import Explained
from leafsum.figures.axes import Scale, Tick, tick_step
from leafsum.figures.classes import row_classes
from leafsum.figures.drawing import Drawing
from leafsum.figures.payload import payload
from leafsum.figures.phrases import Phrases
from leafsum.model.forest import Floats
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact, num

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 470, 30, 300
_SCORE = (44, 28)  # the room that a cell needs to show its score


@dataclass(frozen=True)
class _Axis:
    """Linear within each band between two thresholds."""

    bounds: list[float]  # the low end, the thresholds, the high end
    edges: list[float]  # where each is drawn
    ticks: list[Tick]

    def __call__(self, value: float) -> float:
        return round(float(np.interp(value, self.bounds, self.edges)), 1)


def draw(
    locale: Locale,
    explained: Explained,
    x: int,
    y: int,
    labels: Sequence[str] | None,
    classes: Sequence[str],
) -> Drawing:
    grid, kinds = plane(explained, x, y), row_classes(explained, classes)
    names = [Phrases(locale, explained.forest, labels).names[feature] for feature in (x, y)]
    points = explained.batch.values[:, [x, y]]
    across = _axes(points[:, 0], grid.cuts[0], _LEFT, _RIGHT, _SCORE[0])
    up = _axes(points[:, 1], grid.cuts[1], _BOTTOM, _TOP, _SCORE[1])
    rules = [_rules(locale, name, cuts) for name, cuts in zip(names, grid.cuts, strict=True)]
    start = [float(str(value)) for value in points[0]]
    cell = tuple(
        int(cuts.searchsorted(at, "right")) for cuts, at in zip(grid.cuts, points[0], strict=True)
    )
    data = payload(
        "plane",
        axes=[
            {"bounds": wide.bounds, "edges": [wide.edges, true.edges], "rules": rule}
            | {"start": at, "stops": _stops(wide.bounds)}
            for (wide, true), rule, at in zip((across, up), rules, start, strict=True)
        ],
        prediction=grid.prediction.tolist(),
        rows=grid.rows.tolist(),
    )
    html = locale.html(
        "figures/tie_map.html",
        data=data.name,
        names=names,
        classes=classes,
        layouts=[_layout(grid, points, kinds, *axes) for axes in zip(across, up, strict=True)],
        start=start,
        chosen=cell,
        rule=[rule[band] for rule, band in zip(rules, cell, strict=True)],
        prediction=grid.prediction[cell],
        rows=grid.rows[cell],
        total=len(points),
    )
    bounds = [list(pairwise([None, *cuts, None])) for cuts in grid.cuts]
    header = [locale.t(f"tie_map.{end}", name=name) for name in names for end in ("from", "below")]
    header += [locale.t(f"rounds.{key}") for key in ("margin", "score", "rows")]
    rows: list[list[Any]] = [
        [*bounds[0][i], *bounds[1][j], grid.margin[i, j], grid.prediction[i, j], grid.rows[i, j]]
        for i, j in np.ndindex(grid.rows.shape)
    ]
    return Drawing(html, header, rows, live=True, scripts=data.scripts)


def _axes(values: Floats, cuts: Floats, start: int, end: int, room: int) -> tuple[_Axis, _Axis]:
    """One with every band widened to hold its score, and one to scale."""
    held = np.r_[values, cuts]
    around = Scale.around(held, start, end, 10)
    pad = (around.high - around.low) / 40  # keeps the outermost marks off the frame
    low, high = min(around.low, held.min() - pad), max(around.high, held.max() + pad)
    scale = Scale(round(float(low), 6), round(float(high), 6), start, end)
    bounds = [scale.low, *(float(str(cut)) for cut in cuts), scale.high]

    least = min(room / abs(end - start), 0.7 / (len(cuts) + 1))
    shares = least + (1 - least * (len(cuts) + 1)) * np.diff(bounds) / (scale.high - scale.low)
    edges = (start + (end - start) * np.r_[0, shares.cumsum()]).round(1).tolist()
    wide = _Axis(bounds, edges, [])
    true = _Axis(bounds, [scale(bound) for bound in bounds], scale.ticks(5))
    round_values = [Tick(wide(at), exact(at)) for at in _round_values(bounds, 5)]
    for tick in [*map(Tick, edges[1:-1], map(exact, cuts), strict=True), *round_values]:
        if all(abs(tick.at - other.at) > 0.75 * room for other in wide.ticks):
            wide.ticks.append(tick)
    return wide, true


def _round_values(bounds: list[float], count: int) -> list[float]:
    step = tick_step(bounds[-1] - bounds[0], count)
    steps = range(math.ceil(bounds[0] / step), math.floor(bounds[-1] / step) + 1)
    return [float(f"{n * step:.6g}") for n in steps]


def _stops(bounds: list[float]) -> list[float]:
    """Where the arrow keys stop: at round values, and on each threshold so as to miss no cell."""
    return sorted({*bounds[1:-1], *_round_values(bounds, 50)})


def _rules(locale: Locale, name: str, cuts: Floats) -> list[str]:
    if not len(cuts):
        return [locale.t("tie_map.any", name=name)]
    texts = list(map(exact, cuts))
    between = [f"{low} ≤ {name} < {high}" for low, high in pairwise(texts)]
    return [f"{name} < {texts[0]}", *between, f"{name} ≥ {texts[-1]}"]


def _layout(
    grid: Plane, points: Floats, kinds: NDArray[np.intp], x: _Axis, y: _Axis
) -> dict[str, Any]:
    cells = []
    strength = np.abs(grid.margin) / (np.abs(grid.margin).max() or 1)
    for i, j in np.ndindex(grid.rows.shape):
        (left, right), (bottom, top) = x.edges[i : i + 2], y.edges[j : j + 2]
        width, height = round(right - left, 1), round(bottom - top, 1)
        fits = width >= _SCORE[0] - 4 and height >= _SCORE[1] - 4
        cells.append(
            {
                "place": (i, j),
                "box": {"x": left, "y": top, "width": width, "height": height},
                "sign": "positive" if grid.margin[i, j] > 0 else "negative",
                "opacity": num(0.04 + 0.3 * float(strength[i, j]), 2),
                "score": grid.prediction[i, j] if fits else None,
                "x": _score_place(x.edges, i, _SCORE[0]),
                "y": _score_place(y.edges, j, _SCORE[1]),
            }
        )
    marks = [(x(a), y(b), kind) for (a, b), kind in zip(points, kinds, strict=True)]
    return {"x": x, "y": y, "cells": cells, "marks": marks}


def _score_place(edges: list[float], band: int, room: int) -> float:
    """The outer bands' scores keep close to the thresholds, so that all read as one table."""
    start, end = edges[band : band + 2]
    inset = math.copysign(min(room, abs(end - start)) / 2, end - start)
    if band == 0:
        return round(end - inset, 1)
    return round(start + inset if band == len(edges) - 2 else (start + end) / 2, 1)
