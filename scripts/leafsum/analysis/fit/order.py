"""Another order of the columns, where they were matched to the features by position."""

from itertools import combinations
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import linear_sum_assignment

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison, Doubles, gap
from leafsum.analysis.fit.targets import DECISIVE
from leafsum.analysis.fit.trial import Trial
from leafsum.model.forest import Floats, Forest

type Indices = NDArray[np.intp]
type Mask = NDArray[np.bool_]

_COLUMNS = 200  # in a wider table, only those that fit worst may move
_SPLITS = 40  # for each feature, those with the most cover
_STAY = 0.03  # what a move must gain, so that columns that look alike stay where they are


def other_order(comparison: Comparison) -> Misreading | None:
    """Guess the order from each column's own spread, and then hold the guess to the covers."""
    forest, score = comparison.forest, comparison.as_it_stands
    departs = (score.evidence > 6) & (score.size > 0.03)
    movable = np.sort(np.argsort(-score.misfit, kind="stable")[:_COLUMNS])
    movable = movable[[forest.features[at].categories is None for at in movable]]
    if len(movable) < 2:
        return None
    splits = _largest_splits(forest, movable)
    alien = _of_another_type(comparison, movable, splits)
    if not (departs.any() or alien.diagonal().any()):
        return None
    blind, parted = _by_scale(comparison, movable, splits)
    costs = _costs(comparison, movable, splits) + 0.5 * alien + 0.1 * blind

    found, plausible = [], []
    orders = _likely_orders(costs, alien.diagonal() + blind.diagonal() / 2, departs[movable])
    # An exchange with a feature that matters little spoils only one fit. The targets can tell.
    doubtful = []
    if not orders and comparison.sample.target is not None and departs[movable].sum() == 1:
        doubtful = _best_exchanges(costs, int(departs[movable].argmax()))
    for order in orders or doubtful:
        moved = np.flatnonzero(order != np.arange(len(order)))
        features, columns = movable[moved], movable[order[moved]]
        read = comparison.values.copy()
        read[:, features] = comparison.values[:, columns]
        trial = Trial(comparison, read, features)
        if doubtful and trial.by_targets < DECISIVE:
            continue
        retyped = alien[moved, moved] & ~alien[moved, order[moved]]
        mended = retyped | (blind[moved, moved] & parted[moved, order[moved]])
        # A segment can leave one feature's thresholds behind, but hardly two at once.
        if _convinces(trial, int(mended.sum() if mended.sum() > 1 else retyped.sum())):
            found.append((trial.misfit, features, columns))
        elif trial.gain > 8 and trial.left < 0.06 and trial.by_targets > -1:
            plausible.append((trial.misfit, features, columns))
    if not found:
        return None
    _, features, columns = min(found, key=itemgetter(0))
    moves = dict(zip(features.tolist(), columns.tolist(), strict=True))
    # Once the order is known to be wrong, a further exchange needs less proof.
    for _, features, columns in sorted(found + plausible, key=itemgetter(0)):
        if moves.keys().isdisjoint(features.tolist()):
            moves.update(zip(features.tolist(), columns.tolist(), strict=True))
    names, places = forest.names, sorted(moves)
    return Misreading(
        "columns", tuple(names[at] for at in places), tuple(names[moves[at]] for at in places)
    )


def _convinces(trial: Trial, mended: int) -> bool:
    """`mended` counts the features that get back a column of their own type or scale."""
    if trial.gain > 5 and trial.left < 0.3 and not trial.few_rows and trial.by_targets > DECISIVE:
        return True
    if trial.gain < 5 or trial.left > 0.15 or trial.by_targets < -2:
        return False
    # Columns that look alike stay in the wrong places, so a true guess may not settle.
    if mended >= 2:
        return True
    supported = mended > 0 or trial.by_targets > 3
    # The top scores move two features apart as an exchange does, but move the others too.
    decisive = supported or (trial.gain > 18 and trial.left < 0.06 and trial.others_differ < 4)
    return decisive and not trial.few_rows and trial.settles


def _likely_orders(costs: Doubles, foreign: Doubles, departs: Mask) -> list[Indices]:
    """Each gives every feature a column. `foreign` is 1 for another type, and half for a scale.

    A segment moves one feature, and a twin that matters little can then stand in for it. A true
    exchange spoils the fit of two, so that is what these look for.
    """
    places = np.arange(len(costs))
    gains = costs.diagonal()[:, None] - costs
    orders = []
    if (gains > 0.1).any():
        best = linear_sum_assignment(costs - _STAY * np.eye(len(costs)))[1]
        sure = places.copy()
        for cycle in _cycles(best):
            if foreign[cycle].sum() >= 1 or np.sort(gains[cycle, best[cycle]])[-2] > 0.1:
                sure[cycle] = best[cycle]
        orders += [sure, best] if (sure != places).any() else []
    # Where features depend on each other the costs are rough, so few departures are simply tried.
    for pair in combinations(np.flatnonzero(departs) if departs.sum() <= 4 else (), 2):
        if gains[pair] + gains[pair[::-1]] > -0.1:
            orders.append(places.copy())
            orders[-1][list(pair)] = pair[::-1]
    return list(np.unique(orders, axis=0)) if orders else []


