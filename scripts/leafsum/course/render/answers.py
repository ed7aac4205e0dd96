"""The computed answer to an exercise, and the wrong answers that have a hint of their own."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import combinations
from numbers import Integral

from leafsum.errors import BuildError
from leafsum.text.numbers import num


@dataclass(frozen=True)
class NumberAnswer:
    label: str
    value: float
    decimals: int | None  # None for a count, which is not rounded
    share: bool  # it may be typed as a percentage
    slips: Mapping[float, str]  # a wrong value -> its hint

    @property
    def shown(self) -> str:
        return num(self.value, self.decimals or 0)

    @property
    def outline(self) -> str:
        """What every language must agree on."""
        slips = [num(slip, self.decimals or 0) for slip in self.slips]
        return f"{self.shown}{', a share' if self.share else ''}, with the slips {slips}"


@dataclass(frozen=True)
class ChoiceAnswer:
    label: str
    value: Hashable
    options: Mapping[Hashable, str]  # each value that the answer might have -> its words
    slips: Mapping[Hashable, str]

    @property
    def shown(self) -> str:
        return self.options[self.value]

    @property
    def outline(self) -> str:
        hinted = [str(option) for option in self.options if option in self.slips]
        return f"{self.value} of {list(map(str, self.options))}, with the slips {hinted}"


type Answer = NumberAnswer | ChoiceAnswer


def number_answer(
    label: str, value: float, decimals: int | None, share: bool, slips: Mapping[float, str]
) -> NumberAnswer:
    if decimals is None and not isinstance(value, Integral):
        raise BuildError("Say how many decimals the reader must give: ask(label, value, 3).")
    values = [float(each) for each in (value, *slips)]
    if not all(map(math.isfinite, values)):
        raise BuildError("An answer and its slips must be finite numbers.")
    for first, second in combinations(values, 2):
        # The page accepts each within one unit of the last decimal, at most.
        if abs(first - second) <= (0 if decimals is None else 2 * 10**-decimals):
            raise BuildError(
                f"A reader could not tell {first:g} from {second:g} at this rounding. "
                "Ask for more decimals, or drop the slip."
            )
    hints = {float(slip): hint for slip, hint in slips.items()}
    return NumberAnswer(label, float(value), decimals, share, hints)


def choice_answer(
    label: str, value: Hashable, options: Mapping[Hashable, str], slips: Mapping[Hashable, str]
) -> ChoiceAnswer:
    if len(options) < 2:
        raise BuildError("A choice needs two options or more.")
    for each in (value, *slips):
        if each not in options:
            raise BuildError(f"{each} is not among the options: {', '.join(map(str, options))}.")
    if value in slips:
        raise BuildError(f"{value} is the answer, so it cannot be a slip too.")
    return ChoiceAnswer(label, value, options, slips)
