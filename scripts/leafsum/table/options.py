"""What the user says about a table that the table cannot say itself."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class TableOptions:
    target: tuple[str, ...] = ()  # one column for each of the model's targets
    id: str | None = None
    base_margin: tuple[str, ...] = ()  # one column for each of the model's outputs
    unread: tuple[str, ...] = ()  # no features, if the table has them
    missing: float = math.nan  # a number that stands for a missing value
    encoding: str | None = None  # of a text file; UTF-8 if None
    classes: tuple[str, ...] | None = None  # class names in code order
