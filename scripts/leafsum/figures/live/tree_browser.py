"""Any tree of a model, with any row's path lit."""

from collections.abc import Sequence

import numpy as np

from leafsum.analysis.results import Explained
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.figures.given import given_model
from leafsum.figures.payload import payload, rows_payload
from leafsum.model.forest import Ints
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    explained: Explained,
    tree: int = 0,
    row: int = 0,
    labels: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    counts: Ints | None = None,
) -> Drawing:
    """`counts` is the number of rows that reach each node of the forest."""
    batch = explained.batch
    return live_figure(
        locale,
        "tree_browser",
        **given_model(explained.forest, labels, outputs),
        rows=rows_payload(batch),
        row=batch.rows[row] if len(batch.rows) else None,
        tree=tree,
        counts=None if counts is None else payload("counts", counts=np.asarray(counts)),
    )
