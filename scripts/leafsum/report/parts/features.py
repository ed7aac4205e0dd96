"""Which features matter, in which direction, with which others, and where the trees cut them."""

from typing import Any

from leafsum.figures.live.features import importance, points
from leafsum.report.report import Report


def data(report: Report) -> dict[str, Any]:
    explanation, ranked = report.explanation, report.ranked
    if not ranked:
        return {}
    return {
        "importance": importance(report.summary, ranked),
        "points": points(explanation, ranked),
        "pairs": vars(explanation.pairs),
        "thresholds": [(len(each.every), each.strongest.tolist()) for each in ranked],
    }
