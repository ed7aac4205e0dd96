"""Notices the totals and notes that people add to a sheet, which would be explained as data."""

import re
from collections.abc import Sequence

import numpy as np

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.arrow import keep, matches
from leafsum.table.batch import Batch
from leafsum.table.cells import as_text, is_blank
from leafsum.table.columns import Selection
from leafsum.table.source import Column, Source
from leafsum.table.spelling import is_number, quoted
from leafsum.table.totals import Totals

_LABELS = {
    "sum": r"(.* )?(sub-?)?totals?|sum|summe|gesamt|.*([合总小共] *计|汇总|总和|[合總小]計)",
    "mean": r"(.* )?average|avg\.?|mean|mittelwert|.*(平均[值数]?|均值)",
}
_KEY = re.compile(r"[\w.@/-]*\d[\w.@/-]*", re.ASCII)  # such as 17 or A-17, which no note is


class Remarks:
    def __init__(self, source: Source, chosen: Selection, forest: Forest) -> None:
        self._source = source
        self.others = sorted(set(range(source.width)) - set(chosen.features))
        self._numeric = np.array([not feature.categorical for feature in forest.features])
        self._sums_target = not forest.task.classes(forest.outputs)
        self._totals = Totals()
        self._note: tuple[int, str] | None = None

    def add(self, batch: Batch, features: Sequence[Column], others: Sequence[Column]) -> None:
        if not len(batch.rows):
            return
        numbers: list[np.ndarray] = [batch.values[:, self._numeric]]
        if batch.target is not None and self._sums_target:
            numbers.append(batch.target)
        # Columns are added up far sooner when each lies in one piece.
        self._totals.add(np.hstack(numbers).astype(np.float64, order="F"), _labels(others))
        self._note = self._note or self._find_note(batch, features, others)

    def refuse_any(self) -> None:
        if (row := self._totals.find()) is not None:
            raise InputError(
                f"The table has totals or averages of other rows in {self._source.place(row)}. "
                "Delete that row, and any like it. If it is data, give the table as Parquet or "
                "as a frame, in which no totals are looked for."
            )
        if self._note:
            row, text = self._note
            raise InputError(
                f"The table has {quoted(text)} but no feature in {self._source.place(row)}. "
                "Delete that row if it is a note or a total. If it is a row whose values are all "
                "missing, write NA for one of them."
            )

    def _find_note(
        self, batch: Batch, features: Sequence[Column], others: Sequence[Column]
    ) -> tuple[int, str] | None:
        empty = np.isnan(batch.values).all(axis=1)
        for column in features:
            if not empty.any():
                return None
            empty &= is_blank(column)
        texts = [as_text(column) for column in others]
        usual = [set(column[~empty]) for column in texts]
        header = self._source.header
        for row in np.flatnonzero(empty):
            filled = [index for index, column in enumerate(texts) if column[row]]
            if not filled:
                continue
            text, position = texts[filled[0]][row], self.others[filled[0]]
            outside = position > 0 and header is not None and not header[position].strip()
            labelled = batch.target is not None and not np.isnan(batch.target[row]).all()
            keyed = is_number(text) or _KEY.fullmatch(text) or text in usual[filled[0]]
            total = re.fullmatch(_pattern(*_LABELS.values()), text)
            if outside or (total and not keyed) or not (keyed or labelled or len(filled) > 2):
                return int(batch.rows[row]), text
        return None


def _pattern(*words: str) -> str:
    return rf"(?i)^\s*({'|'.join(words)})\s*[:：]?\s*$"


def _labels(others: Sequence[Column]) -> dict[int, str]:
    """The rows that are called a total or an average. Such a word stands at one end of its row."""
    found: dict[int, str] = {}
    for column in [*others[:2], *others[2:][-1:]]:
        if isinstance(column, np.ndarray):
            continue
        labelled = matches(column, _pattern(*_LABELS.values()))
        rows, words = np.flatnonzero(labelled), keep(column, labelled)
        for label, spellings in _LABELS.items():
            found |= dict.fromkeys(rows[matches(words, _pattern(spellings))].tolist(), label)
    return found
