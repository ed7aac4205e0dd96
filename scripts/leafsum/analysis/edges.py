"""Round numbers at which to cut a range."""

import numpy as np
from numpy.typing import NDArray


def round_edges(least: float, most: float, bins: int) -> NDArray[np.float64]:
    """Edges at multiples of 1, 2 or 5 times a power of ten, so that none is a row's own number.

    There are at most `bins` bins, give or take one for the rounding.
    """
    finest = ((most - least) or abs(most) or 1) / bins
    power = int(np.floor(np.log10(finest)))
    digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= finest)
    step = digit * 10.0**power
    first = int(np.floor(least / step))
    last = max(int(np.ceil(most / step)), first + 1)
    # Read as decimals, since 3 * 0.1 is not 0.3.
    return np.array([float(f"{index * digit}e{power}") for index in range(first, last + 1)])
