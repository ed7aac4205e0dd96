"""Rows with one prediction: how many, what that costs, why they tie, and what would part them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from leafsum.analysis.privacy import CROWD, in_crowds
from leafsum.analysis.results import Condition, TieGroup
from leafsum.analysis.ties.inside import look_inside
from leafsum.model.forest import Feature
from leafsum.report.pictures import bars
from leafsum.report.report import Finding, Report
from leafsum.report.words import Words
from leafsum.text.numbers import num, percent

# A rule is cut to what a reader takes in. The ties file has all of it.
_CONDITIONS, _CATEGORIES = 24, 8
_SHORT = 3  # so many categories are always named outright


def data(report: Report) -> dict[str, Any]:
    ties = report.summary.ties
    if said := _too_few(report):
        return {"only": said, "largest": []}
    counts = np.array([(ties.groups[cause], rows) for cause, rows in ties.rows.items()])
    counts = in_crowds(counts) if report.explanation.private else counts
    return {
        "tied": sum(ties.rows.values()),
        "distinct": ties.distinct,
        "causes": dict(zip(ties.rows, counts.tolist(), strict=True)),
        "pairs": ties.pairs,
        "minSize": ties.min_size,
        "largest": [_group(report, group) for group in ties.largest],
    }


def _too_few(report: Report) -> str | None:
    """The label that says so, if there are no ties to speak of."""
    tied = sum(report.summary.ties.rows.values())
    if report.explanation.private and tied < CROWD:
        return "report_ties.few"
    return None if tied else "report_ties.none"


def findings(report: Report, words: Words) -> Iterator[Finding]:
    ties, rows = report.summary.ties, report.summary.explained_rows
    title, tied = words.t("report_ties.title"), sum(ties.rows.values())
    if said := _too_few(report):
        yield Finding(title, words.say(said), "#ties")
        return
    counts = {"tied": tied, "distinct": ties.distinct}
    if ties.largest:
        counts["largest"] = ties.largest[0].size
    text = words.sentences(
        words.say(
            f"report_ties.{'all' if tied == rows else 'some'}", tied=num(tied), total=num(rows)
        ),
        words.say("report_ties.cost", share=percent(counts["largest"] / rows, 1))
        if 100 * counts.get("largest", 0) >= rows
        else words.say("report_ties.small"),
    )
    lines = [(words.t(f"report_ties.bar_{key}"), n / rows, num(n)) for key, n in counts.items()]
    yield Finding(title, text, "#ties", bars(lines))


def _group(report: Report, group: TieGroup) -> dict[str, Any]:
    features = report.explanation.forest.features
    used = [each.feature for each in report.ranked]
    mean = report.summary.mean_contributions.mean(axis=0)
    rule = sorted(group.rule, key=lambda condition: -mean[condition.feature])
    return {
        "size": group.size,
        "prediction": group.prediction,
        "cause": group.cause,
        "rule": [_condition(each, features[each.feature]) for each in rule[:_CONDITIONS]],
        "conditions": len(rule),
        "inside": report.held and vars(look_inside(group, report.held.rows, used)),
    }


def _condition(condition: Condition, feature: Feature) -> dict[str, Any]:
    """An infinite limit arrives as null. A long set of categories is told by those that it bars."""
    codes, named = condition.categories, len(feature.categories or ())
    empty = bool(condition.low >= condition.high) or codes == ()
    barred = False
    if codes and len(codes) > max(_SHORT, named / 2) and max(codes) < named:
        barred, codes = True, tuple(np.delete(np.arange(named), codes).tolist())
    return vars(condition) | {
        "empty": empty,
        "barred": barred,
        "categories": codes and codes[:_CATEGORIES],
        "listed": len(codes or ()),
    }
