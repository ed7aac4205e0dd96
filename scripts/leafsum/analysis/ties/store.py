"""Exact ties among more rows than fit in memory.

Rows are spread over files by their prediction, so that each file holds whole groups.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Explained, TieGroup, TieSummary
from leafsum.analysis.ties.groups import (
    CAUSES,
    LISTED_ROWS,
    Ties,
    fingerprint,
    largest_first,
    tie_records,
)
from leafsum.analysis.ties.rule_text import rule_texts
from leafsum.analysis.ties.rules import RuleFinder
from leafsum.export.files import TableFile, numbered
from leafsum.model.forest import Forest
from leafsum.model.load import Model

LARGEST = 50  # groups that a report gets
ANONYMOUS_SIZE = 10  # without row-level data, a smaller group's rule says too much about its rows
_FILE_BYTES = 2**25
_CROWD = 256  # rows of one group in one batch, above which only some are stored
_LINES = 2**13  # of the ties file, written at one time


class TieStore:
    def __init__(self, model: Model, rows: int, scratch: Path) -> None:
        self._model, self._rows, self._scratch = model, rows, scratch
        self._layout = np.dtype(np.void)
        self._finder = RuleFinder(model.forest)

    def add(self, explained: Explained) -> None:
        self._finder.see(explained.batch.values)
        records = _thin(self._model.forest, tie_records(explained))
        self._layout = records.dtype
        files = -(-self._rows * records.itemsize // _FILE_BYTES)
        # The fingerprint's high bits are the well-mixed ones.
        file = (fingerprint(records["prediction"].view(np.int32)) >> 32) % files
        for index in np.unique(file):
            with (self._scratch / f"{index:06}.rows").open("ab") as handle:
                handle.write(records[file == index].tobytes())

    def parts(self) -> Iterator[NDArray[np.void]]:
        for path in sorted(self._scratch.glob("*.rows")):
            yield np.frombuffer(path.read_bytes(), self._layout)

    def finish(self, file: TableFile, rows: bool) -> TieSummary:
        """Write a line per group, the largest first. `rows` allows row-level data."""
        min_size = 2 if rows else ANONYMOUS_SIZE
        distinct, groups, tied = 0, np.zeros(3, int), np.zeros(3, int)
        largest: list[TieGroup] = []
        # SQLite sorts the lines on disk.
        with closing(sqlite3.connect(self._scratch / "ties.sqlite")) as lines:
            lines.execute("CREATE TABLE line (size, cause, rule, prediction, first_row)")
            for records in self.parts():
                ties = Ties.among(records)
                distinct += ties.distinct
                groups += np.bincount(ties.cause, minlength=3)
                np.add.at(tied, ties.cause, ties.size)
                found = self._describe(ties.only(ties.size >= min_size), lines, rows)
                largest = largest_first([*largest, *found])[:LARGEST]
            self._write(lines, file, rows)
        return TieSummary(
            distinct,
            dict(zip(CAUSES, groups.tolist(), strict=True)),
            dict(zip(CAUSES, tied.tolist(), strict=True)),
            tuple(largest),
            min_size,
        )

    def _describe(self, ties: Ties, lines: sqlite3.Connection, rows: bool) -> Iterator[TieGroup]:
        """Store every group's line, and yield the largest groups."""
        forest, values = self._model.forest, ties.records["values"]

        def leaves_of(records: NDArray[np.intp]) -> NDArray[np.int32]:
            return self._model.referee.leaves(values[records])

        for chosen, rules in ties.rules(self._finder, leaves_of):
            shown = rows or CAUSES[ties.cause[chosen[0]]] == "same_leaves"
            columns = (
                ties.size[chosen].tolist(),
                [CAUSES[cause] for cause in ties.cause[chosen]],
                rule_texts(forest, rules) if shown else [""] * len(chosen),
                map(bytes, ties.prediction(chosen).astype(">f4")),
                ties.records["row"][ties.members[ties.start[chosen]]].tolist(),
            )
            lines.executemany("INSERT INTO line VALUES (?, ?, ?, ?, ?)", zip(*columns, strict=True))
            top = np.flatnonzero(chosen < LARGEST)
            for group in ties.groups(chosen[top], rules.of(top)):
                if not rows:
                    rule = group.rule if shown else ()
                    group = TieGroup(
                        group.size, group.prediction, group.cause, rule, np.empty(0, np.int64)
                    )
                yield group

    def _write(self, lines: sqlite3.Connection, file: TableFile, rows: bool) -> None:
        # As big-endian bytes, predictions of one sign sort by magnitude.
        found = lines.execute("SELECT * FROM line ORDER BY size DESC, prediction")
        width = self._layout["prediction"].shape[0]
        while True:
            some = found.fetchmany(_LINES)
            size, cause, rule, prediction, first_row = np.array(some, object).reshape(-1, 5).T
            predictions = np.frombuffer(b"".join(prediction), ">f4").astype(np.float32)
            file.write(
                [
                    ("size", size.astype(np.int64)),
                    ("cause", cause),
                    ("rule", rule),
                    *numbered("prediction", predictions.reshape(-1, width)),
                    *[("first_row", first_row.astype(np.int64))] * rows,
                ]
            )
            if len(some) < _LINES:
                return


def _thin(forest: Forest, records: NDArray[np.void]) -> NDArray[np.void]:
    """Of a crowded group, keep the rows that decide its cause and rule, so that no file swells."""
    ties = Ties.among(records)
    keep = np.ones(len(records), bool)
    categorical = [index for index, feature in enumerate(forest.features) if feature.categorical]
    crowded = ties.size > _CROWD
    for start, size in zip(ties.start[crowded], ties.size[crowded], strict=True):
        members = ties.members[start : start + size]
        group = records[members]
        values, absent = group["values"], np.isnan(group["values"])
        witnesses = [np.arange(LISTED_ROWS), absent.argmax(axis=0)]
        witnesses += [np.unique(values[:, index], return_index=True)[1] for index in categorical]
        witnesses += [np.where(absent, np.inf, sign * values).argmin(axis=0) for sign in (1, -1)]
        for field in (group["margin"], group["leaves"][:, None]):
            witnesses.append((field != field[0]).argmax(axis=0))
        kept = members[np.unique(np.concatenate(witnesses))]
        keep[members], keep[kept] = False, True
        records["count"][kept[0]] += size - len(kept)
    return records[keep]
