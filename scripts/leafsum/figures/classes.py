"""The two classes of a lesson's rows, for figures that mark each row by its class."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Explained
from leafsum.errors import InputError


def row_classes(explained: Explained, names: Sequence[str]) -> NDArray[np.intp]:
    """(rows,) of 0 and 1"""
    target = explained.batch.target
    binary = target is not None and target.shape[1] == 1 and np.isin(target, (0, 1)).all()
    if target is None or not binary or len(names) != 2 or explained.forest.link != "sigmoid":
        raise InputError(
            "This figure shows the probability of one of two classes. Give it a logistic model, "
            "rows whose targets are all 0 or 1, and two class names."
        )
    return target[:, 0].astype(np.intp)
