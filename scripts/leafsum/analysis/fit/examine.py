"""Does the table, as it was read, fit the model? If not, does another reading of it?"""

from leafsum.analysis.fit.classes import other_classes
from leafsum.analysis.fit.departures import find_departures
from leafsum.analysis.fit.facts import Fit, Misreading
from leafsum.analysis.fit.markers import marker_for_missing, zeros_left_out
from leafsum.analysis.fit.misfit import Comparison
from leafsum.analysis.fit.offsets import missing_base_margin
from leafsum.analysis.fit.order import other_order
from leafsum.analysis.fit.spellings import codes_from_one, thousands_separators
from leafsum.model.model import Model
from leafsum.table.batch import Batch, Table

SAMPLE_ROWS = 1_000  # more would add little, since the covers are a sample too
FEWEST_ROWS = 30


def examine(model: Model, table: Table, sample: Batch, *, private: bool = False) -> Fit:
    """`sample` is up to SAMPLE_ROWS of the table's rows, drawn at random.

    If `private`, the result names no value that fewer than ten rows hold.
    """
    if len(sample.rows) < FEWEST_ROWS:
        return Fit(0)
    comparison = Comparison(model, sample)
    departures = find_departures(comparison)
    least_rows = 10 if private else 0
    misreading = (
        _misread_features(comparison, table, least_rows)
        or other_classes(comparison, table.classes, least_rows)
        or missing_base_margin(comparison, table)
    )
    by_position = table.matched_by == "position" and sample.encoded is None
    most = len(departures) >= max(2, len(comparison.trees.features) / 2)
    return Fit(len(sample.rows), departures, misreading, by_position and most)


def _misread_features(comparison: Comparison, table: Table, least_rows: int) -> Misreading | None:
    if comparison.sample.encoded is not None:
        return None  # a pipeline reads its own table
    return (
        marker_for_missing(comparison, max(least_rows, 3))
        or zeros_left_out(comparison)
        or codes_from_one(comparison, least_rows)
        or (other_order(comparison) if table.matched_by == "position" else None)
        or thousands_separators(comparison)
    )
