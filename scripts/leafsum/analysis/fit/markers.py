"""Readings that differ in what is missing: a number that marks it, or zeros that were left out."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison, Trial
from leafsum.analysis.fit.targets import DECISIVE, target_evidence
from leafsum.model.forest import Floats, Forest

type Mask = NDArray[np.bool_]

_CUSTOMARY = re.compile(r"-1|-9|-?99+(\.9+)?")


def marker_for_missing(comparison: Comparison, least_rows: int) -> Misreading | None:
    """The model has met missing values in a feature, and the table has a number in their place."""
    forest, values = comparison.forest, comparison.values
    met = met_missing(forest) | _tested_only_for_presence(comparison)
    suspects = met & ~np.isnan(values).any(axis=0)
    if not suspects.any():
        return None
    for marker, stands_out in _markers(values[:, suspects], least_rows):
        held = values == marker
        holders = held.any(axis=0) & _tested(forest)
        text = _spelled(marker)
        readings = [(holders, held)]
        if (holders & ~suspects).any():
            readings.append((holders & suspects, held & suspects))
        best = None
        for involved, cells in readings:
            read = np.where(cells, np.float32("nan"), values)
            features = np.flatnonzero(involved)
            trial = comparison.trial(read, features)
            # One option for all columns is the likelier, and the easier remedy.
            margin_of_error = 2 * np.linalg.norm(comparison.as_it_stands.noise[holders])
            if best is None or trial.misfit < best[0].misfit - margin_of_error:
                best = trial, read, features, cells is held
        assert best is not None
        trial, read, features, everywhere = best
        if _convinces(comparison, trial, read, stands_out):
            names = tuple(forest.features[at].name for at in features)
            if everywhere:
                return Misreading("marker", names, (text,), f"--missing={text}")
            return Misreading("marker_in_columns", names, (text,))
    return None


def zeros_left_out(comparison: Comparison) -> Misreading | None:
    """The reverse: a sparse matrix, for a model that was trained on a dense one."""
    forest, values = comparison.forest, comparison.values
    missing = np.isnan(values)
    features = np.flatnonzero(missing.any(axis=0) & _tested(forest))
    if len(features) < 2 or (values[:, features] == 0).any() or met_missing(forest).any():
        return None
    trial = comparison.trial(np.where(missing, np.float32(0), values), features)
    if trial.gain > 20 and trial.left < 0.02:
        return Misreading("zeros", tuple(forest.features[at].name for at in features))
    return None


def met_missing(forest: Forest) -> Mask:
    """(features,) whether the default directions show that training had missing values.

    Without any, every numeric split has the same one: right, or left under tree_method="exact".
    """
    count = len(forest.features)
    numeric = forest.left >= 0
    numeric[list(forest.category_sets)] = False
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


def _markers(columns: Floats, least_rows: int) -> list[tuple[np.float32, bool]]:
    """Zero, and the commonest extremes that look like markers, with whether they stand apart."""
    found: Counter[np.float32] = Counter()
    apart = set()
    for sign in (1, -1):
        signed = sign * columns
        end = signed.min(axis=0)
        held = signed == end
        for column in np.flatnonzero((held.sum(axis=0) > 1) & ~held.all(axis=0) & (end != 0)):
            marker, rest = sign * end[column], signed[~held[:, column], column]
            far = rest.min() - end[column] > np.ptp(rest) > 0
            if far or _CUSTOMARY.fullmatch(_spelled(marker)):
                found[marker] += int(held[:, column].sum())
            if far or (marker < 0 and sign > 0 and rest.min() >= 0 and np.ptp(rest) > 0):
                apart.add(marker)
    markers = [*(marker for marker, _ in found.most_common(2)), np.float32(0)]
    return [
        (marker, marker in apart)
        for marker in markers
        if (columns == marker).any(axis=1).sum() >= least_rows
    ]


def _convinces(comparison: Comparison, trial: Trial, read: Floats, stands_out: bool) -> bool:
    if trial.gain <= 0:
        return False
    evidence = target_evidence(comparison, read)
    if evidence < -2:
        return False
    if stands_out:
        return trial.gain > 0.5 or evidence > 2
    return (trial.gain > 5 and trial.left < 0.2) or evidence > DECISIVE


def _tested(forest: Forest) -> Mask:
    return np.bincount(forest.feature[forest.left >= 0], minlength=len(forest.features)) > 0


def _spelled(marker: np.float32) -> str:
    return f"{marker:.0f}" if marker % 1 == 0 and abs(marker) < 1e7 else str(marker)
