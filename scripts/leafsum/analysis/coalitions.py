"""Shapley values by their definition: every coalition of features, one at a time.

    game = coalitions(explained, row=0)
    game.margins[(0, 2)]    # the expected margin when only features 0 and 2 are known
    game.pairs(1)           # each coalition without and with feature 1
    game.shapley(1)         # what pred_contribs gives for it

The work doubles with each feature, so this is for teaching. export/shap/ is the fast way.
"""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Explained
from leafsum.analysis.shap.routing import Router
from leafsum.errors import InputError
from leafsum.model.forest import Floats, Forest

Coalition = tuple[int, ...]  # the known features, ascending

_MOST_FEATURES = 10


@dataclass(frozen=True)
class Pair:
    """What one feature adds to one coalition of the others."""

    without: Coalition
    joined: Coalition
    difference: float  # of their expected margins
    weight: float  # the share of all orders of the features in which exactly `without` come first

    @property
    def term(self) -> float:
        return self.difference * self.weight


@dataclass(frozen=True, eq=False)
class Coalitions:
    """One row's coalitions, smallest first."""

    features: int
    start: float  # the intercept, or the row's base margin
    shares: dict[Coalition, NDArray[np.float64]]  # (nodes,) how much of the row reaches each
    margins: dict[Coalition, float]  # start + each leaf's share times its value

    def pairs(self, feature: int) -> list[Pair]:
        pairs = []
        for without, margin in self.margins.items():
            if feature not in without:
                joined = tuple(sorted((*without, feature)))
                weight = 1 / (self.features * comb(self.features - 1, len(without)))
                pairs.append(Pair(without, joined, self.margins[joined] - margin, weight))
        return pairs

    def shapley(self, feature: int) -> float:
        return sum(pair.term for pair in self.pairs(feature))


def coalitions(explained: Explained, row: int) -> Coalitions:
    """`row` is a position among the explained rows."""
    forest, batch = explained.forest, explained.batch
    count = len(forest.features)
    if forest.outputs > 1 or count > _MOST_FEATURES:
        raise InputError(
            f"Listing every coalition needs a model with one output and at most {_MOST_FEATURES} "
            f"features. This one has {forest.outputs} and {count}. Train a smaller model."
        )
    start = float((forest.intercept if batch.base_margin is None else batch.base_margin[row])[0])
    shares = {
        known: node_shares(forest, batch.values[[row]], known)[:, 0]
        for size in range(count + 1)
        for known in combinations(range(count), size)
    }
    values = node_values(forest)
    margins = {known: start + float((share * values).sum()) for known, share in shares.items()}
    return Coalitions(count, start, shares, margins)


def node_shares(forest: Forest, values: Floats, known: Coalition) -> NDArray[np.float64]:
    """(nodes, rows). A split on a known feature sends a row one way; any other, both by cover."""
    router = Router(forest)
    ranks = router.ranks(values)
    shares = np.zeros((len(forest.left), len(values)))
    shares[forest.offsets[:-1]] = 1
    for depth in range(forest.depth.max()):
        splits = np.flatnonzero((forest.depth == depth) & (forest.left >= 0))
        left = router.goes_left(splits, ranks)
        asked = np.isin(forest.feature[splits], known)[:, None]
        for children, taken in ((forest.left[splits], left), (forest.right[splits], ~left)):
            by_cover = forest.cover[children].astype(np.float64) / forest.cover[splits]
            shares[children] = shares[splits] * np.where(asked, taken, by_cover[:, None])
    return shares


def node_values(forest: Forest) -> Floats:
    """(nodes,) what each leaf adds, DART's weight included; 0 elsewhere."""
    return forest.value * np.repeat(forest.tree_weight, np.diff(forest.offsets))
