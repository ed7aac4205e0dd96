"""Name the features whose values are spread otherwise than in training."""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.fit.facts import Departure
from leafsum.analysis.fit.misfit import Comparison, Score
from leafsum.model.forest import Floats, Forest
from leafsum.model.hessians import (
    class_shares,
    hessians_are_known,
    needs_final_margin,
    positive_weight,
)

_EVIDENCE = 10.0  # in units of noise
_HINT = 2.0  # enough where the thresholds tell the same
# Sample weights are not saved, and move the covers a little.
_SIZE = 0.03
_MISFIT = 0.003  # below this, a feature decides too few rows' paths to be worth naming


def find_departures(comparison: Comparison) -> tuple[Departure, ...]:
    score = comparison.as_it_stands
    departs = departing(comparison, comparison.values, score)
    if departs.any() and comparison.forest.task.kind in ("ranking", "hazard"):
        # These hessians follow a row's place among the others, by a slope that is not saved.
        margin = comparison.margin[:, 0]
        place = np.clip((margin - margin.mean()) / max(float(margin.std()), 1e-12), -3, 3)
        for slope in (-0.5, 0.5):
            tilted = comparison.score(comparison.values, np.exp(slope * place))
            departs &= departing(comparison, comparison.values, tilted)
    if comparison.sample.encoded is None:
        for at in np.flatnonzero(~departs & (score.evidence > _HINT)).tolist():
            departs[at] = _skips_thresholds(comparison.forest, at, comparison.values[:, at])
    features = np.flatnonzero(departs)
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
    shortfall = _shortfall(comparison.forest)
    # Where predictions stand in for the targets, those of a model stopped early are too timid.
    if departs.any() and needs_final_margin(comparison.model):
        departs &= beyond(comparison.score(values, stretch=shortfall))
    for stretch in (1, shortfall):
        if departs.any() and (weights := _class_weights(comparison, values, stretch)) is not None:
            departs &= beyond(comparison.score(values, weights))
    return departs


def _skips_thresholds(forest: Forest, feature: int, column: Floats) -> bool:
    """Whether a mostly-zero column leaps from zero over most of its feature's thresholds.

    In a larger unit it moves too few rows for the covers to be sure. But training had values
    between those thresholds, whatever its weights were.
    """
    sizes = np.abs(column[np.abs(column) > 0])
    if len(sizes) < 20 or len(sizes) > (column == 0).sum() or forest.features[feature].categorical:
        return False
    skipped = np.abs(forest.thresholds(feature)) < np.quantile(sizes, 0.1)
    return bool(skipped.sum() >= 5 and skipped.mean() > 0.75)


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
    predicted = class_shares(model, comparison.final_margin(values, stretch))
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
