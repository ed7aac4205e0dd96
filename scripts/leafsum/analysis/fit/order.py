"""Another order of the columns, where they were matched to the features by position."""

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import linear_sum_assignment

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison, Doubles, gap
from leafsum.analysis.fit.targets import target_evidence
from leafsum.model.forest import Forest

_COLUMNS = 200  # in a wider table, only those that fit worst may move
_SPLITS = 40  # for each feature, those with the most cover
_STAY = 0.03  # what a move must gain, so that columns that look alike stay where they are


def other_order(comparison: Comparison) -> Misreading | None:
    """Guess the order from each column's own spread, and then hold the guess to the covers."""
    forest, score = comparison.forest, comparison.as_it_stands
    if not ((score.evidence > 6) & (score.size > 0.05)).any():
        return None
    movable = np.sort(np.argsort(-score.misfit, kind="stable")[:_COLUMNS])
    movable = movable[[forest.features[at].categories is None for at in movable]]
    costs = _costs(comparison, movable)
    best = linear_sum_assignment(costs - _STAY * np.eye(len(costs)))[1]
    gains = costs.diagonal() - costs[np.arange(len(best)), best]

    # A segment moves one feature, and a twin that matters little can then stand in for it.
    # A true exchange spoils the fit of both.
    cycles = [cycle for cycle in _cycles(best) if np.sort(gains[cycle])[-2] > 0.1]
    if not cycles:
        return None
    moved = np.sort(np.concatenate(cycles))
    features, columns = movable[moved], movable[best[moved]]
    read = comparison.values.copy()
    read[:, features] = comparison.values[:, columns]
    trial = comparison.trial(read, features)
    if trial.gain < 15 or trial.left > 0.1 or target_evidence(comparison, read) < -1:
        return None
    names = forest.names
    return Misreading(
        "columns", tuple(names[at] for at in features), tuple(names[at] for at in columns)
    )


def _costs(comparison: Comparison, movable: NDArray[np.intp]) -> Doubles:
    """[f, c] the mean gap at feature f's splits if it is given column c.

    This takes the features as independent, so that no row is routed and every tree can be used.
    """
    forest = comparison.forest
    at, low, high = _bounded_splits(forest, movable)
    row = np.searchsorted(movable, forest.feature[at])
    tree = np.searchsorted(forest.offsets, at, side="right") - 1
    weight = forest.cover[at] / forest.cover[forest.offsets[tree]].astype(np.float64)
    # A feature that few rows are ever tested on says little about its column.
    weight /= np.bincount(row, weight, len(movable))[row] + 0.25
    trained = np.minimum(forest.cover[forest.left[at]] / forest.cover[at].astype(np.float64), 1)

    costs = np.empty((len(movable), len(movable)))
    for place, column in enumerate(np.sort(comparison.values[:, movable], axis=0).T):
        start, cut, stop = (np.searchsorted(column, x) for x in (low, forest.threshold[at], high))
        missing = np.isnan(column).sum() * (np.isinf(low) & np.isinf(high))
        rows = stop - start + missing
        left = np.clip(cut, start, stop) - start + missing * forest.default_left[at]
        gaps = np.where(rows > 0, gap(left / np.maximum(rows, 1), trained), 1)
        costs[:, place] = np.bincount(row, weight * gaps, len(movable))
    return costs


def _bounded_splits(
    forest: Forest, features: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.float32], NDArray[np.float32]]:
    """Each feature's largest numeric splits, with the range that earlier splits have left it."""
    chosen = np.isin(forest.feature, features) & (forest.cover > 0)
    chosen[list(forest.category_sets)] = False
    at = np.flatnonzero(chosen)
    at = at[np.lexsort((-forest.cover[at], forest.feature[at]))]
    feature = forest.feature[at]
    at = at[np.arange(len(at)) - np.searchsorted(feature, feature) < _SPLITS]

    low, high = np.full(len(at), -np.inf, np.float32), np.full(len(at), np.inf, np.float32)
    node = at
    while (above := forest.parent[node] >= 0).any():
        parent = np.where(above, forest.parent[node], node)
        same = above & (forest.feature[parent] == forest.feature[at])
        went_left = forest.left[parent] == node
        high = np.where(same & went_left, np.minimum(high, forest.threshold[parent]), high)
        low = np.where(same & ~went_left, np.maximum(low, forest.threshold[parent]), low)
        node = parent
    return at, low, high


def _cycles(permutation: NDArray[np.intp]) -> list[list[int]]:
    cycles, seen = [], set()
    for start in np.flatnonzero(permutation != np.arange(len(permutation))).tolist():
        cycle, at = [], start
        while at not in seen:
            seen.add(at)
            cycle.append(at)
            at = int(permutation[at])
        if cycle:
            cycles.append(cycle)
    return cycles
