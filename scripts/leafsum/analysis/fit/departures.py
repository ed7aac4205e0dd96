"""Name the features whose values are spread otherwise than in training."""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.fit.facts import Departure
from leafsum.analysis.fit.misfit import Comparison, Score
from leafsum.model.forest import Floats, Forest
from leafsum.model.hessians import class_shares, hessians_are_known, positive_weight

_EVIDENCE = 10.0  # in units of noise
# Sample weights are not saved, and move the covers a little.
_SIZE = 0.03
_MISFIT = 0.003  # below this, a feature decides too few rows' paths to be worth naming


def find_departures(comparison: Comparison) -> tuple[Departure, ...]:
    score = comparison.as_it_stands
    features = np.flatnonzero(departing(comparison, comparison.values, score))
    return tuple(
        Departure(at, comparison.forest.features[at].name, float(score.misfit[at]))
        for at in features[np.argsort(-score.misfit[features], kind="stable")].tolist()
    )


def departing(
    comparison: Comparison, values: Floats, score: Score, size_if_unknown: float = 0.2
) -> NDArray[np.bool_]:
    """(features,) for one reading and its score. Unknown hessians leave larger gaps."""
    size = _SIZE if hessians_are_known(comparison.model) else size_if_unknown

    def beyond(score: Score) -> NDArray[np.bool_]:
        return (score.evidence > _EVIDENCE) & (score.size > size) & (score.misfit > _MISFIT)

    departs = beyond(score)
    for stretch in (1, _shortfall(comparison.forest)):
        if departs.any() and (weights := _class_weights(comparison, values, stretch)) is not None:
            departs &= beyond(comparison.score(values, weights))
    return departs


def _shortfall(forest: Forest) -> float:
    """How many times further the margins would go with more rounds, if steps shrink evenly."""
    gains = np.bincount(np.repeat(forest.tree_round, np.diff(forest.offsets)), forest.gain)
    remaining = np.sqrt(max(gains[-1], 0) / max(gains[0], 1e-12))
    return float(1 / max(1 - remaining, 0.25))


def _class_weights(comparison: Comparison, values: Floats, stretch: float) -> Floats | None:
    """Each row's expected weight, had training weighted the classes up to the intercept's shares.

    Class weights are not saved either, and would make every held-out table depart.
    """
    model, forest = comparison.model, comparison.forest
    if not forest.task.classes(forest.outputs) or positive_weight(model) != 1:
        return None
    given = comparison.sample.base_margin
    start = forest.intercept if given is None else given
    predicted = class_shares(model, start + stretch * (comparison.margin_of(values) - start))
    trained = class_shares(model, forest.intercept[None])
    if predicted is None or trained is None:
        return None
    # Expectation-maximisation finds the classes' shares among these rows.
    ratio = np.ones_like(trained)
    for _ in range(20):
        shares = predicted * ratio
        shares /= shares.sum(axis=1, keepdims=True)
        ratio = np.maximum(shares.mean(axis=0) / np.maximum(trained, 1e-6), 0.01)
    return (shares / ratio).sum(axis=1)
