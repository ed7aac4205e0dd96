"""Readings in which a cell means another number: levels from one, and thousands separators."""

from collections import defaultdict

import numpy as np

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison
from leafsum.analysis.fit.targets import DECISIVE
from leafsum.analysis.fit.trial import Trial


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
    listed: defaultdict[int, set[int]] = defaultdict(set)
    for position, codes in forest.category_sets.items():
        listed[int(forest.feature[position])].update(codes.tolist())
    features = [at for at in coded if at in listed and (values[:, at] == 1).any()]
    if not features:
        return None
    read = values.copy()
    read[:, features] -= 1
    trial = Trial(comparison, read, features)
    named = [listed[at] for at in features]
    beyond = [listed[at] for at in features if (values[:, at] == max(listed[at]) + 1).any()]
    if not _convinces(trial, beyond) and not _beats_a_segment(comparison, trial, features, named):
        return None

    levels = []
    for at in features:
        found, rows = np.unique(values[values[:, at] > 0, at], return_counts=True)
        levels.append(str(int(found[rows >= least_rows].max(initial=max(listed[at]) + 1))))
    # The option knows a model without names by f0, f1, …, whatever the table's headings.
    names = tuple(forest.features[at].name if forest.named else f"f{at}" for at in features)
    return Misreading("codes", names, tuple(levels), "--categories levels.json")


def _convinces(trial: Trial, listed: list[set[int]]) -> bool:
    """`listed` holds the codes that the splits name, for each feature with the next code too."""
    if trial.gain <= -1 or trial.by_targets < -2.5:
        return False
    if trial.by_targets > DECISIVE:
        return True
    supported = trial.by_targets > 1.5
    if trial.left > (0.2 if supported else 0.05) or not trial.settles:
        return False
    # Trees that name three codes, and leave none out, would have named the next one too.
    if any(len(codes) == max(codes) + 1 >= (3 if trial.gain > 2 else 4) for codes in listed):
        return supported or not trial.few_rows
    if trial.gain > 2.5 and any(len(codes) >= max(5, 0.7 * (max(codes) + 1)) for codes in listed):
        return supported or not trial.few_rows  # so would trees that name most of many
    return trial.by_targets > 3 or (supported and trial.gain > 2 and bool(listed))


def _beats_a_segment(
    comparison: Comparison, trial: Trial, features: list[int], listed: list[set[int]]
) -> bool:
    """A segment that lacks the first category also lacks code 0. It fits once some rows get it."""
    # If the splits name only code 0, its neighbour's share may match by chance.
    if trial.few_rows or trial.gain < 3 or trial.left > 0.1 or listed == [{0}]:
        return False
    if trial.by_targets < -1.5 or not trial.settles:
        return False
    draw = np.random.default_rng(0).random(len(comparison.values))
    for share in (0.1, 0.2, 0.35, 0.5):
        whole = comparison.values.copy()
        whole[np.ix_(draw < share, features)] = 0
        if trial.gain - Trial(comparison, whole, features).gain < 3 + 0.2 * trial.gain:
            return False
    return True


def thousands_separators(comparison: Comparison) -> Misreading | None:
    """A column stays below 1,000, with three decimals, where the model has thresholds above it."""
    forest, values = comparison.forest, comparison.values
    read = values
    features: list[int] = []
    for at in np.unique(forest.feature[np.abs(forest.threshold) >= 1000]).tolist():
        column = values[:, at]
        size = np.abs(column.astype(np.float64))
        dotted = size % 1 > 0
        if not dotted.any() or (size >= 1000).any() or (size[dotted] < 1).any():
            continue
        if (size[dotted].round(3).astype(np.float32) != size[dotted]).any():
            continue
        # Values just under 1,000 would land far beyond every threshold.
        if 1000 * np.median(size[dotted]) > 20 * np.abs(forest.thresholds(at)).max():
            continue
        # 2.000 has been read as 2, which only its place among the others can tell.
        scaled = dotted | (size <= np.median(size[dotted]))
        read = read if features else values.copy()
        read[scaled, at] = (column[scaled].astype(np.float64) * 1000).round()
        features.append(at)
    if not features:
        return None
    trial = Trial(comparison, read, features)
    if trial.gain > 3 and trial.left < 0.5:
        return Misreading("thousands", tuple(forest.features[at].name for at in features))
    return None
