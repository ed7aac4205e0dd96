"""The closing message: what was explained, what is doubtful, and what the report holds."""

from leafsum.analysis.explanation import Explanation
from leafsum.analysis.skill import lacks_skill
from leafsum.table.spelling import listed
lazy from leafsum.analysis.change.comparison import Comparison
lazy from leafsum.analysis.change.notable import NAMED, Notable, notable_shifts


def findings(explanation: Explanation, checked: bool) -> list[str]:
    """One paragraph to an entry. Unless `checked`, nothing is computed for it."""
    count, model = explanation.rows.count, explanation.model
    rows = "1 row" if count == 1 else f"{count:,} rows"
    if checked:
        said = [f"Explained {rows}. All {len(explanation.checks)} checks against XGBoost passed."]
    else:
        said = [f"{rows}. Each number is checked against XGBoost when you first ask for it."]
    if model.forest.rounds < model.total_rounds:
        best = ", up to its best iteration" if model.forest.rounds == model.best_round else ""
        said.append(
            f"Used {model.forest.rounds:,} of the model's {model.total_rounds:,} rounds{best}. "
            "For every round, use --rounds all (rounds='all' in Python)."
        )
    if blank := explanation.table.blank_rows:
        said.append(f"Lines of empty cells were left out, and have no row number: {blank:,}.")
    if model.pipeline and (outputs := model.pipeline.outputs):
        said.append(
            "Some steps mix columns, or read free text or dates. So these features are the "
            f"pipeline's output columns, in its units, and not yours: {listed(outputs)}."
        )
    if model.pipeline and (cutoff := model.pipeline.cutoff) is not None:
        said.append(f"The {model.pipeline.kind} predicts class 1 from {cutoff:.6g} upwards.")
    fit = explanation.fit
    if fit.misreading:
        said.append(
            "The table was taken as it is, though another reading fits the model far better. "
            "Leave out --as-is (as_is=True in Python) to see which."
        )
    if fit.departures:
        names = listed([each.name for each in fit.departures])
        advice = (
            "the likely cause is the order of the columns, which are matched by position. "
            "Check that it is the order that training had, and then check the units and the coding."
            if fit.doubts_order
            else "check the units and the coding of those columns."
        )
        said.append(
            f"These rows depart from the training rows in {names}. "
            f"If they are not meant to, {advice}"
        )
    elif checked and not model.pipeline and (beyond := explanation.summary.out_of_range):
        said.append(
            f"Check the units: every value of {listed(beyond)} lies beyond the "
            "model's thresholds. If training scaled the rows, give the scaled rows."
        )
    if checked and lacks_skill(explanation.summary):
        said.append(
            "On this target, the model does no better than giving every row the same answer. "
            "Check that it was trained on this column, in the same coding and units. "
            "Weights in training, or very different rows, can also do this."
        )
    if checked and (repeated := explanation.summary.repeated_ids.rows):
        said.append(
            f"The ids are not unique: {repeated:,} rows share theirs with another row. "
            "Check the table for repeated rows, or tell them apart by their row numbers."
        )
    return said


def changes(comparison: Comparison, checked: bool) -> list[str]:
    """As `findings`, of the baseline."""
    baseline, said = comparison.baseline, []
    if checked:
        change = comparison.change
        said.append(
            f"The baseline's {len(change.checks)} checks passed too. Against it, the predictions "
            f"have a PSI of {change.scores[change.leading_output].shift.psi:.3f}."
        )
        if shifted := notable_shifts(change):
            more = f", and {len(shifted) - NAMED:,} more" if len(shifted) > NAMED else ""
            named = ", ".join(map(_shifted, shifted[:NAMED]))
            said.append(f"Features whose values shifted a lot: {named}{more}.")
    model = baseline.explanation.model
    if baseline.other_model and model.forest.rounds < model.total_rounds:
        said.append(
            f"Used {model.forest.rounds:,} of the baseline model's {model.total_rounds:,} rounds."
        )
    if baseline.misread:
        taken = "The baseline" if baseline.other_table else "For the baseline model, the table"
        said.append(f"{taken} was taken as it is, though another reading fits far better.")
    if departing := baseline.departing:
        rows = (
            "The baseline's rows depart from its model's"
            if baseline.other_table
            else "The current rows depart from the baseline model's"
        )
        said.append(
            f"{rows} training rows in {listed(departing)}. "
            "If they are not meant to, check the units and the coding of those columns."
        )
    if baseline.unread:
        said.append(
            "The baseline model cannot read the current table, so no row is compared under both "
            f"models. {baseline.unread}"
        )
    return said


def _shifted(shift: Notable) -> str:
    if shift.blanks:
        return f"{listed([shift.name])} ({shift.blanks[0]:.1%} to {shift.blanks[1]:.1%} missing)"
    return f"{listed([shift.name])} (PSI {shift.psi:.3f})"


def row_data(explanation: Explanation, rows: int) -> str:
    """Which data about single rows a report holds, which can open so many `rows`."""
    openable = explanation.summary.openable
    if openable is None:
        return "The report holds no row-level data: only the model, and totals over the rows."
    batch = openable.batch
    extras = {"target": batch.target, "id": batch.ids, "base margin": batch.base_margin}
    *first, last = ["features", *(name for name, column in extras.items() if column is not None)]
    held = f"{', '.join(first)} and {last}" if first else last
    every = rows >= explanation.rows.count
    which = "every explained row" if every else f"{rows:,} rows (--include ID adds one)"
    exported = "prediction" if batch.ids is None else "id, prediction"
    return (
        f"The report holds the {held} of {which}, and each row's {exported}, leaves and "
        "contributions.\nTo leave all that out, use --no-rows (no_rows=True in Python)."
    )
