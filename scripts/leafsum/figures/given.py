"""The data that the live figures of a model share. views/rows.js opens it."""

from collections.abc import Sequence
from typing import Any

from leafsum.errors import BuildError
from leafsum.figures.payload import Payload, model_payload, rows_payload
from leafsum.model.forest import Forest
from leafsum.table.batch import Batch

Names = Sequence[str] | None


def given_names(forest: Forest, labels: Names, outputs: Names = None) -> dict[str, Any]:
    """Other names for the features, and names for the outputs."""
    wanted = len(forest.features), forest.outputs
    if any(
        names is not None and len(names) != count
        for names, count in zip((labels, outputs), wanted, strict=True)
    ):
        raise BuildError("Give {} labels= and {} outputs=, or neither.".format(*wanted))
    return {"names": labels, "outputs": outputs}


def given_model(forest: Forest, labels: Names = None, outputs: Names = None) -> dict[str, Any]:
    return {"model": model_payload(forest), **given_names(forest, labels, outputs)}


def some_rows(batch: Batch, positions: list[int] | slice) -> Payload:
    ids = None if batch.ids is None else batch.ids[positions]
    starts = None if batch.base_margin is None else batch.base_margin[positions]
    rows, values = batch.rows[positions], batch.values[positions]
    return rows_payload(Batch(rows, values, ids=ids, base_margin=starts))
