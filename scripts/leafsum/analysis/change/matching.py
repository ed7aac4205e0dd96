"""Whether two models can be compared, and which of their features are the same."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.change.facts import Presence
from leafsum.analysis.explanation import Explanation
from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.model.model import Model
from leafsum.table.spelling import heading_key

_AMOUNTS = ("regression", "count", "quantile", "expectile")


@dataclass(frozen=True)
class Matching:
    names: tuple[str, ...]  # the current model's features, then those that only the baseline has
    presence: tuple[Presence, ...]
    places: tuple[list[int], list[int]]  # among them, of each column of each side's rows

    @property
    def shared(self) -> list[tuple[int, int]]:
        """The columns that are one feature: the baseline's, and the current one."""
        current = {place: at for at, place in enumerate(self.places[1])}
        return [(at, current[place]) for at, place in enumerate(self.places[0]) if place in current]

    def aligned(self, *sides: NDArray[np.floating]) -> NDArray[np.float64]:
        """(2, …, names + 1) from each side's contributions. A feature that it lacks gets zeros."""
        both = np.zeros((2, *sides[0].shape[:-1], len(self.names) + 1))
        for line, places, contributions in zip(both, self.places, sides, strict=True):
            line[..., [*places, -1]] = contributions
        return both


def demand_comparable(baseline: Model, current: Model) -> None:
    """Their margins must be in the same units, output by output."""
    old, new = baseline.forest, current.forest
    if _units(old) != _units(new):
        raise InputError(
            f"The baseline model is {old.objective}, and the current one is {new.objective}. Their "
            "numbers are in different units, so a difference would mean nothing. Give a baseline "
            "model with the current one's objective, or write a report on each."
        )
    if old.outputs != new.outputs:
        what = "classes" if new.task.kind == "multiclass" else "outputs"
        raise InputError(
            f"The models differ in their number of {what}: {old.outputs} in the baseline, and "
            f"{new.outputs} in the current one. Give a baseline model with the same {what}, or "
            "write a report on each."
        )
    if baseline.quantiles != current.quantiles and (new.outputs > 1 or old.task == new.task):
        levels = [", ".join(f"{q:g}" for q in each.quantiles) for each in (baseline, current)]
        raise InputError(
            f"The models predict different quantiles: {levels[0] or 'none'} in the baseline, and "
            f"{levels[1] or 'none'} in the current one. Give a baseline model with the same "
            "quantiles, or write a report on each."
        )


def match(baseline: Explanation, current: Explanation) -> Matching:
    old, new = baseline.whole.names, current.whole.names
    keys = _keys(old, new)
    found = {key: at for at, key in enumerate(keys[1])}
    places = [found.setdefault(key, len(found)) for key in keys[0]]
    dropped = [name for name, at in zip(old, places, strict=True) if at >= len(new)]
    earlier = set(places)
    presence: list[Presence] = ["both" if at in earlier else "added" for at in range(len(new))]
    presence += ["dropped"] * len(dropped)
    return Matching(
        (*new, *dropped),
        tuple(presence),
        ([places[at] for at in baseline.places[:-1]], list(current.places[:-1])),
    )


def _keys(old: Sequence[str], new: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Names are matched as a table's headings are, so `Monthly income` is `monthly_income`."""
    numbered = tuple(f"f{at}" for at in range(len(new)))
    if len(old) == len(new) and numbered in (old, new):  # no names, so it goes by position
        return numbered, numbered
    loose = [heading_key(name) for name in old], [heading_key(name) for name in new]
    return loose if all(len(set(keys)) == len(keys) for keys in loose) else (old, new)


def _units(forest: Forest) -> tuple[str, str]:
    link, kind = forest.task.link, forest.task.kind
    if kind == "multiclass" or link == "sigmoid":
        return ("classes" if kind == "multiclass" else "probability"), ""
    return link, "amount" if kind in _AMOUNTS else kind
