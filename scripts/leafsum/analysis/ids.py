"""Finds the ids that several rows share, in eight bytes a row."""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import RepeatedIds


class IdTally:
    def __init__(self) -> None:
        self._marks = [np.empty(0, np.int64)]

    def add(self, ids: NDArray | None) -> None:
        if ids is not None:
            self._marks.append(_marks(ids[ids != ""]))

    def finish(self, openable: NDArray | None) -> RepeatedIds:
        if openable is None:
            return RepeatedIds()
        marks, counts = np.unique_counts(np.concatenate(self._marks))
        repeated = counts > 1
        named = openable[np.isin(_marks(openable), marks[repeated])]
        return RepeatedIds(int(counts[repeated].sum()), tuple(dict.fromkeys(named.tolist())))


def _marks(ids: NDArray) -> NDArray[np.int64]:
    return np.fromiter(map(hash, ids.tolist()), np.int64, len(ids))
