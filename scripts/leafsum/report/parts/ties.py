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
    causes = {
        cause: [_shown(report, ties.groups[cause]), _shown(report, rows)]
        for cause, rows in ties.rows.items()
    }
    return {
        **_totals(report),
        "causes": causes,
        "pairs": _shown(report, ties.pairs),
        "minSize": ties.min_size,
        "largest": [_group(report, group) for group in ties.largest],
    }


def _shown(report: Report, count: int) -> int:
    """Without row-level data every total is in crowds, since an exact one would undo the others."""
    return int(in_crowds(np.array(count))) if report.explanation.private else count


def _totals(report: Report) -> dict[str, int]:
    ties = report.summary.ties
    counts = {"tied": sum(ties.rows.values()), "distinct": ties.distinct}
    return {key: _shown(report, count) for key, count in counts.items()}


def _too_few(report: Report) -> str | None:
    """The label that says so, if there are no ties to speak of."""
    tied = sum(report.summary.ties.rows.values())
    if report.explanation.private and tied < CROWD:
        return "report_ties.few"
    return None if tied else "report_ties.none"


def findings(report: Report, words: Words) -> Iterator[Finding]:
    ties, rows = report.summary.ties, report.summary.explained_rows
    title = words.t("report_ties.title")
    if said := _too_few(report):
        yield Finding(title, words.say(said), "#ties")
        return
    counts = _totals(report)
    texts = {key: words.crowd(count) for key, count in counts.items()}
    if ties.largest:
        counts["largest"] = ties.largest[0].size
        texts["largest"] = num(counts["largest"])
    extent = "all" if counts["tied"] == rows else "some"
    text = words.sentences(
        words.say(f"report_ties.{extent}", tied=texts["tied"], total=num(rows)),
        words.say("report_ties.cost", share=percent(counts["largest"] / rows, 1))
        if 100 * counts.get("largest", 0) >= rows
        else words.say("report_ties.small"),
    )
    lines = [(words.t(f"report_ties.bar_{key}"), n / rows, texts[key]) for key, n in counts.items()]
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
