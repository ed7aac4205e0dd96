"""The rows to explain, in even batches that are the same on every pass."""

import zlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.selection import Sample, join, take
from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.batch import Batch, Table

_BATCH_CELLS = 2**24  # leaves and contributions in memory at one time
_BATCH_ROWS = 2**16
_HELD_VALUES = 2**25  # a larger table is read again for each pass
_MIN_READ = 4096  # rows, so that a small sample does not slow the reading of a large table


class Rows:
    """All of a table's rows, or a seeded `sample` of them, in the table's order."""

    def __init__(self, forest: Forest, table: Table, sample: int | None) -> None:
        if not table.rows:
            raise InputError("The table has no data rows. Give at least one row to explain.")
        self._table = table
        self.count = min(sample or table.rows, table.rows)
        self.batch_size = _batch_size(forest, self.count)
        self._checksums: dict[int, int] = {}
        small = self.count * len(forest.features) <= _HELD_VALUES
        self._held = list(self._read()) if small else None

    def __iter__(self) -> Iterator[Batch]:
        return iter(self._held) if self._held else self._read_again()

    def at(self, positions: NDArray[np.intp]) -> Batch:
        """The rows at these ascending positions."""
        batches, places = np.divmod(positions, self.batch_size)
        return join([take(batch, places[batches == index]) for index, batch in enumerate(self)])

    def sample(self, size: int) -> Batch:
        return self.at(Sample(self.count, size).among(0, self.count))

    def _read_again(self) -> Iterator[Batch]:
        for index, batch in enumerate(self._read()):
            checksum = zlib.crc32(batch.values.tobytes())
            if self._checksums.setdefault(index, checksum) != checksum:
                raise InputError("The table has changed since it was first read. Explain it again.")
            yield batch

    def _read(self) -> Iterator[Batch]:
        table, size = self._table, self.batch_size
        sample = Sample(table.rows, self.count)
        waiting: list[Batch] = []
        count = read = 0
        for batch in table.batches(max(size, _MIN_READ)):
            # This also copies, so later edits of the caller's array cannot reach the held rows.
            waiting.append(take(batch, sample.among(read, len(batch.rows))))
            read += len(batch.rows)
            count += len(waiting[-1].rows)
            while count >= size:
                whole = join(waiting)
                yield take(whole, slice(size))
                waiting, count = [take(whole, slice(size, None))], count - size
        if read != table.rows:
            raise InputError(
                f"The table had {table.rows} rows when they were counted, but {read} when they "
                "were read. Wait until nothing is writing to it, and try again."
            )
        if count:
            yield join(waiting)


def _batch_size(forest: Forest, rows: int) -> int:
    """The size of equal batches that are as large as memory allows."""
    # Contributions are added up in float64, and copied on their way to a file.
    cells = forest.trees + 3 * forest.outputs * (len(forest.features) + 1)
    batches = -(-rows // max(1, min(_BATCH_ROWS, _BATCH_CELLS // cells)))
    return -(-rows // batches)


def narrow_table(table: Table, whole: Forest) -> Table:
    """Only the columns that `whole` tests, for the model that `narrowed` makes of it."""
    used = list(whole.tested)
    fitting = max(1, _BATCH_CELLS // len(whole.features))

    def batches(size: int) -> Iterator[Batch]:
        for batch in table.batches(min(size, fitting)):
            yield replace(batch, values=batch.values.take(used, axis=1))

    return replace(table, batches=batches)
