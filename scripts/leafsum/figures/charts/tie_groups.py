"""The largest groups of rows with one prediction, each with its cause and its rule."""

import math

import numpy as np

from leafsum.analysis.results import Condition, Summary, TieGroup
from leafsum.figures.drawing import Drawing
from leafsum.figures.phrases import Phrases
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact

_LISTED = 10  # rows named for each group
_OUTPUTS = 4


def draw(locale: Locale, summary: Summary, phrases: Phrases) -> Drawing:
    groups = summary.ties.largest
    openable = set(summary.openable.batch.rows.tolist()) if summary.openable else set()
    lines = [
        {
            "size": group.size,
            "share": round(100 * group.size / groups[0].size),
            "prediction": _prediction(phrases, group),
            "cause": group.cause,
            "withheld": summary.openable is None and group.cause != "same_leaves",
            "rule": [_condition(phrases, condition) for condition in group.rule],
            "rows": [(row, row in openable) for row in group.rows[:_LISTED].tolist()],
        }
        for group in groups
    ]
    return Drawing(locale.html("figures/tie_groups.html", groups=lines, listed=_LISTED), (), ())


def _prediction(phrases: Phrases, group: TieGroup) -> str:
    """With every digit, since two groups may differ only in the last."""
    values, link = group.prediction, phrases.forest.link
    if link == "argmax":
        return phrases.outputs[int(values[0])]
    if link == "softmax":
        best = int(np.argmax(values))
        return f"{exact(values[best])} ({phrases.outputs[best]})"
    return ", ".join(map(exact, values[:_OUTPUTS])) + ", …" * (len(values) > _OUTPUTS)


def _condition(phrases: Phrases, condition: Condition) -> tuple[str, bool]:
    """The test, and whether a missing value passes in its place."""
    name, low, high = phrases.names[condition.feature], condition.low, condition.high
    if low >= high and condition.also is not None:
        return f"{name} = {exact(np.float32(condition.also))}", condition.missing
    if low >= high or condition.categories == ():
        return phrases.locale.t("explorer.is_missing", name=name), False
    if condition.categories:
        listed = ", ".join(phrases.value(condition.feature, code) for code in condition.categories)
        test = f"{name} ∈ {{{listed}}}"
    elif math.isinf(low) and math.isinf(high):
        test = phrases.locale.t("report.is_present", name=name)
    elif math.isinf(high):
        test = f"{name} ≥ {exact(low)}"
    else:
        test = f"{exact(low)} ≤ " * math.isfinite(low) + f"{name} < {exact(high)}"
    for key, value in (
        ("phrases.or_equal", condition.also),
        ("phrases.but_not", condition.without),
    ):
        if value is not None:
            test = phrases.locale.t(key, test=test, value=exact(np.float32(value)))
    return test, condition.missing
