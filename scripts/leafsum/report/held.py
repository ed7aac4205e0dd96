"""As many rows as fit the page's budget of bytes."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from leafsum.analysis.results import Openable
from leafsum.analysis.selection import OPENABLE_BYTES, distinct, take, thinned
from leafsum.report.packing import pack

_PROBED = 2**17  # values; a small part of what the budget holds


@dataclass(frozen=True)
class Held:
    rows: Openable
    packed: Markup


def hold(rows: Openable, included: Openable | None) -> Held:
    count = len(rows.margin)
    probe = take(rows, slice(None, None, -(-rows.batch.values.size // _PROBED)))
    # So that a table which may not fit is packed only once, as a rule.
    if len(probe.margin) < count and 2 * rows.batch.values.nbytes > OPENABLE_BYTES:
        count = min(count, max(1, OPENABLE_BYTES * len(probe.margin) // len(_packed(probe))))
    while True:
        chosen = thinned(rows, count)
        chosen = distinct([chosen, included]) if included else chosen
        packed = _packed(chosen)
        if len(packed) <= OPENABLE_BYTES or count == 1:
            return Held(chosen, packed)
        count = max(1, int(0.97 * count * OPENABLE_BYTES / len(packed)))


def _packed(rows: Openable) -> Markup:
    """Column by column."""
    batch = rows.batch
    return pack(
        "held",
        {
            "gaps": np.diff(batch.rows, prepend=0),
            "ids": None if batch.ids is None else batch.ids.tolist(),
            "values": batch.values.T,
            "target": None if batch.target is None else batch.target.T,
            "baseMargin": None if batch.base_margin is None else batch.base_margin.T,
            "prediction": rows.prediction.T,
            "loss": rows.loss,
        },
    )
