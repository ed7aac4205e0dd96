"""The ties file, and the scratch files that let a table of any size be searched for ties."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from leafsum.analysis.ties.store import TieLines
from leafsum.export.files import TableFile
from leafsum.export.tables import tie_columns

_LINES = 2**13  # written at one time


class TieFiles(ExitStack):
    """A shelf on disk, and a sorter of the groups' lines. Leaving the context removes both."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        # Beside the output, because the system's temporary folder may live in memory.
        self._scratch = Path(self.enter_context(TemporaryDirectory(dir=folder)))
        self._lines = self.enter_context(closing(sqlite3.connect(self._scratch / "ties.sqlite")))
        self._lines.execute("PRAGMA synchronous = OFF")
        self._lines.execute("CREATE TABLE line (size, cause, rule, prediction, first_row)")

    def put(self, pile: int, records: bytes) -> None:
        with (self._scratch / f"{pile:06}.rows").open("ab") as file:
            file.write(records)

    def piles(self) -> Iterator[bytes]:
        return (path.read_bytes() for path in sorted(self._scratch.glob("*.rows")))

    def add(self, lines: TieLines) -> None:
        # As big-endian bytes, predictions of one sign sort by magnitude.
        predictions = map(bytes, lines.prediction.astype(">f4"))
        columns = lines.size.tolist(), lines.cause, lines.rule, predictions
        rows = zip(*columns, lines.first_row.tolist(), strict=True)
        self._lines.executemany("INSERT INTO line VALUES (?, ?, ?, ?, ?)", rows)

    def write(self, file: TableFile, predictions: int, private: bool) -> None:
        """A line per group, the largest first. A row has so many `predictions`."""
        found = self._lines.execute("SELECT * FROM line ORDER BY size DESC, prediction")
        while True:
            some = found.fetchmany(_LINES)
            size, cause, rule, prediction, first_row = np.array(some, object).reshape(-1, 5).T
            flat = np.frombuffer(b"".join(prediction), ">f4")
            numbers = flat.astype(np.float32).reshape(-1, predictions)
            lines = TieLines(
                size.astype(np.int64), cause, rule, numbers, first_row.astype(np.int64)
            )
            file.write(tie_columns(lines, private))
            if len(some) < _LINES:
                return
