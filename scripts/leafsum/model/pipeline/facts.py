"""What a report states about the scikit-learn object around a model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class PipelineFacts:
    kind: str  # the class of the object that was given, such as GridSearchCV
    steps: tuple[str, ...]  # the names of the steps before XGBoost
    width: int  # how many columns XGBoost receives
    # Features that are the pipeline's output columns, not the user's: a step mixed columns.
    outputs: tuple[str, ...]
    cutoff: float | None  # a threshold classifier's own, on the probability of class 1
    # The object's own predictions for some rows: their numbers, and (rows, outputs).
    # There are none if the caller chose other rounds than the object uses.
    asked: NDArray[np.int64]
    answers: NDArray[np.floating]
