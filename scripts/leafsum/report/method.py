"""What follows the findings: the model, the measures, the assumptions, the checks and the files."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from leafsum.analysis.decisions.rule import usual_cutoff
from leafsum.analysis.metrics import definitions
from leafsum.figures.marks import decimals_for
from leafsum.report.report import Report
from leafsum.report.words import Words
from leafsum.table.batch import Batch
from leafsum.text.numbers import exact, num, sci


@dataclass(frozen=True)
class Section:
    name: str
    text: Markup | None = None
    points: Sequence[Markup] = ()
    header: Sequence[str] = ()  # the table's, as keys of labels
    lines: Sequence[Sequence[str]] = ()
    numeric: Sequence[int] = ()  # which of its columns
    notes: Sequence[Markup] = ()
    table: str | None = None  # what the table's address calls it, if not `name`


def sections(report: Report, words: Words) -> list[Section]:
    first = next(iter(report.explanation.rows))  # shows which columns were given
    assumed = list(_assumptions(report, words, first))
    return [
        _model(report, words, first),
        *([_metrics(report, words)] if report.summary.metrics else []),
        Section("assumed", words.say("report_method.assumed_text"), assumed),
        _checks(report, words),
        _files(report, words, first),
    ]


def metric_texts(report: Report) -> dict[str, str]:
    values = report.summary.metrics.values if report.summary.metrics else {}
    texts: dict[str, str] = {}
    for name, value in values.items():
        texts[name] = num(value, decimals_for(value))
        if name == "auc" and (ks := _ks_text(report)):
            texts["ks"] = ks
    return texts


def _ks_text(report: Report) -> str | None:
    """As Decisions has it. Without row-level data, the widest gap may lie between two cuts."""
    cutoffs = report.summary.decisions.cutoffs
    if len(cutoffs) != 1 or not (ks := cutoffs[0].ks):
        return None
    return f"≥ {num(math.floor(1000 * ks) / 1000, 3)}" if report.explanation.private else num(ks, 3)


def accuracy_cutoff(report: Report) -> str | None:
    """The cut-off at which the metrics' accuracy is taken, if Decisions lets it be another."""
    if not report.summary.decisions.cutoffs:
        return None
    return exact(usual_cutoff(report.explanation.forest.link))


def metric_name(report: Report, words: Words, name: str) -> str:
    if name == "accuracy" and (cutoff := accuracy_cutoff(report)):
        return words.t("report.accuracy_at", cutoff=cutoff)
    return words.t(f"report.{name}")


def _model(report: Report, words: Words, first: Batch) -> Section:
    model, forest, say = report.explanation.model, report.explanation.forest, words.say
    link: str = forest.link
    if forest.task.kind == "binary" and forest.task.link == "identity":
        link = "log_odds"
    text = words.sentences(
        say("report_method.sum"),
        say("report_method.several") if forest.outputs > 1 else None,
        say(f"report_method.link_{link}"),
    )
    trees = num(len(forest.file_trees))
    weighted = (forest.tree_weight != 1).any()
    width = len(report.explanation.whole.features)
    leaves = (forest.left < 0) & (forest.depth >= 0) & forest.counted
    facts: dict[str, str] = {
        "objective": words.names([forest.objective]),
        "trees": say("report_method.weighted", count=trees) if weighted else trees,
        "leaves": num(int(leaves.sum())),
        "depth": num(int(forest.depth.max(initial=0))),
        "in_use": say("report.of", part=num(len(report.ranked)), whole=num(width)),
    }
    if forest.outputs == 1 and first.base_margin is None:
        facts["intercept"] = exact(forest.intercept[0])
    facts["saved_by"] = f"XGBoost {model.saved_by}"
    lines = [(say(f"report_method.{key}"), value) for key, value in facts.items()]
    return Section("model", text, header=("report_method.property", "report.value"), lines=lines)


def _metrics(report: Report, words: Words) -> Section:
    assert report.summary.metrics
    return Section(
        "metrics",
        words.say("report_method.metrics_text", count=num(report.summary.metrics.rows)),
        header=("report_method.measure", "report.value", "report_method.meaning"),
        lines=[
            (metric_name(report, words, name), text, words.t(f"report_method.means_{name}"))
            for name, text in metric_texts(report).items()
        ],
        numeric=[1],
        notes=[words.say(f"metrics.{key}") for key in definitions(report.explanation.forest)],
    )


def _assumptions(report: Report, words: Words, first: Batch) -> Iterator[Markup]:
    model, table, summary = report.explanation.model, report.explanation.table, report.summary
    forest = model.forest

    def say(key: str, **values: object) -> Markup:
        return words.say(f"report_method.{key}", **values)

    rounds = {"used": num(forest.rounds), "total": num(model.total_rounds)}
    yield words.sentences(
        say("all_rounds" if forest.rounds == model.total_rounds else "some_rounds", **rounds),
        say("best_round", count=num(model.best_round)) if model.best_round else None,
    )
    yield say("blanks") if np.isnan(model.missing) else say("marker", value=exact(model.missing))
    unnamed = "table_unnamed" if forest.named else "model_unnamed"
    yield words.sentences(
        say("by_name" if table.matched_by == "name" else unnamed),
        say("headings") if table.matched_by != "name" and table.headings else None,
        say("blank_rows", count=num(table.blank_rows)) if table.blank_rows else None,
    )
    yield say("piped", kind=model.pipeline.kind) if model.pipeline else say("unprepared")
    if table.classes:
        yield say("classes", names=words.names(words.classes))
    if coded := [each.name for each in forest.features if each.categorical and not each.categories]:
        yield say("coded", names=words.names(coded))
    yield say("from_intercept" if first.base_margin is None else "from_base_margin")
    if forest.task.maybe_custom:
        yield say("custom")
    if summary.explained_rows < summary.table_rows:
        yield say("sample", seed=summary.seed)


def _checks(report: Report, words: Words) -> Section:
    checks = report.summary.checks
    compared = any(check.name == "contributions" for check in checks)
    return Section(
        "checks",
        words.say("report_method.checks_text"),
        header=[f"checks.{key}" for key in ("check", "rows", "error", "tolerance")],
        lines=[
            (words.t(f"checks.{each.name}"), num(each.rows), sci(each.error), sci(each.tolerance))
            for each in checks
        ],
        numeric=[1, 2, 3],
        notes=[] if compared else [words.say("report_method.too_deep")],
    )


def _files(report: Report, words: Words, first: Batch) -> Section:
    text = words.say("report_method.no_rows")
    if report.held:
        given = {"target": first.target, "ids": first.ids, "base_margin": first.base_margin}
        columns = ["features", *(key for key, column in given.items() if column is not None)]
        listed = words.t("report.comma").join(words.t(f"report_method.its_{c}") for c in columns)
        text = words.say("report_method.row_data", columns=listed)
    link = Markup('<a href="data/{0}" download>{0}</a>')
    return Section(
        "downloads",
        text,
        header=("report_method.file", "report_method.contents"),
        lines=[
            (link.format(name), words.t(f"report_method.file_{name.partition('.')[0]}"))
            for name in report.files
        ],
        notes=[words.say("report_method.beside")],
        table="files",
    )
