"""A cut-off to drag, with its confusion matrix, its point on the ROC curve and its cost."""

import numpy as np
from numpy.typing import NDArray

from leafsum.errors import InputError
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale


def draw(locale: Locale, probability: NDArray, labels: NDArray, loss: float) -> Drawing:
    """`loss` is the cost of an approved default, in units of a refused good loan."""
    if set(labels) != {0, 1} or not ((probability >= 0) & (probability <= 1)).all():
        raise InputError("A cut-off needs probabilities from 0 to 1, and rows of both labels.")
    cuts = (np.arange(101) / 100).astype(probability.dtype)  # as `probability >= 0.2` compares
    bands = np.searchsorted(cuts, probability, side="right") - 1
    repaid, defaulted = (np.bincount(bands[labels == label], minlength=101) for label in (0, 1))
    return live_figure(locale, "cutoff", repaid=repaid, defaulted=defaulted, loss=loss)
