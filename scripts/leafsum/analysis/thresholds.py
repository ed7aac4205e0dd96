"""Which features a model uses, and where it cuts them."""

from dataclasses import dataclass

import numpy as np

from leafsum.analysis.results import Summary
from leafsum.model.forest import Floats

_STRONGEST = 3


@dataclass(frozen=True, eq=False)
class Thresholds:
    """Both arrays ascend, and are empty for a categorical feature."""

    feature: int
    every: Floats
    strongest: Floats  # the few whose splits have the largest total gain


def ranked_thresholds(summary: Summary) -> list[Thresholds]:
    """One entry for each feature in use, by mean absolute contribution, the largest first."""
    forest = summary.forest
    splits = np.flatnonzero(forest.left >= 0)
    splits = splits[np.argsort(forest.feature[splits], kind="stable")]
    features, starts = np.unique(forest.feature[splits], return_index=True)
    found = []
    for feature, nodes in zip(features.tolist(), np.split(splits, starts[1:]), strict=False):
        numeric = nodes[:0] if forest.features[feature].categorical else nodes
        numeric = numeric[np.isfinite(forest.threshold[numeric])]
        every, which = np.unique(forest.threshold[numeric], return_inverse=True)
        by_gain = np.argsort(-np.bincount(which, forest.gain[numeric]), kind="stable")
        found.append(Thresholds(feature, every, np.sort(every[by_gain[:_STRONGEST]])))
    mean = summary.mean_contributions.mean(axis=0)
    return sorted(found, key=lambda each: -mean[each.feature])
