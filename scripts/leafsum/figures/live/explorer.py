"""One row, open to edits, with its ledger, margin, prediction and waterfall."""

from collections.abc import Sequence

from leafsum.analysis.results import Explained
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.figures.given import given_model
from leafsum.figures.payload import rows_payload
from leafsum.table.batch import Batch
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    explained: Explained,
    row: int = 0,
    labels: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    trees_page: str | None = None,
    rows: Batch | None = None,
) -> Drawing:
    """`rows` holds more rows to pick from, `explained`'s own among them."""
    batch = explained.batch
    return live_figure(
        locale,
        "explorer",
        **given_model(explained.forest, labels, outputs),
        rows=rows_payload(batch if rows is None else rows),
        row=batch.rows[row] if len(batch.rows) else None,
        treesPage=trees_page,
    )
