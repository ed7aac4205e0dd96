"""Readings that differ in what is missing: a number that marks it, or zeros that were left out."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison
from leafsum.analysis.fit.targets import DECISIVE
from leafsum.analysis.fit.trial import Trial
from leafsum.model.forest import Floats, Forest

type Mask = NDArray[np.bool_]

_CUSTOMARY = np.array([-1, -9, -99, -999, -9999, -99999, 99, 999, 9999, 99999], np.float32)


def marker_for_missing(comparison: Comparison, least_rows: int) -> Misreading | None:
    """The model has met missing values in a feature, and the table has a number in their place."""
    met = met_missing(comparison.forest) | _tested_only_for_presence(comparison)
    complete = ~np.isnan(comparison.values).any(axis=0)
    if (suspects := met & complete).any():
        for marker, stands_out in _markers(comparison.values[:, suspects], least_rows):
            if misreading := _try_marker(comparison, marker, stands_out, suspects):
                return misreading
    return _unforeseen_marker(comparison, least_rows) if complete.all() else None


def _unforeseen_marker(comparison: Comparison, least_rows: int) -> Misreading | None:
    """Missing values that always went right leave no trace in the default directions."""
    forest, values = comparison.forest, comparison.values
    if not (departs := comparison.as_it_stands.evidence > 5).any():
        return None
    for marker, stands_out in _markers(values[:, departs], least_rows):
        held = values == marker
        holders = held.any(axis=0) & _tested(forest)
        if not stands_out or marker not in _CUSTOMARY or held[:, holders].mean() > 0.5:
            continue
        if (holders & _known_as_a_number(comparison, marker)).any():
            continue
        read = np.where(held, np.float32("nan"), values)
        trial = Trial(comparison, read, np.flatnonzero(holders))
        if trial.others_differ < 6 and _convinces(trial, True, False, 1):
            text = _spelled(marker)
            return Misreading("marker", _names(forest, holders), (text,), f"--missing={text}")
    return None


def _try_marker(
    comparison: Comparison, marker: np.float32, stands_out: bool, suspects: Mask
) -> Misreading | None:
    forest, values = comparison.forest, comparison.values
    # The code of a named category is never a marker.
    held = (values == marker) & np.array([not each.categories for each in forest.features])
    holders = held.any(axis=0) & _tested(forest)
    numbers = holders & _known_as_a_number(comparison, marker)
    chosen = holders & suspects & ~numbers
    if held[:, chosen].all():  # none, or a segment in which they are constant
        return None
    # A table of complete rows lacks missing values too, but has no marker in most suspects.
    # And one that leaves cells empty has less need of a marker.
    explains = bool(chosen.sum() > 0.6 * suspects.sum()) and not np.isnan(values).any()

    def trial_of(cells: Mask, features: Mask) -> Trial:
        read = np.where(cells, np.float32("nan"), values)
        return Trial(comparison, read, np.flatnonzero(features))

    text = _spelled(marker)
    in_columns = trial_of(held & chosen, chosen)
    if not numbers.any():
        everywhere = trial_of(held, holders) if (holders != chosen).any() else in_columns
        # One option for all columns is the likelier cause, and the easier remedy.
        if everywhere.misfit < in_columns.misfit + 2 * everywhere.noise:
            if not _convinces(everywhere, stands_out, explains, int(chosen.sum())):
                return None
            return Misreading("marker", _names(forest, chosen), (text,), f"--missing={text}")
    # Where few splits test them, zeros may stand in for the missing values by chance.
    varied = stands_out or len(np.unique(forest.threshold[chosen[forest.feature]])) > 6
    # Complete rows are a segment, and so differ in the other features too.
    alone = stands_out or in_columns.others_differ < 6 or in_columns.by_targets > DECISIVE
    if varied and alone and _convinces(in_columns, stands_out, explains, 1) and in_columns.settles:
        return Misreading("marker_in_columns", _names(forest, chosen), (text,))
    return None


def _convinces(trial: Trial, stands_out: bool, explains: bool, features: int) -> bool:
    least = (3 if stands_out else 15) if trial.few_rows else 0
    if trial.gain <= least or trial.by_targets < -3:
        return False
    if not explains:
        return trial.gain > (5 if stands_out else 20) and trial.left < 0.1 and trial.settles
    if stands_out and (trial.settles or (features > 1 and trial.left < 0.1)):
        return True
    return (
        trial.gain > (5 if trial.settles else 15) and trial.left < 0.2
    ) or trial.by_targets > DECISIVE


def zeros_left_out(comparison: Comparison) -> Misreading | None:
    """The reverse: a sparse matrix, for a model that was trained on a dense one."""
    forest, values = comparison.forest, comparison.values
    missing = np.isnan(values)
    involved = missing.any(axis=0) & _tested(forest)
    if missing.any(axis=0).sum() < 2 or (values == 0).any() or met_missing(forest).any():
        return None
    trial = Trial(comparison, np.where(missing, np.float32(0), values), np.flatnonzero(involved))
    # A column of ones and gaps is a flag that has lost its zeros.
    flags = (missing | (values == 1)).all(axis=0) & ~missing.all(axis=0)
    gain, left = (5, 0.3) if flags.any() else (10, 0.2 if trial.settles else 0.1)
    if trial.gain > gain and trial.left < left and trial.by_targets > -2:
        return Misreading("zeros", _names(forest, involved))
    return None


def met_missing(forest: Forest) -> Mask:
    """(features,) whether the default directions show that training had missing values.

    Without any, every numeric split has the same one: right, or left under tree_method="exact".
    """
    count, numeric = len(forest.features), _numeric_splits(forest)
    splits = np.bincount(forest.feature[numeric], minlength=count)
    left = np.bincount(forest.feature[forest.default_left & numeric], minlength=count)
    exact = splits[left == splits].sum() > splits[left == 0].sum()
    return left < splits if exact else left > 0


def _tested_only_for_presence(comparison: Comparison) -> Mask:
    """A sparse one-hot column's one threshold parts neither 0 nor 1, but present from absent."""
    forest, values, trees = comparison.forest, comparison.values, comparison.trees
    found = np.zeros(len(forest.features), bool)
    columns = values[:, trees.features]
    highest = columns.max(axis=0)
    found[trees.features] = (highest > 0) & ((columns == 0) | (columns == highest)).all(axis=0)
    if found.any():
        top = np.zeros(len(found), np.float32)
        top[trees.features] = highest
        at = np.flatnonzero((forest.left >= 0) & found[forest.feature])
        threshold, feature = forest.threshold[at], forest.feature[at]
        # XGBoost puts such a threshold a hair beyond twice the value, or a hair below zero.
        beyond = np.where(forest.default_left[at], 0, 2 * top[feature])
        apart = np.abs(threshold - beyond)
        found[feature[(apart == 0) | (apart > 2e-5)]] = False
    return found


