"""Which features matter, in which direction, and where the trees cut them."""

from typing import Any

import numpy as np

from leafsum.analysis.selection import take
from leafsum.figures.charts import beeswarm, importances
from leafsum.figures.live import dependence
from leafsum.report.names import output_names
from leafsum.report.report import Report

_CHARTED = 20
# Contributions that the page loads, and the fewest rows that still show a shape.
_POINTS, _FEWEST_ROWS = 2**18, 200


def data(report: Report) -> dict[str, Any]:
    summary, explanation = report.summary, report.explanation
    used = [each.feature for each in report.ranked]
    drawings: dict[str, dict[str, Any]] = {locale.language: {} for locale in report.locales}
    values: dict[str, Any] = {
        "contributions": summary.mean_contributions.mean(axis=0)[used],
        "importances": {name: each[used] for name, each in summary.importances.items()},
        "thresholds": [(len(each.every), each.strongest.tolist()) for each in report.ranked],
        "drawings": drawings,
    }
    for locale in report.locales if used else ():
        drawn = importances.draw(locale, summary, used[:_CHARTED])
        drawings[locale.language]["importance"] = str(drawn.html), [drawn.header, *drawn.rows]
    if summary.plotted and used:
        rows = max(_FEWEST_ROWS, _POINTS // (summary.forest.outputs * len(used)))
        chosen = np.random.default_rng(0).permutation(len(summary.plotted.margin))[:rows]
        plotted = take(summary.plotted, np.sort(chosen))
        swarms, laid = beeswarm.lay_out(plotted, used), dependence.lay_out(plotted, report.ranked)
        values |= {"dots": len(chosen), "points": laid.data}
        for locale in report.locales:
            outputs = output_names(locale, explanation.model, explanation.table)
            for name, drawn in (
                ("beeswarm", beeswarm.draw(locale, swarms, outputs)),
                ("dependence", dependence.draw(locale, laid, outputs)),
            ):
                drawings[locale.language][name] = str(drawn.html), [drawn.header, *drawn.rows]
    return values
