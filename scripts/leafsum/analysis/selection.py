"""Choosing rows: seeded samples, and the rows that a report keeps."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Explained, Openable, Predicted, Scored
from leafsum.model.forest import Floats, Forest
from leafsum.table.batch import Batch

SEED = 0
OPENABLE_BYTES = 6_000_000  # of a report's page, which with a model can then still be mailed
# The most that are kept for it to choose from, and that a browser then has to unpack.
OPENABLE_ROWS, OPENABLE_VALUES = 250_000, 8_000_000
EXTREMES = 100  # rows kept at each end of the margins, shared among the outputs, and of the losses
PLOTTED = 1_000
_PLOTTED_CELLS = 2**24

type PerRow = Batch | Explained | Openable | Predicted


class Sample:
    """A seeded choice among `rows` rows."""

    def __init__(self, rows: int, size: int) -> None:
        self.size = min(size, rows)
        self._chosen = None  # stands for all
        if size < rows:
            self._chosen = np.sort(np.random.default_rng(SEED).choice(rows, size, replace=False))

    def among(self, first: int, rows: int) -> NDArray[np.intp]:
        """Which of the `rows` rows from `first` on are chosen, counted from `first`."""
        if self._chosen is None:
            return np.arange(rows)
        start, end = self._chosen.searchsorted([first, first + rows])
        return self._chosen[start:end] - first


def join[T: PerRow](parts: Sequence[T]) -> T:
    """The parts' rows, one after the other."""
    return parts[0] if len(parts) == 1 else _rebuild(parts, np.concatenate)


def take[T: PerRow](part: T, rows: NDArray[np.intp] | slice) -> T:
    return _rebuild([part], lambda arrays: arrays[0][rows])


def _rebuild[T: PerRow](parts: Sequence[T], combine: Callable[[list[NDArray]], NDArray]) -> T:
    changes: dict[str, Any] = {}
    for field in fields(parts[0]):
        values = [getattr(part, field.name) for part in parts]
        if isinstance(values[0], np.ndarray):
            changes[field.name] = combine(values)
        elif isinstance(values[0], Batch):
            changes[field.name] = _rebuild(values, combine)
    return replace(parts[0], **changes)


class KeptRows:
    """Collects the rows that a report can open, and those that its charts show."""

    def __init__(self, forest: Forest, rows: int) -> None:
        fitting = max(1, OPENABLE_VALUES // (len(forest.features) + forest.outputs))
        self._to_open = Sample(rows, min(OPENABLE_ROWS, fitting))
        self._sampled = self._to_open.size < rows
        cells = forest.trees + forest.outputs * (len(forest.features) + 1)
        self._to_plot = Sample(rows, min(PLOTTED, max(1, _PLOTTED_CELLS // cells)))
        self._seen = 0
        self._openable: list[Openable] = []
        self._extremes: list[Openable] = []
        self._plotted: list[Explained] = []

    def add(self, explained: Explained, loss: Floats | None) -> None:
        count = len(explained.margin)
        rows = openable(explained, loss)
        self._plotted.append(take(explained, self._to_plot.among(self._seen, count)))
        self._openable.append(take(rows, self._to_open.among(self._seen, count)))
        self._seen += count
        if self._sampled:
            candidates = join([*self._extremes, rows])
            self._extremes = [take(candidates, _extremes(candidates, self._to_open.size))]

    def openable(self) -> Openable:
        return distinct(self._openable + self._extremes)

    def plotted(self) -> Explained:
        return join(self._plotted)


def openable(scored: Scored, loss: Floats | None) -> Openable:
    return Openable(replace(scored.batch, encoded=None), scored.margin, scored.prediction, loss)


def distinct(parts: Sequence[Openable]) -> Openable:
    """Each row once, in the table's order."""
    rows = join(parts)
    return take(rows, np.unique(rows.batch.rows, return_index=True)[1])


def thinned(rows: Openable, count: int) -> Openable:
    """So many of them: those with extreme margins or losses, and a seeded sample of the rest."""
    if count >= len(rows.margin):
        return rows
    order = np.random.default_rng(SEED).random(len(rows.margin))
    order[_extremes(rows, count)] = -1
    return take(rows, np.sort(np.argsort(order, kind="stable")[:count]))


def _extremes(rows: Openable, room: int) -> NDArray[np.intp]:
    count = min(EXTREMES, max(1, room // 10))
    each = max(1, count // rows.margin.shape[1])
    by_margin = np.argsort(rows.margin, axis=0, kind="stable")
    chosen = [by_margin[:each].ravel(), by_margin[-each:].ravel()]
    if rows.loss is not None:
        chosen.append(np.argsort(-rows.loss, kind="stable")[:count])
    return np.unique(np.concatenate(chosen))
