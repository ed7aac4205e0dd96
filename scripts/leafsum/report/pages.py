"""A report's pages, and the values that their templates print."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from leafsum.analysis.explain import explain_rows
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.metrics import definitions
from leafsum.analysis.results import Explained, Summary
from leafsum.analysis.selection import take
from leafsum.analysis.thresholds import ranked_thresholds
from leafsum.course.render.page import Edition, Section
from leafsum.course.render.prose import render_page
from leafsum.course.render.twins import check_twins
from leafsum.figures.charts import beeswarm
from leafsum.figures.live import dependence
from leafsum.figures.marks import decimals_for
from leafsum.figures.phrases import Phrases
from leafsum.model.model import Model
from leafsum.report.names import class_names, output_names
from leafsum.resources import TEMPLATES
from leafsum.table.batch import Table
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact, num

PAGES = ("index", "rows", "features", "trees", "ties")
_CHARTED_FEATURES = 20
# Contributions that the features page loads, and the fewest rows that still show a shape.
_POINTS, _FEWEST_ROWS = 2**20, 200


def render_report(
    explanation: Explanation, files: Sequence[str], locales: Sequence[Locale]
) -> list[Edition]:
    model, table, summary = explanation.model, explanation.table, explanation.summary
    forest = model.forest
    shared = _overview(model, table, summary) | _rows(model, table, summary) | _features(summary)
    languages = [locale.language for locale in locales]
    editions = []
    for locale in locales:
        values = shared | {
            "files": files,
            "classes": class_names(locale, forest, table),
            "phrases": Phrases(locale, forest, None, output_names(locale, model, table)),
        }
        folder = TEMPLATES / "report" / locale.language
        pages = [render_page(folder / f"{name}.md", f"{name}.md", locale, values) for name in PAGES]
        name = locale.t("report.name")
        editions.append(Edition(locale, name, [Section(None, pages)], languages, "report"))
    for twins in zip(*(edition.pages for edition in editions), strict=True):
        check_twins(twins)
    return editions


def _overview(model: Model, table: Table, summary: Summary) -> dict[str, Any]:
    forest = model.forest
    metrics = summary.metrics.values if summary.metrics else {}
    return {
        "model": model,
        "forest": forest,
        "data": table,
        "summary": summary,
        "first": next(table.batches(1)),  # shows which columns were given
        "depth": int(forest.depth.max()),
        "leaves": np.count_nonzero((forest.left < 0) & (forest.depth >= 0) & forest.counted),
        "weighted": bool((forest.tree_weight != 1).any()),
        "missing": None if np.isnan(model.missing) else exact(model.missing),
        "coded": [
            each.name for each in forest.features if each.categorical and not each.categories
        ],
        "metrics": {name: num(value, decimals_for(value)) for name, value in metrics.items()},
        "definitions": definitions(forest),
    }


def _rows(model: Model, table: Table, summary: Summary) -> dict[str, Any]:
    """`pair` is the first row that can be opened, and the one farthest from it in margin."""
    if summary.openable is None:
        none = take(explain_rows(model, next(table.batches(1))), slice(0))
        return {"pair": none, "browsed": none}
    rows = summary.openable
    farthest = np.abs(rows.margin - rows.margin[0]).sum(axis=1)[::-1].argmax()
    pair = explain_rows(model, take(rows.batch, np.array([0, -1 - farthest])))
    # The tree browser needs results for its first row only, and routes the others itself.
    return {"pair": pair, "browsed": replace(pair, batch=rows.batch)}


def _features(summary: Summary) -> dict[str, Any]:
    forest, ranked = summary.forest, ranked_thresholds(summary)
    used = [each.feature for each in ranked]
    columns = [summary.mean_contributions.mean(axis=0), *summary.importances.values()]
    decimals = [0 if (each % 1 == 0).all() else decimals_for(each) for each in columns]
    values: dict[str, Any] = {
        "used": used,
        "charted": used[:_CHARTED_FEATURES],
        "unused": [forest.features[at].name for at in np.setdiff1d(range(len(columns[0])), used)],
        "importances": [
            [
                forest.features[at].name,
                *map(num, (each[at] for each in columns), decimals, strict=True),
            ]
            for at in used
        ],
        "thresholds": [
            [
                forest.features[each.feature].name,
                num(len(each.every)),
                ", ".join(map(exact, each.strongest)),
            ]
            for each in ranked
            if len(each.every)
        ],
        "dots": 0,
    }
    if summary.plotted and used:
        plotted = _thinned(
            summary.plotted, max(_FEWEST_ROWS, _POINTS // (forest.outputs * len(used)))
        )
        values["dots"] = len(plotted.margin)
        values["swarms"] = beeswarm.lay_out(plotted, used)
        values["dependence"] = dependence.lay_out(plotted, ranked)
    return values


def _thinned(plotted: Explained, rows: int) -> Explained:
    chosen = np.random.default_rng(0).permutation(len(plotted.margin))[:rows]
    return take(plotted, np.sort(chosen))
