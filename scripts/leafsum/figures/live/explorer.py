"""One row, open to edits, with its ledger, margin, prediction and waterfall."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from leafsum.analysis.results import Explained
from leafsum.figures.axes import Scale, tick_step
from leafsum.figures.drawing import Drawing
from leafsum.figures.ledger import ledger
from leafsum.figures.listing import listed_features
from leafsum.figures.live.waterfall import picture
from leafsum.figures.payload import model_payload, rows_payload
from leafsum.figures.phrases import Phrases
from leafsum.model.forest import Floats, Forest
from leafsum.model.link import apply_link
from leafsum.table.batch import Batch
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact, num, signed
lazy from leafsum.analysis.shap.contributions import Contributions


class Field(NamedTuple):
    feature: int
    name: str
    label: str
    value: str
    categories: Sequence[str] | None
    slider: tuple[str, str, str] | None  # min, max and step
    used: bool


class Total(NamedTuple):
    name: str
    start: str
    leaves: str
    margin: str
    prediction: str
    exact_margin: float
    exact_prediction: float | None  # None where the link gives one number for all outputs


def draw(
    locale: Locale,
    explained: Explained,
    row: int = 0,
    labels: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    trees_page: str | None = None,
    rows: Batch | None = None,
) -> Drawing:
    """`rows` holds more rows to pick from, `explained`'s own among them."""
    forest = explained.forest
    phrases = Phrases(locale, forest, labels, outputs)
    choices = explained.batch if rows is None else rows
    number = int(explained.batch.rows[row]) if len(explained.batch.rows) else None
    if number is None:
        explained, row = _all_missing(forest), 0
    batch = explained.batch
    start = forest.intercept if batch.base_margin is None else batch.base_margin[row]
    output = explained.leading_output(row)
    waterfall = picture(phrases, explained, row, output)
    model, data = model_payload(forest), rows_payload(choices)
    spread = choices.values[:: 1 + len(choices.rows) // 2000]  # enough rows to size a slider
    used, listed = set(forest.tested), listed_features(forest)
    html = locale.html(
        "figures/explorer.html",
        settings=phrases.settings
        | {"model": model.name, "rows": data.name, "row": number, "treesPage": trees_page},
        has_rows=len(choices.rows) > 0,
        fields=[
            Field(
                index,
                forest.features[index].name,
                phrases.names[index],
                _typed(phrases, index, batch.values[row, index]),
                forest.features[index].categories,
                _slider(forest.thresholds(index), spread[:, index]),
                index in used,
            )
            for index in listed
        ],
        unlisted=len(forest.features) - len(listed),
        start=locale.t(
            "explorer.intercept" if batch.base_margin is None else "explorer.base_margin"
        ),
        link=forest.link,
        totals=_totals(phrases, start, explained.margin[row], explained.prediction[row]),
        output=output,
        waterfall=waterfall.html,
        ledger=ledger(phrases, explained, row, output, start[output]),
    )
    return replace(waterfall, html=html, live=True, scripts=model.scripts | data.scripts)


def _typed(phrases: Phrases, feature: int, value: float) -> str:
    if np.isnan(value):
        return ""
    if phrases.forest.features[feature].categories:
        return phrases.value(feature, value)
    return exact(value).replace("−", "-")


def _slider(thresholds: Floats, values: Floats) -> tuple[str, str, str] | None:
    """It reaches past every threshold, and over the rows apart from their outliers."""
    cuts = thresholds[np.abs(thresholds) < 1e37].astype(float)
    if not len(cuts):
        return None
    known = values[np.isfinite(values)]
    bulk = np.quantile(known, [0.02, 0.98]) if len(known) else known
    room = np.ptp(np.r_[cuts, bulk]) / 20 or abs(cuts[0]) / 2 or 1
    scale = Scale.around(np.r_[cuts[0] - room, cuts[-1] + room, bulk], 0, 1, 20)
    step = tick_step(scale.high - scale.low, 200)
    return f"{scale.low:.12g}", f"{scale.high:.12g}", f"{step:.12g}"


def _totals(phrases: Phrases, start: Floats, margin: Floats, prediction: Floats) -> list[Total]:
    decimals = phrases.decimals
    return [
        Total(
            name,
            num(start[output], decimals),
            signed(float(margin[output]) - float(start[output]), decimals),
            num(margin[output], decimals),
            phrases.prediction(prediction, output),
            float(margin[output]),
            float(prediction[output]) if output < len(prediction) else None,
        )
        for output, name in enumerate(phrases.outputs)
    ]


def _all_missing(forest: Forest) -> Explained:
    values = np.full((1, len(forest.features)), np.nan, np.float32)
    default = np.where(forest.default_left, forest.left, forest.right)
    nodes = forest.offsets[:-1]
    while (default[nodes] >= 0).any():
        nodes = np.where(default[nodes] >= 0, default[nodes], nodes)
    margin = forest.intercept.copy()
    np.add.at(margin, forest.tree_output, forest.value[nodes] * forest.tree_weight)
    return Explained(
        forest,
        Batch(np.zeros(1, np.int64), values),
        (nodes - forest.offsets[:-1])[None],
        margin[None],
        apply_link(forest.link, margin[None]),
        Contributions(forest, 1)(values),
        checks=(),
    )
