"""XGBoost on a pipeline's real output, with its contributions added up by the user's columns."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leafsum.model.forest import Floats
from leafsum.model.referee import Referee


class SummingReferee(Referee):
    """It still takes XGBoost's own columns. `owner` gives the feature of each, or -1."""

    def __init__(self, referee: Referee, owner: NDArray[np.intp], features: int) -> None:
        vars(self).update(vars(referee))
        owner = np.r_[owner, features]  # the bias stays last
        columns = np.flatnonzero(owner >= 0)
        entries = np.ones(len(columns)), (columns, owner[columns])
        self._sum = csr_array(entries, shape=(len(owner), features + 1))

    def contributions(self, values: Floats, base_margin: Floats | None = None) -> Floats:
        return self._summed(super().contributions(values, base_margin))

    def interactions(self, values: Floats, base_margin: Floats | None = None) -> Floats:
        by_column = self._summed(super().interactions(values, base_margin))
        return self._summed(by_column.swapaxes(2, 3)).swapaxes(2, 3)

    def _summed(self, array: Floats) -> Floats:
        summed = array.reshape(-1, array.shape[-1]) @ self._sum
        return summed.reshape(*array.shape[:-1], -1).astype(np.float32)
