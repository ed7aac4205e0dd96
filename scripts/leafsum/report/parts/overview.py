"""The first screen: what is doubtful, what is predicted, how well, and by which features."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from leafsum.analysis.directions import Direction
from leafsum.analysis.skill import class_sizes, lacks_skill
from leafsum.figures.marks import decimals_for
from leafsum.report.method import accuracy_cutoff, metric_name, metric_texts
from leafsum.report.pictures import bars, slot, tiles
from leafsum.report.report import Finding, Report
from leafsum.report.words import Words
from leafsum.text.numbers import num, percent

_TILES = 3


def data(report: Report) -> dict[str, Any]:
    histograms = report.summary.histograms
    return {"histograms": [(each.edges.tolist(), each.counts.tolist()) for each in histograms]}


def findings(report: Report, words: Words) -> Iterator[Finding]:
    for key, values in _doubts(report, words):
        text = words.say(f"report_overview.{key}_text", **values)
        yield Finding(words.t(f"report_overview.{key}"), text, doubt=True)
    yield _predicted(report, words)
    yield _accuracy(report, words)
    yield _drivers(report, words)


def _doubts(report: Report, words: Words) -> Iterator[tuple[str, dict[str, Markup]]]:
    fit, pipeline = report.explanation.fit, report.explanation.model.pipeline
    if misreading := fit.misreading:
        reading = words.say(
            f"report_overview.misread_{misreading.kind}",
            names=words.names(misreading.features),
            values=words.names(misreading.values),
        )
        yield "as_is", {"reading": reading}
    if fit.departures:
        key = "disordered" if fit.doubts_order else "departs"
        yield key, {"names": words.names([each.name for each in fit.departures])}
    if report.summary.out_of_range and not pipeline:
        yield "units", {"names": words.names(report.summary.out_of_range)}
    if pipeline and pipeline.outputs:
        yield "mixed", {"names": words.names(pipeline.outputs)}
    if lacks_skill(report.summary):
        yield "no_skill", {}
    if (repeated := report.summary.repeated_ids).rows:
        yield "repeated", {"count": Markup(num(repeated.rows))}


def _predicted(report: Report, words: Words) -> Finding:
    model, table, summary = report.explanation.model, report.explanation.table, report.summary
    forest = model.forest

    def say(key: str, **values: object) -> Markup:
        return words.say(f"report_overview.{key}", **values)

    kind: str = forest.task.kind
    if kind == "binary":
        kind = {"sigmoid": "probability", "step": "binary"}.get(forest.link, "log_odds")
        kind = kind if words.classes else "labels"
    elif kind == "regression" and forest.outputs > 1:
        kind = "numbers"
    outcome = words.names(words.classes[-1:])
    if len(table.targets) == 1 and words.classes:
        name = words.names([table.classes[-1] if table.classes else "1"])
        outcome = say("outcome", target=words.names(table.targets), name=name)
    target = words.names(table.targets) if table.targets else say("its_target")
    counts = {"count": num(summary.explained_rows), "total": num(summary.table_rows)}
    rounds = {"used": num(forest.rounds), "total": num(model.total_rounds)}
    explained = "sampled" if summary.explained_rows < summary.table_rows else "explained"
    text = words.sentences(
        say(f"predicts_{kind}", target=target, outcome=outcome, count=num(forest.outputs)),
        say("explained_one" if summary.table_rows == 1 else explained, **counts),
        say("all_rounds" if forest.rounds == model.total_rounds else "some_rounds", **rounds),
    )
    return Finding(say("predicted"), text, "#rows", slot("predictions"))


def _accuracy(report: Report, words: Words) -> Finding:
    title, metrics = words.t("report_overview.accuracy"), report.summary.metrics
    task = report.explanation.forest.task
    if metrics is None:
        why = "few_targets" if report.explanation.table.targets else "no_target"
        if not task.loss:
            why = "no_queries" if task.kind == "ranking" else "no_censoring"
        return Finding(title, words.say(f"report_overview.{why}"))
    texts, values = metric_texts(report), metrics.values
    cutoff = accuracy_cutoff(report)
    keys = {
        "auc": "said_auc",
        "accuracy": "said_accuracy_at" if cutoff else "said_accuracy",
        "r2": "said_r2",
    }
    said = [
        words.say(f"report_overview.{keys[name]}", share=percent(values[name], 1), cutoff=cutoff)
        for name in ("auc", "accuracy", "r2")
        if values.get(name, -1) >= 0
    ]
    if "accuracy" in values and (share := _commonest(report)):
        said.append(words.say("report_overview.said_commonest", share=percent(share, 1)))
    if values.get("r2", 0) < 0:
        said.append(words.say("report_overview.below_the_mean"))
    if "mae" in values:
        said.append(words.say("report_overview.said_mae", value=texts["mae"]))
    shown = [(metric_name(report, words, name), text) for name, text in texts.items()][:_TILES]
    if metrics.rows < (total := report.summary.explained_rows):
        counts = {"count": num(metrics.rows), "total": num(total)}
        said.insert(0, words.say("report_overview.some_targets", **counts))
    text = words.sentences(*said, words.say("report_overview.flattered"))
    return Finding(title, text, "#metrics", tiles(shown))


def _commonest(report: Report) -> float | None:
    """The largest class's share, which is the accuracy to beat."""
    sizes = class_sizes(report.summary)
    if report.explanation.private or not len(sizes):  # the rest of the rows may be very few
        return None
    return float(sizes.max() / sizes.sum())


def _drivers(report: Report, words: Words) -> Finding:
    title, directions = words.t("report_overview.drivers"), report.directions
    if not directions:
        return Finding(title, words.say("report_overview.no_splits"))
    features = report.explanation.forest.features
    sizes = report.summary.mean_contributions.mean(axis=0)
    largest = sizes.max() or 1
    line = Markup("{}<small>{}</small>")
    lines = [
        (
            line.format(features[each.feature].name, _way(report, words, each)),
            sizes[each.feature] / largest,
            num(sizes[each.feature], decimals_for(largest, 3)),
        )
        for each in directions
    ]
    first = features[directions[0].feature].name
    share = percent(sizes.max() / (sizes.sum() or 1))
    text = words.say("report_overview.drivers_text", name=first, share=share)
    return Finding(title, text, "#features", bars(lines))


def _way(report: Report, words: Words, direction: Direction) -> Markup:
    names = report.explanation.forest.features[direction.feature].categories
    raising, lowering = (names[code] if names else code for code in direction.categories or (0, 0))
    way = words.say(f"report_overview.way_{direction.way}", raising=raising, lowering=lowering)
    if len(words.outputs) == 1 or direction.way == "unknown":
        return way
    return words.say("report_overview.way_for", output=words.outputs[direction.output], way=way)
