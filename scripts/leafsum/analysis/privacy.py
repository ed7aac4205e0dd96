"""What is withheld when a report may say nothing of single rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Histogram
from leafsum.analysis.rows import Rows
from leafsum.errors import InputError
from leafsum.model.model import Model
from leafsum.table.batch import Table

CROWD = 10  # nothing is shown that comes from fewer rows


def conceal(model: Model, table: Table, rows: Rows) -> tuple[Model, Table]:
    """The same, but a category or class that fewer than CROWD rows have goes by its code."""
    if rows.count < CROWD:
        raise InputError(
            f"Totals over fewer than {CROWD} rows would give those rows away. "
            "Explain more rows, or leave out --no-rows."
        )
    features = list(model.forest.features)
    named = {at: each.categories for at, each in enumerate(features) if each.categories}
    counts = {at: np.zeros(len(names), np.int64) for at, names in named.items()}
    class_counts = np.zeros(len(table.classes or ()), np.int64)
    held = {at: 0 for at, each in enumerate(features) if each.apart_held}
    for batch in rows if named or held or table.classes else ():
        for at in held:
            held[at] += int((batch.values[:, at] == features[at].apart).sum())
        for at, count in counts.items():
            count += _count(batch.values[:, at], len(count))
        if table.classes and batch.target is not None:
            class_counts += _count(batch.target[:, 0], len(class_counts))
    for at, names in named.items():
        features[at] = replace(features[at], categories=_masked(names, counts[at]))
    for at, rows_held in held.items():
        features[at] = replace(features[at], apart_held=rows_held >= CROWD)
    if table.classes and class_counts.any():
        table = replace(table, classes=_masked(table.classes, class_counts))
    # The rows of a narrowed model say nothing of the categories that it does not test.
    if tuple(features) != model.forest.features or model.whole:
        model = model.with_categories_renamed(tuple(features))
    return model, table


def in_crowds(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    """Rounded down to a multiple of CROWD. Hiding small counts alone leaves them to subtraction."""
    return counts // CROWD * CROWD


def crowded_bins(histogram: Histogram, classes: bool) -> Histogram:
    """Counts in crowds. Empty ends are cut off, since the axis would show how far a row lies."""
    counts = in_crowds(histogram.counts)
    if classes:
        return Histogram(histogram.edges, counts)
    if not len(filled := np.flatnonzero(np.atleast_2d(counts).any(axis=0))):
        return Histogram(np.array([0.0, 1.0]), counts[..., :1])
    return Histogram(
        histogram.edges[filled[0] : filled[-1] + 2], counts[..., filled[0] : filled[-1] + 1]
    )


def _count(codes: NDArray, size: int) -> NDArray[np.int64]:
    return np.bincount(codes[(codes >= 0) & (codes < size)].astype(np.intp), minlength=size)


def _masked(names: Sequence[str], counts: NDArray[np.int64]) -> tuple[str, ...]:
    shown = {name for name, count in zip(names, counts, strict=True) if count >= CROWD}
    masked = []
    for code, name in enumerate(names):
        stand_in = f"#{code}"
        while stand_in in shown:
            stand_in += "*"
        masked.append(name if name in shown else stand_in)
    return tuple(masked)
