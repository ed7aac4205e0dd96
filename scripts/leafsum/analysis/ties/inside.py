"""What differs among the rows of a tie group, and so could part them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafsum.analysis.results import Openable, TieGroup

_NAMED = 6


@dataclass(frozen=True)
class Inside:
    rows: int  # how many of the group's rows were at hand
    differing: int  # how many features are not the same in all of them
    features: tuple[int, ...]  # the first few of those
    target: tuple[float, float, float] | None  # its least, mean and most, if there is just one


def look_inside(group: TieGroup, rows: Openable, ranked: Sequence[int]) -> Inside:
    """Features are named in the order of `ranked`, and then of the model."""
    prediction = np.array(group.prediction, np.float32)
    members = np.flatnonzero(rows.prediction[:, 0] == prediction[0])
    members = members[(rows.prediction[members] == prediction).all(axis=1)]
    values, target = rows.batch.values[members], rows.batch.target
    same = (values == values[:1]) | (np.isnan(values) & np.isnan(values[:1]))
    differs = ~same.all(axis=0)
    leading = [feature for feature in ranked if differs[feature]][:_NAMED]
    named = tuple(dict.fromkeys([*leading, *np.flatnonzero(differs)[:_NAMED].tolist()]))[:_NAMED]
    spread = None
    if target is not None and target.shape[1] == 1:
        known = target[members][~np.isnan(target[members])]
        spread = (known.min(), known.mean(), known.max()) if len(known) else None
    return Inside(len(members), int(differs.sum()), named, spread)
