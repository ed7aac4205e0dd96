"""Which features get a control of their own on a page."""

import numpy as np

from leafsum.model.forest import Forest

ALL_LISTED = 1_000


def listed_features(forest: Forest) -> list[int]:
    """A browser stalls on tens of thousands of controls, most of which would change nothing."""
    if len(forest.features) <= ALL_LISTED:
        return list(range(len(forest.features)))
    return np.unique(forest.feature[forest.left >= 0]).tolist()
