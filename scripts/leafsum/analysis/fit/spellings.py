"""Readings in which a cell means another number: levels from one, and thousands separators."""

import numpy as np

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison
from leafsum.analysis.fit.targets import DECISIVE, target_evidence


def codes_from_one(comparison: Comparison, least_rows: int) -> Misreading | None:
    """A feature whose categories have no names lacks code 0, and has one that the model lacks."""
    forest, values = comparison.forest, comparison.values
    coded = [
        at
        for at, feature in enumerate(forest.features)
        if feature.categorical and feature.categories is None and not (values[:, at] == 0).any()
    ]
    if not coded:
        return None
    highest: dict[int, int] = {}
    for position, codes in forest.category_sets.items():
        at = int(forest.feature[position])
        highest[at] = max(highest.get(at, 0), int(codes[-1]))
    features = [at for at in coded if at in highest and (values[:, at] == 1).any()]
    if not features:
        return None
    read = values.copy()
    read[:, features] -= 1
    trial, evidence = comparison.trial(read, features), target_evidence(comparison, read)
    # Without the unknown code, a segment that lacks the first category may look the same.
    unknown = any((values[:, at] == highest[at] + 1).any() for at in features)
    by_covers = unknown and trial.gain > 3 and trial.left < 0.2 and evidence > -2
    if not (by_covers or (trial.gain > -1 and evidence > DECISIVE)):
        return None

    levels = []
    for at in features:
        found, rows = np.unique(values[values[:, at] > 0, at], return_counts=True)
        levels.append(str(int(found[rows >= least_rows].max(initial=highest[at] + 1))))
    # The option knows a model without names by f0, f1, …, whatever the table's headings.
    names = tuple(forest.features[at].name if forest.named else f"f{at}" for at in features)
    return Misreading("codes", names, tuple(levels), "--categories levels.json")


def thousands_separators(comparison: Comparison) -> Misreading | None:
    """A column stays below 1,000, with three decimals, where the model has thresholds above it."""
    forest, values = comparison.forest, comparison.values
    read, features = values, []
    for at in np.unique(forest.feature[np.abs(forest.threshold) >= 1000]).tolist():
        column = values[:, at]
        size = np.abs(column.astype(np.float64))
        dotted = size % 1 > 0
        if not dotted.any() or (size >= 1000).any() or (size[dotted] < 1).any():
            continue
        if (size[dotted].round(3).astype(np.float32) != size[dotted]).any():
            continue
        # 2.000 has been read as 2, which only its place among the others can tell.
        scaled = dotted | (size <= np.median(size[dotted]))
        read = read if features else values.copy()
        read[scaled, at] = (column[scaled].astype(np.float64) * 1000).round()
        features.append(at)
    if not features:
        return None
    trial = comparison.trial(read, features)
    if trial.gain > 3 and trial.left < 0.5:
        return Misreading("thousands", tuple(forest.features[at].name for at in features))
    return None
