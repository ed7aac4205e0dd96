"""From the bias, by each feature's contribution, to the margin and the prediction.

templates/scripts/views/waterfall.js repaints the same picture.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from leafsum.analysis.results import Explained
from leafsum.figures.axes import Scale
from leafsum.figures.drawing import Drawing
from leafsum.figures.phrases import Phrases, clip, text_width
from leafsum.text.locale import Locale
from leafsum.text.numbers import num, signed

_MOST = 9  # bars
_LINE = 26
_LABEL = 184


class Step(NamedTuple):
    kind: str
    y: int
    label: str
    title: str
    amount: str
    shape: str
    joint: str  # the line down to the next step


def draw(
    locale: Locale,
    explained: Explained,
    row: int,
    output: int = 0,
    labels: Sequence[str] | None = None,
) -> Drawing:
    return picture(Phrases(locale, explained.forest, labels), explained, row, output)


def picture(phrases: Phrases, explained: Explained, row: int, output: int) -> Drawing:
    t, decimals = phrases.locale.t, phrases.decimals
    *parts, bias = explained.contributions[row, output]
    margin, prediction = explained.margin[row, output], explained.prediction[row]
    given = explained.batch.values[row]
    values = [phrases.value(feature, value) for feature, value in enumerate(given)]
    cells = [
        text if feature.categories and not np.isnan(value) else value
        for feature, text, value in zip(explained.forest.features, values, given, strict=True)
    ]
    bars = _bars(phrases, values, [float(part) for part in parts])
    ends = list(accumulate((size for _, _, size in bars), initial=float(bias)))
    x = Scale.around(ends, _LABEL + 16, 400, 10)

    def total(label: str, value: float, line: int, joint: str) -> Step:
        shape = f"M{x(value)} -7l6 7-6 7-6-7z"
        return Step("total", 16 + _LINE * line, label, label, num(value, decimals), shape, joint)

    steps = [total(t("waterfall.bias"), bias, 0, f"M{x(bias)} 7v11")]
    for line, (label, title, size) in enumerate(bars, 1):
        start, end = x(ends[line - 1]), x(ends[line])
        neck = max(start, end - 6) if end > start else min(start, end + 6)
        shape = f"M{start} -8H{neck:.1f}L{end} 0L{neck:.1f} 8H{start}z"
        amount = signed(size, decimals)
        kind = {"+": "positive", "−": "negative"}.get(amount[0], "zero")
        steps.append(Step(kind, 16 + _LINE * line, label, title, amount, shape, f"M{end} 0v18"))
    steps.append(total(t("waterfall.margin"), margin, len(steps), ""))
    ticks = x.ticks(5)
    result = phrases.prediction(prediction, output)
    html = phrases.locale.html(
        "figures/waterfall.html",
        steps=steps,
        ticks=x.ticks(2) if max(len(tick.text) for tick in ticks) > 6 else ticks,
        axis=steps[-1].y + 16,
        height=steps[-1].y + 72,
        link=t(f"waterfall.{explained.forest.link}"),
        prediction=clip(result, 150),
    )
    return Drawing(
        html,
        [t("waterfall.term"), t("waterfall.value"), t("waterfall.amount")],
        [
            [t("waterfall.bias"), None, bias],
            *map(list, zip(phrases.names, cells, parts, strict=True)),
            [t("waterfall.margin"), None, margin],
            [t("waterfall.prediction"), None, prediction[min(output, len(prediction) - 1)]],
        ],
    )


def _bars(phrases: Phrases, values: list[str], parts: list[float]) -> list[tuple[str, str, float]]:
    """Label, full label and size. Few features keep their order; of many, the largest lead."""
    order = list(range(len(parts)))
    rest = []
    if len(order) > _MOST:
        ranked = np.argsort(-np.abs(parts), kind="stable").tolist()
        order, rest = ranked[: _MOST - 1], ranked[_MOST - 1 :]
    bars = []
    for feature in order:
        name, value = phrases.names[feature], f" = {clip(values[feature], 88)}"
        label = clip(name, _LABEL - 12 - text_width(value)) + value
        bars.append((label, f"{name} = {values[feature]}", parts[feature]))
    if rest:
        label = phrases.locale.t("waterfall.others", count=num(len(rest)))
        bars.append((label, label, sum(parts[feature] for feature in rest)))
    return bars
