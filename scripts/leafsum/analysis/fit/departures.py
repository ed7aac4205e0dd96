"""Name the features whose values are spread otherwise than in training."""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.fit.facts import Departure
from leafsum.analysis.fit.misfit import Comparison, Score
from leafsum.analysis.fit.targets import class_shares
from leafsum.model.forest import Floats
from leafsum.model.hessians import hessians_are_known, positive_weight

_EVIDENCE = 10.0
# Sample weights are not saved, and move the covers a little. Unknown hessians move them more.
_SIZE, _SIZE_IF_UNKNOWN = 0.03, 0.15


def find_departures(comparison: Comparison) -> tuple[Departure, ...]:
    score = comparison.as_it_stands
    least = _SIZE if hessians_are_known(comparison.model) else _SIZE_IF_UNKNOWN
    departs = _departing(score, least)
    if departs.any() and (weights := _class_weights(comparison)) is not None:
        departs &= _departing(comparison.score(comparison.values, weights), least)
    features = np.flatnonzero(departs)
    return tuple(
        Departure(at, comparison.forest.features[at].name, float(score.misfit[at]))
        for at in features[np.argsort(-score.misfit[features], kind="stable")].tolist()
    )


def _departing(score: Score, least: float) -> NDArray[np.bool_]:
    return (score.evidence > _EVIDENCE) & (score.size > least)


def _class_weights(comparison: Comparison) -> Floats | None:
    """Each row's expected weight, had training weighted the classes up to the intercept's shares.

    Class weights are not saved either, and would make every held-out table depart.
    """
    model, forest = comparison.model, comparison.forest
    if not forest.task.classes(forest.outputs) or positive_weight(model) != 1:
        return None
    predicted = class_shares(model, comparison.margin)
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
