"""What the table readers hand to the export stage."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Floats


@dataclass(frozen=True, eq=False)
class Batch:
    rows: NDArray[np.int64]  # (rows,) each row's number among the data rows, from 0
    values: Floats  # (rows, features) in the model's order; categories as codes; NaN is missing
    target: NDArray[np.float64] | None = None  # (rows, targets); classes as codes; NaN is unknown
    ids: NDArray[np.object_] | None = None  # (rows,) of str, as the user wrote them
    base_margin: Floats | None = None  # (rows, outputs); replaces the intercept
    encoded: Floats | None = None  # (rows, XGBoost's columns), as a pipeline transformed them

    @property
    def seen(self) -> Floats:
        """What XGBoost sees, and so what the referee must be given."""
        return self.values if self.encoded is None else self.encoded


@dataclass(frozen=True)
class Table:
    rows: int
    batches: Callable[[int], Iterator[Batch]]  # all rows in order, at most so many at a time
    matched_by: Literal["name", "position"] = "position"
    targets: tuple[str, ...] = ()  # names of the target columns
    classes: tuple[str, ...] | None = None  # class names in code order, if the target is text
    sha256: str | None = None  # of the file, if there is one
    blank_rows: int = 0  # rows of empty cells in the file that were left out and have no number
    headings: tuple[str, ...] | None = None  # names for the features, if the model has none
    # By heading, the columns that have no role. Each reads all its numbers, or None if it has text.
    spare: Mapping[str, Callable[[], Floats | None]] = frozendict()
