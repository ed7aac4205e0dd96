"""What acting on the predictions does: a cut-off, the residuals, or a confusion matrix."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from leafsum.analysis.decisions.facts import Counts, Cutoffs, Residuals
from leafsum.analysis.decisions.rule import usual_cutoff
from leafsum.figures.marks import decimals_for
from leafsum.report.pictures import tiles
from leafsum.report.report import Finding, Report
from leafsum.report.words import Words
from leafsum.text.numbers import exact, num, percent


def data(report: Report) -> dict[str, Any] | None:
    decisions, metrics = report.summary.decisions, report.summary.metrics
    if not (decisions.cutoffs or decisions.residuals or decisions.confusion is not None):
        return None
    found: dict[str, Any] = {
        "start": _cutoff(report),
        "chosen": report.explanation.cutoff is not None,
        "auc": metrics.values.get("auc") if metrics and len(decisions.cutoffs) == 1 else None,
        "cutoffs": [vars(each) for each in decisions.cutoffs],
        "residuals": [vars(each) for each in decisions.residuals],
    }
    if (confusion := decisions.confusion) is not None:
        actual, predicted = np.nonzero(confusion)
        counts = confusion[actual, predicted]
        found["confusion"] = {"actual": actual, "predicted": predicted, "counts": counts}
    return found if decisions.cutoffs else found | {"lesson": "objectives"}


def findings(report: Report, words: Words) -> Iterator[Finding]:
    decisions = report.summary.decisions
    if len(decisions.cutoffs) == 1:
        yield _at_the_cutoff(report, words, decisions.cutoffs[0])
    elif decisions.confusion is not None:
        yield from _commonest_mistake(report, words, decisions.confusion)
    elif len(decisions.residuals) == 1 and len(decisions.residuals[0].sizes) > 1:
        yield _at_both_ends(words, decisions.residuals[0])


def _cutoff(report: Report) -> float:
    chosen = report.explanation.cutoff
    return usual_cutoff(report.explanation.forest.link) if chosen is None else chosen


def _at_the_cutoff(report: Report, words: Words, cutoffs: Cutoffs) -> Finding:
    cutoff = exact(_cutoff(report))
    title = words.t("report_decisions.finding", cutoff=cutoff)
    if (cut := cutoffs.at(_cutoff(report))) is None:
        return Finding(title, words.say("report_decisions.finding_private"), "#decisions")
    rates = {"share_above": cut.share, "precision": cut.precision, "recall": cut.recall}
    shown = {key: percent(rate, 1) for key, rate in rates.items() if rate is not None}
    name = words.names(words.classes[-1:] or ["1"])
    above = "finding_above" if cut.rows == report.summary.explained_rows else "finding_above_known"
    among = "finding_rates" if cut.known == cut.above else "finding_rates_known"
    text = words.sentences(
        words.say(f"report_decisions.{above}", count=num(cut.above), total=num(cut.rows)),
        words.say(f"report_decisions.{among}", name=name, count=num(cut.known), **shown)
        if len(shown) == len(rates)
        else None,
        words.say("report_decisions.usual") if report.explanation.cutoff is None else None,
    )
    picture = tiles((words.t(f"report_decisions.{key}"), each) for key, each in shown.items())
    return Finding(title, text, "#decisions", picture)


def _commonest_mistake(report: Report, words: Words, confusion: Counts) -> Iterator[Finding]:
    mistakes = confusion - np.diag(confusion.diagonal())
    actual, predicted = divmod(int(mistakes.argmax()), len(mistakes))
    if count := int(mistakes[actual, predicted]):
        text = words.say(
            "report_decisions.finding_mistake",
            actual=words.classes[actual],
            predicted=words.classes[predicted],
            count=words.crowd(count),
        )
        yield Finding(words.t("report_decisions.misses"), text, "#decisions")


def _at_both_ends(words: Words, residuals: Residuals) -> Finding:
    decimals = decimals_for(residuals.error, 3)
    said = (
        words.say(
            f"report_decisions.finding_{end}",
            count=num(residuals.sizes[at]),
            predicted=num(residuals.predicted[at], decimals),
            actual=num(residuals.actual[at], decimals),
        )
        for end, at in (("highest", -1), ("lowest", 0))
    )
    return Finding(words.t("report_decisions.misses"), words.sentences(*said), "#decisions")
