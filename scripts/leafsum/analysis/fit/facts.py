"""What the comparison of a table with a model's covers found."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "marker",  # a number stands for a missing value, in every column
    "marker_in_columns",  # the same, in these features only
    "zeros",  # missing values stand for zeros, as in a sparse matrix
    "codes",  # categories are counted from one
    "thousands",  # 2.174 means 2174
    "columns",  # the columns are in another order
    "classes",  # the classes are in another order
    "base_margin",  # training had a base margin
]


@dataclass(frozen=True)
class Departure:
    """A feature whose splits divide the table otherwise than they divided the training rows."""

    feature: int
    name: str
    misfit: float  # in nats for each row and tree; 0 is a perfect fit


@dataclass(frozen=True)
class Misreading:
    """Another reading of the table, which fits decisively better."""

    kind: Kind
    features: tuple[str, ...] = ()  # those involved
    # The marker; or for each feature its highest level, or the column that fits its place;
    # or the class names in code order; or the heading of the base margin's column.
    values: tuple[str, ...] = ()
    option: str | None = None  # the remedy, as the command takes it; None if the table must change


@dataclass(frozen=True)
class Fit:
    rows: int  # how many were compared; 0 if there were too few to tell anything
    departures: tuple[Departure, ...] = ()  # of the table as it stands, the largest first
    misreading: Misreading | None = None
    doubts_order: bool = False  # the columns were matched by position, and most features depart
