"""Rows with one prediction: how many, what that costs, why they tie, and what would part them."""

from collections.abc import Iterator
from typing import Any

from leafsum.analysis.results import Condition, TieGroup
from leafsum.analysis.ties.inside import look_inside
from leafsum.report.pictures import bars
from leafsum.report.report import Finding, Report
from leafsum.report.words import Words
from leafsum.text.numbers import num, percent

# A rule is cut to what a reader takes in. The ties file has all of it.
_CONDITIONS, _CATEGORIES = 24, 8


def data(report: Report) -> dict[str, Any]:
    ties = report.summary.ties
    return {
        "distinct": ties.distinct,
        "groups": ties.groups,
        "rows": ties.rows,
        "pairs": ties.pairs,
        "minSize": ties.min_size,
        "largest": [_group(report, group) for group in ties.largest],
    }


def findings(report: Report, words: Words) -> Iterator[Finding]:
    ties, rows = report.summary.ties, report.summary.explained_rows
    title, tied = words.t("report_ties.title"), sum(ties.rows.values())
    if not tied:
        yield Finding(title, words.say("report_ties.none"), "#ties")
        return
    counts = {"tied": tied, "distinct": ties.distinct}
    if ties.largest:
        counts["largest"] = ties.largest[0].size
    text = words.sentences(
        words.say("report_ties.some", tied=num(tied), total=num(rows)),
        words.say("report_ties.cost", share=percent(counts["largest"] / rows, 1))
        if 100 * counts.get("largest", 0) >= rows
        else words.say("report_ties.small"),
    )
    lines = [(words.t(f"report_ties.bar_{key}"), n / rows, num(n)) for key, n in counts.items()]
    yield Finding(title, text, "#ties", bars(lines))


def _group(report: Report, group: TieGroup) -> dict[str, Any]:
    used = [each.feature for each in report.ranked]
    mean = report.summary.mean_contributions.mean(axis=0)
    rule = sorted(group.rule, key=lambda condition: -mean[condition.feature])
    return {
        "size": group.size,
        "prediction": group.prediction,
        "cause": group.cause,
        "rule": [_condition(each) for each in rule[:_CONDITIONS]],
        "conditions": len(rule),
        "inside": report.held and vars(look_inside(group, report.held.rows, used)),
    }


def _condition(condition: Condition) -> dict[str, Any]:
    """An infinite limit arrives as null."""
    codes = condition.categories
    return vars(condition) | {
        "empty": bool(condition.low >= condition.high) or codes == (),
        "categories": codes and codes[:_CATEGORIES],
        "admitted": len(codes or ()),
    }
