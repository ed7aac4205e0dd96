"""Rows that the user names, for a report to hold whatever else it leaves out."""

from collections.abc import Sequence

import numpy as np

from leafsum.analysis.explain import explain_rows
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.metrics import Scorer
from leafsum.analysis.results import Openable
from leafsum.analysis.selection import join, openable, take
from leafsum.errors import InputError
from leafsum.table.batch import Batch
from leafsum.table.spelling import listed

_READ = 4096  # rows at a time


def included_rows(explanation: Explanation, keys: Sequence[str]) -> Openable:
    """A key is an id. It is a row's number if there are no ids, or after a #.

    The whole table is searched, since a sample may have left the row out.
    """
    if explanation.private:
        raise InputError("--include adds a row, and --no-rows leaves all out. Give only one.")
    table, rows = explanation.table, explanation.rows
    wanted, matched = set(keys), set[str]()
    numbers = {key: int(digits) for key in wanted if (digits := key.removeprefix("#")).isdecimal()}
    found: list[Batch] = []
    for batch in rows if rows.count == table.rows else table.batches(_READ):
        ids = [] if batch.ids is None else batch.ids.tolist()
        chosen = [at for at, own in enumerate(ids) if own in wanted]
        matched.update(ids[at] for at in chosen)
        for key, number in numbers.items():
            if (not ids or key.startswith("#")) and batch.rows[0] <= number <= batch.rows[-1]:
                chosen.append(number - int(batch.rows[0]))
                matched.add(key)
        found.append(take(batch, np.unique(np.array(chosen, np.intp))))
    if absent := [key for key in keys if key not in matched]:
        remedy = (
            "Check the spelling against the id column."
            if ids
            else f"Name the id column with --id, or give a row number from 0 to {table.rows - 1}."
        )
        raise InputError(f"Cannot include {listed(absent)}: the table has no such row. {remedy}")
    explained = explain_rows(explanation.model, join(found))
    return openable(explained, Scorer(explanation.model).add(explained))
