"""A very wide model, cut down to the features that its trees test."""

from dataclasses import replace

import numpy as np

from leafsum.model.model import Model
from leafsum.model.nodes import NONE
from leafsum.model.referee import Referee

WIDE = 1_000  # features. A sparse model may have tens of thousands, and use a few hundred


def narrowed(model: Model) -> Model:
    """The same trees, which take only the columns that they test. Any other model is unchanged."""
    forest, learner = model.forest, model.learner
    used = forest.tested
    if len(forest.features) <= WIDE or model.pipeline or len(used) in (0, len(forest.features)):
        return model
    place = np.zeros(len(forest.features), np.int32)
    place[list(used)] = np.arange(len(used))
    # A leaf's index means nothing, and nor does one in the rounds that are not in use.
    indices = learner.nodes.columns["split_indices"]
    indices = np.where(indices == NONE, NONE, place.take(indices, mode="clip"))
    renumbered = replace(
        learner,
        features=len(used),
        feature_names=[],
        feature_types=["c" if forest.features[at].categorical else "q" for at in used],
        nodes=replace(learner.nodes, columns=learner.nodes.columns | {"split_indices": indices}),
    )
    return replace(
        model,
        forest=replace(
            forest,
            features=tuple(forest.features[at] for at in used),
            feature=np.where(forest.feature >= 0, place[forest.feature], -1),
        ),
        referee=Referee(renumbered, forest.rounds),
        whole=model,
    )
