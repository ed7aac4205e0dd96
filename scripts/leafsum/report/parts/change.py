"""What changed since the baseline: the scores, the features behind them, and single rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from leafsum.analysis.change.baseline import Baseline
from leafsum.analysis.change.facts import Change, Moved, Shift
from leafsum.analysis.change.notable import NAMED, notable_shifts
from leafsum.analysis.change.stability import LARGE, SLIGHT, chance_psi
from leafsum.analysis.privacy import CROWD
from leafsum.analysis.results import Explained
from leafsum.figures.marks import decimals_for
from leafsum.report.pictures import tiles
from leafsum.report.report import Finding, Report
from leafsum.report.words import Words
from leafsum.text.numbers import exact, num, percent, sci, signed

type Sentence = tuple[str, dict[str, str]]  # a label of report_change.toml, and its values


def data(report: Report) -> dict[str, Any] | None:
    if not report.comparison:
        return None
    baseline, change = report.comparison.baseline, report.comparison.change
    # A very wide model has thousands of features that neither side ever tests.
    contributing = np.flatnonzero(change.contributions[:, :, :-1].any(axis=(0, 1)))
    shown = sorted({*contributing.tolist(), *change.shifts})
    moves, metrics = change.moves, report.summary.metrics
    return {
        "answer": list(_answer(baseline, change)),
        "otherModel": baseline.other_model,
        "otherTable": baseline.other_table,
        "rows": change.rows,
        "scoredRows": change.scored_rows,
        "leading": change.leading_output,
        "cutoff": change.cutoff,
        "above": _shares_above(report, change),
        "someTargets": bool(metrics and metrics.rows < change.rows[1]),
        "marks": (SLIGHT, LARGE),
        "scores": [
            {
                "psi": each.shift.psi,
                "chance": _chance(each.shift, change.scored_rows),
                "means": each.means,
                "edges": each.histogram.edges.tolist(),
                "counts": each.histogram.counts.tolist(),
            }
            for each in change.scores
        ],
        "features": [
            {
                "name": change.features[at],
                "presence": change.presence[at],
                "shift": _shift(change.shifts[at]) if at in change.shifts else None,
            }
            for at in shown
        ],
        "contributions": change.contributions[:, :, [*shown, -1]].tolist(),
        "moves": moves
        and {
            "margin": moves.margin.tolist(),
            "distance": moves.distance,
            "crossed": moves.crossed,
            "outcomes": moves.outcomes,
            "moved": moves.moved and _moved(moves.moved),
        },
        "checks": [(c.name, c.rows, sci(c.error), sci(c.tolerance)) for c in change.checks],
    }


def findings(report: Report, words: Words) -> Iterator[Finding]:
    if not report.comparison:
        return
    baseline, change = report.comparison.baseline, report.comparison.change
    own = "" if baseline.other_table else "_model"  # the rows are then the current ones
    title = words.t(f"report_change.doubt{own}")
    if baseline.misread:
        yield Finding(title, words.say(f"report_change.as_is{own}"), doubt=True)
    if baseline.departing:
        text = words.say(f"report_change.departs{own}", names=words.names(baseline.departing))
        yield Finding(title, text, doubt=True)
    output = words.outputs[change.leading_output]
    said = (
        words.say(f"report_change.{key}", output=output, **values)
        for key, values in _answer(baseline, change)
    )
    scores = change.scores[change.leading_output]
    decimals = decimals_for(scores.means, 3)
    mean = "mean_margin" if report.explanation.forest.link == "step" else "mean"
    shown = [
        (words.t("report_change.psi"), num(scores.shift.psi, 3)),
        (words.t(f"report_change.{mean}"), " → ".join(num(x, decimals) for x in scores.means)),
    ]
    yield Finding(words.t("report_change.title"), words.sentences(*said), "#change", tiles(shown))


def _answer(baseline: Baseline, change: Change) -> Iterator[Sentence]:
    """It opens the part, and is its card on the first screen."""
    output = change.leading_output
    shift = change.scores[output].shift
    if len(change.scores) > 1:
        yield "leading", {}
    size = "stable" if shift.psi < SLIGHT else "slight" if shift.psi <= LARGE else "large"
    # Without row-level data, deciles of under a crowd are joined, and a shift can vanish with them.
    if size == "stable" and baseline.explanation.private and min(change.rows) < 10 * CROWD:
        size = "too_few"
    yield size, {"psi": num(shift.psi, 3)}
    chance = np.inf if min(change.rows) < CROWD else _chance(shift, change.scored_rows)
    if baseline.other_table and SLIGHT <= shift.psi < chance:
        yield "by_chance", {}
    yield from _features_shifted(change)

    steps = change.difference[output]
    decimals, largest = decimals_for([*steps, steps.sum()], 3), np.abs(steps[:-1]).argmax()
    if baseline.other_table and steps[largest]:
        values = {"total": signed(steps.sum(), decimals), "step": signed(steps[largest], decimals)}
        yield "largest", values | {"name": change.features[largest]}
    if change.moves and (crossed := change.moves.crossed) and any(crossed.values()):
        share = percent(sum(crossed.values()) / change.rows[1], 1)
        if change.cutoff is None:
            yield "reclassed", {"share": share}
        else:
            yield "crossing", {"share": share, "cutoff": exact(change.cutoff)}


def _shares_above(report: Report, change: Change) -> list[str]:
    """A count in crowds gives only a floor. Where Decisions has the exact share, so has this."""
    counts = zip(change.above.tolist(), change.rows, strict=True)
    if not report.explanation.private:
        return [percent(count / rows, 1) for count, rows in counts]
    shares = [f"≥ {percent(1000 * count // rows / 1000, 1)}" for count, rows in counts]
    if change.cutoff is not None:
        cut = report.summary.decisions.cutoffs[0].at(change.cutoff)
        if cut and cut.rows == change.rows[1]:
            shares[1] = percent(cut.share, 1)
    return shares


def _features_shifted(change: Change) -> Iterator[Sentence]:
    shifted = notable_shifts(change)
    for each in shifted[:NAMED]:
        if each.blanks:
            before, now = (percent(share, 1) for share in each.blanks)
            yield "feature_blanks", {"name": each.name, "before": before, "now": now}
        else:
            yield "feature_large", {"name": each.name, "psi": num(each.psi, 3)}
    if len(shifted) > NAMED:
        yield "feature_more", {"count": num(len(shifted) - NAMED)}


def _chance(shift: Shift, rows: tuple[int, int]) -> float:
    return chance_psi(int(shift.counts.any(axis=0).sum()), rows)


def _shift(shift: Shift) -> dict[str, Any]:
    return vars(shift) | {"counts": shift.counts.tolist()}


def _moved(moved: Moved) -> dict[str, Any]:
    batch = moved.sides[1].batch
    causes = np.abs(moved.difference[:, :-1]).argmax(axis=1)
    return {
        "numbers": batch.rows.tolist(),
        "ids": None if batch.ids is None else batch.ids.tolist(),
        "outputs": moved.output.tolist(),
        "scores": moved.scores.tolist(),
        "causes": [
            (moved.features[at], moved.difference[row, at]) for row, at in enumerate(causes)
        ],
        "lists": moved.lists,
        "sides": [_explanations(side, moved) for side in moved.sides],
    }


def _explanations(side: Explained, moved: Moved) -> dict[str, Any]:
    """The checked numbers, so that the page needs none of the baseline model's trees."""
    forest = side.forest
    features = [{"name": each.name, "categories": each.categories} for each in forest.features]
    return {
        "model": {"features": features, "link": forest.link, "outputs": forest.outputs},
        "values": side.batch.values,
        "contributions": side.contributions[np.arange(len(moved.output)), moved.output],
        "margin": side.margin,
        "prediction": side.prediction,
    }
