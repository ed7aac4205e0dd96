"""How many decimals a set of numbers is shown with."""

import math

import numpy as np
from numpy.typing import ArrayLike


def decimals_for(values: ArrayLike, digits: int = 4) -> int:
    """As many decimals as show so many digits of the largest value."""
    sizes = np.abs(np.atleast_1d(values))
    largest = sizes[np.isfinite(sizes)].max(initial=0)
    return max(0, digits - 1 - math.floor(math.log10(largest))) if largest else 0