def _known_as_a_number(comparison: Comparison, marker: np.float32) -> Mask:
    """Whether many training rows took a branch that, in this table, only the marker can take."""
    forest, values = comparison.forest, comparison.values
    others = np.where(values == marker, np.float32("nan"), values)
    lowest, highest = np.fmin.reduce(others), np.fmax.reduce(others)
    at = np.flatnonzero(_numeric_splits(forest))
    feature, threshold = forest.feature[at], forest.threshold[at]
    left = marker < threshold
    alone = np.where(left, threshold <= lowest[feature], threshold > highest[feature])
    cover = forest.cover[np.where(left, forest.left[at], forest.right[at])]
    root = forest.offsets[np.searchsorted(forest.offsets, at, side="right") - 1]
    many = cover > forest.cover[root] * (0.02 + 4 / len(values))
    found = alone & many & (left != forest.default_left[at])
    return np.bincount(feature[found], minlength=len(forest.features)) > 0


def _markers(columns: Floats, least_rows: int) -> list[tuple[np.float32, bool]]:
    """The likeliest markers, and whether each stands apart from the other values."""
    found = Counter(columns[np.isin(columns, _CUSTOMARY)])
    apart: Counter[np.float32] = Counter()
    for sign in (1, -1):
        signed = sign * columns
        end = signed.min(axis=0)
        held = signed == end
        for column in np.flatnonzero((held.sum(axis=0) > 1) & ~held.all(axis=0) & (end != 0)):
            marker, rest = sign * end[column], signed[~held[:, column], column]
            far = rest.min() - end[column] > np.ptp(rest) and (np.ptp(rest) > 0 or marker in found)
            if far or (marker in found and sign > 0 and marker < 0 <= rest.min()):
                apart[marker] += int(held[:, column].sum())
    likeliest = [marker for marker, _ in (*apart.most_common(2), *found.most_common(1))]
    least_rows = max(least_rows, len(columns) // 100)
    return [
        (marker, marker in apart)
        for marker in dict.fromkeys([*likeliest, np.float32(0)])
        if (columns == marker).any(axis=1).sum() >= least_rows
    ]


def _numeric_splits(forest: Forest) -> Mask:
    numeric = forest.left >= 0
    numeric[list(forest.category_sets)] = False
    return numeric


def _names(forest: Forest, features: Mask) -> tuple[str, ...]:
    return tuple(forest.features[at].name for at in np.flatnonzero(features))


def _tested(forest: Forest) -> Mask:
    return np.bincount(forest.feature[forest.left >= 0], minlength=len(forest.features)) > 0


def _spelled(marker: np.float32) -> str:
    return f"{marker:.0f}" if marker % 1 == 0 and abs(marker) < 1e7 else str(marker)
