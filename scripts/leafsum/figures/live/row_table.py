"""The rows that can be opened, to find, filter and sort. It works the page's explorer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Openable, Summary
from leafsum.figures.drawing import Drawing
from leafsum.figures.listing import listed_features
from leafsum.figures.payload import payload
from leafsum.figures.phrases import Phrases, short
from leafsum.text.locale import Locale

_LINES = 10
# How many are shown unasked. Sorting or filtering by any other column brings it into view.
_OUTPUTS, _FEATURES = 3, 8


@dataclass(frozen=True)
class Column:
    title: str
    kind: Literal["row", "target", "prediction", "loss", "feature"]
    values: NDArray[Any]
    shown: bool = True
    names: Sequence[str] | None = None  # of the values, if they are codes
    feature: int | None = None


def draw(
    locale: Locale,
    summary: Summary,
    phrases: Phrases,
    classes: Sequence[str],
    ranked: Sequence[int],
) -> Drawing:
    """The worst-predicted rows come first, if there is a target."""
    assert summary.openable
    batch = summary.openable.batch
    columns = [Column(locale.t("phrases.row"), "row", batch.rows)]
    columns += _results(summary.openable, phrases, classes)
    order, sort = np.arange(len(batch.rows)), 0
    if summary.metrics and (loss := summary.openable.loss) is not None:
        order, sort = np.argsort(-loss, kind="stable"), len(columns)
        columns.append(Column(locale.t(f"report.{summary.metrics.loss}"), "loss", loss))
    data = payload("results", **{f"c{at}": column.values for at, column in enumerate(columns)})
    for rank, at in enumerate(dict.fromkeys([*ranked, *listed_features(summary.forest)])):
        names, values = summary.forest.features[at].categories, batch.values[:, at]
        columns.append(Column(phrases.names[at], "feature", values, rank < _FEATURES, names, at))

    shown = [(at, column) for at, column in enumerate(columns) if column.shown and at]
    lines = [
        (
            int(batch.rows[row]),
            None if batch.ids is None else batch.ids[row],
            [_text(phrases, column, column.values[row]) for _, column in shown],
        )
        for row in order[:_LINES]
    ]
    described = [
        {key: value for key, value in vars(each).items() if key != "values"} for each in columns
    ]
    html = locale.html(
        "figures/row_table.html",
        settings={"results": data.name, "columns": described, "sort": sort, "lines": _LINES},
        columns=columns,
        shown=shown,
        has_ids=batch.ids is not None,
        lines=lines,
        total=len(order),
    )
    return Drawing(html, (), (), live=True, scripts=data.scripts)


def _results(rows: Openable, phrases: Phrases, classes: Sequence[str]) -> list[Column]:
    t, link = phrases.locale.t, phrases.forest.link

    def each_output(kind: Any, values: NDArray[Any], names: Sequence[str] | None) -> list[Column]:
        if values.shape[1] == 1:
            return [Column(t(f"report.{kind}"), kind, values[:, 0], names=names)]
        # A survival model's two bounds are the only targets that no output names.
        titles = phrases.outputs if values.shape[1] == len(phrases.outputs) else ("≥", "≤")
        return [
            Column(t(f"report.{kind}_of", name=title), kind, values[:, at], at < _OUTPUTS)
            for at, title in enumerate(titles)
        ]

    columns = []
    if (target := rows.batch.target) is not None:
        whole = not (target % 1 > 0).any()  # a binary model may be trained on probabilities
        columns += each_output("target", target, classes if classes and whole else None)
    if link == "softmax":
        likeliest = rows.prediction.argmax(axis=1)
        return [
            *columns,
            Column(t("report.prediction"), "prediction", likeliest, names=classes),
            Column(t("report.probability"), "prediction", rows.prediction.max(axis=1)),
        ]
    if classes and link == "sigmoid":
        title = t("report.probability_of", name=classes[1])
        return [*columns, Column(title, "prediction", rows.prediction[:, 0])]
    named = classes if classes and link in ("argmax", "step") else None
    return columns + each_output("prediction", rows.prediction, named)


def _text(phrases: Phrases, column: Column, value: float) -> str:
    if np.isnan(value):
        return phrases.locale.t("phrases.missing")
    if column.names:
        return column.names[int(value)]
    if column.feature is not None:
        return phrases.value(column.feature, value)
    if column.kind == "prediction":
        return phrases.prediction(np.array([value]), 0)
    return short(value, 3 if column.kind == "loss" else 7)
