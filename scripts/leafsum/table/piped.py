"""The rows that a pipeline has read, with the targets, ids and base margins that go with them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from leafsum.model.forest import Feature, Forest
from leafsum.model.pipeline.facts import Piped
from leafsum.table.batch import Batch, Table
from leafsum.table.frames import as_frame
from leafsum.table.objects import read_object
from leafsum.table.options import TableOptions

_ENCODED_CELLS = 2**24  # in one batch. One-hot columns can far outnumber the features
_STAND_IN = "(the pipeline's rows)"


def read_piped(
    piped: Piped,
    X: Any,
    y: Any,
    forest: Forest,
    options: TableOptions,
    *,
    ids: Any = None,
    base_margin: Any = None,
) -> Table:
    """As `read_object`, for the `X` that `piped` was made from."""
    frame = X
    if not isinstance(X, pd.DataFrame):
        named = as_frame(X) if options.target or options.id or options.base_margin else None
        frame = pd.DataFrame() if named is None else named.to_pandas()
    # The features are read already, so the usual reader gets one column of zeros in their place.
    frame = frame.assign(**{_STAND_IN: np.zeros(len(piped.values))})
    bare = replace(forest, features=(Feature(_STAND_IN),))
    table = read_object(frame, y, bare, options, ids=ids, base_margin=base_margin)

    def batches(size: int) -> Iterator[Batch]:
        for batch in table.batches(min(size, max(1, _ENCODED_CELLS // piped.width))):
            span = slice(batch.rows[0], batch.rows[-1] + 1)
            yield replace(batch, values=piped.values[span].copy(), encoded=piped.encoded(span))

    return replace(table, batches=batches, matched_by="name" if piped.named else "position")
