"""What a Model knows of the scikit-learn object around it, and of the rows that it was given."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Floats


@dataclass(frozen=True, eq=False)
class Piped:
    """It holds for one table, whose categories and values went into the rewritten forest."""

    kind: str  # the class of the object that was given, such as GridSearchCV
    width: int  # how many columns XGBoost receives
    # Features that are the pipeline's output columns, not the user's, as after a PCA.
    outputs: tuple[str, ...]
    cutoff: float | None  # a threshold classifier's own, on the probability of class 1
    named: bool  # whether the rows' columns had names

    values: Floats = field(repr=False)  # (rows, features)
    encoded: Callable[[slice], Floats] = field(repr=False)  # those rows, as XGBoost receives them
    # Some rows' numbers, and the object's own predictions for them: (rows, outputs). There are none
    # if the caller chose other rounds than the object uses.
    asked: NDArray[np.int64] = field(repr=False)
    answers: NDArray[np.floating] = field(repr=False)
