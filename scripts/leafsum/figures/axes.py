"""Scales and ticks for static charts that are drawn as Jinja SVG.

x = Scale.around(values, 40, 460)   # round limits that hold every value, onto 40..460
x(2.5)                              # a position, rounded for markup
x.ticks()                           # [Tick(at=40.0, text="0"), ...]
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from leafsum.text.numbers import num


class Tick(NamedTuple):
    at: float
    text: str


def tick_step(span: float, count: int) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that cuts `span` into at most `count`."""
    power = 10.0 ** math.floor(math.log10(span / count))
    return next(size * power for size in (1, 2, 5, 10) if size * power * count >= span * 0.999999)


@dataclass(frozen=True)
class Scale:
    """Maps low..high onto start..end. For a y axis, start is the larger."""

    low: float
    high: float
    start: float
    end: float

    @classmethod
    def around(cls, values: ArrayLike, start: float, end: float, count: int = 5) -> Self:
        numbers = np.asarray(values)
        low, high = float(np.nanmin(numbers)), float(np.nanmax(numbers))
        if high - low <= 1e-7 * abs(low):  # one value, as far as float32 can tell
            room = abs(low) / 2 or 1
            low, high = low - room, high + room
        step = tick_step(high - low, count)
        return cls(math.floor(low / step) * step, math.ceil(high / step) * step, start, end)

    def __call__(self, value: float) -> float:
        share = (float(value) - self.low) / (self.high - self.low)
        return math.floor(10 * (self.start + share * (self.end - self.start)) + 0.5) / 10

    def ticks(self, count: int = 6) -> list[Tick]:
        step = tick_step(self.high - self.low, count)
        decimals = max(0, -math.floor(math.log10(step) + 1e-9))
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        comma = "" if self.low >= 1000 and self.high < 3000 else ","  # years take none
        values = (n * step for n in range(first, last + 1))
        return [Tick(self(value), num(value, decimals).replace(",", comma)) for value in values]