def _best_exchanges(costs: Doubles, feature: int) -> list[Indices]:
    gains = costs.diagonal()[:, None] - costs
    orders = []
    for other in np.argsort(-(gains[feature] + gains[:, feature]))[:2]:
        if gains[feature, other] > 0:
            orders.append(np.arange(len(costs)))
            orders[-1][[feature, other]] = other, feature
    return orders


def _of_another_type(comparison: Comparison, movable: Indices, splits: Indices) -> Mask:
    """[f, c] whether column c cannot be feature f, whichever rows were chosen.

    A threshold is a value from training, or the midpoint of two. So thresholds tell whole numbers
    from fractions, and either from a flag of 0 or 1.
    """
    forest = comparison.forest
    whole, fractions, above_one = np.zeros((3, len(movable)), bool)
    for place, feature in enumerate(movable.tolist()):
        cuts = np.unique(forest.threshold[splits[forest.feature[splits] == feature]])
        between = np.abs(2.0 * cuts - np.round(2.0 * cuts)) > 1e-3
        whole[place] = len(cuts) >= 4 and not between.any()
        fractions[place] = between.sum() >= 3
        above_one[place] = len(cuts) >= 4 and cuts[0] > 1

    columns = np.sort(comparison.values[:, movable], axis=0)
    rises = np.diff(columns, axis=0) > 0
    has_fractions = (rises & (columns[1:] % 1 > 0)).sum(axis=0) >= 10
    is_whole = ~(columns % 1 > 0).any(axis=0) & (rises.sum(axis=0) >= 2)
    is_flag = np.isin(columns, (0, 1)).all(axis=0) & rises.any(axis=0)
    return (
        np.outer(whole, has_fractions)
        | np.outer(fractions, is_whole | is_flag)
        | np.outer(above_one, is_flag)
    )


def _by_scale(comparison: Comparison, movable: Indices, splits: Indices) -> tuple[Mask, Mask]:
    """[f, c] whether feature f's thresholds are blind to column c, and whether most part it.

    This tells whole numbers apart, and holds however few rows of a column are not zero.
    """
    forest = comparison.forest
    columns = np.sort(comparison.values[:, movable], axis=0).T
    varied = (np.diff(columns, axis=1) > 0).sum(axis=1) >= 4
    blind, parted = np.zeros((2, len(movable), len(movable)), bool)
    cuts = [np.unique(forest.threshold[splits[forest.feature[splits] == at]]) for at in movable]
    owner = np.repeat(np.arange(len(movable)), [len(each) for each in cuts])
    counts, every = np.bincount(owner, minlength=len(movable)), np.concatenate(cuts)
    for place, column in enumerate(columns):
        below = np.searchsorted(column, every)
        # A threshold counts if it parts the rows, and otherwise than the one before it.
        parts = (below > 0) & (below < np.count_nonzero(~np.isnan(column)))
        parts[1:] &= (np.diff(below) > 0) | (np.diff(owner) > 0)
        parting = np.bincount(owner, parts, len(movable))
        blind[:, place] = varied[place] & (counts >= 3) & (parting <= (counts >= 5))
        parted[:, place] = (parting >= 3) & (2 * parting >= counts)
    return blind, parted


def _costs(comparison: Comparison, movable: Indices, at: Indices) -> Doubles:
    """[f, c] the mean gap at feature f's splits if it is given column c.

    This takes the features as independent, so that no row is routed and every tree can be used.
    """
    forest = comparison.forest
    low, high = _ranges(forest, at)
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


def _largest_splits(forest: Forest, features: Indices) -> Indices:
    """The positions of each feature's numeric splits with the most cover."""
    chosen = np.isin(forest.feature, features) & (forest.cover > 0) & (forest.depth < 8)
    chosen[list(forest.category_sets)] = False
    at = np.flatnonzero(chosen)
    at = at[np.lexsort((-forest.cover[at], forest.feature[at]))]
    feature = forest.feature[at]
    return at[np.arange(len(at)) - np.searchsorted(feature, feature) < _SPLITS]


def _ranges(forest: Forest, at: Indices) -> tuple[Floats, Floats]:
    """The range that the splits above each split have left to its feature."""
    low, high = np.full(len(at), -np.inf, np.float32), np.full(len(at), np.inf, np.float32)
    node = at
    while (above := forest.parent[node] >= 0).any():
        parent = np.where(above, forest.parent[node], node)
        same = above & (forest.feature[parent] == forest.feature[at])
        went_left = forest.left[parent] == node
        high = np.where(same & went_left, np.minimum(high, forest.threshold[parent]), high)
        low = np.where(same & ~went_left, np.maximum(low, forest.threshold[parent]), low)
        node = parent
    return low, high


def _cycles(permutation: Indices) -> list[list[int]]:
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
