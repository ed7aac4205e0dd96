"""A row's one-hot code of leaves, and the rows that share the most of it."""

import numpy as np

from leafsum.analysis.results import Explained
from leafsum.errors import InputError
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale

_MOST_TREES = 24  # a phone has no room for more


def draw(locale: Locale, explained: Explained) -> Drawing:
    forest = explained.forest
    if forest.trees > _MOST_TREES or len(explained.leaves) < 2:
        raise InputError(f"Give at least two rows, and a model of at most {_MOST_TREES} trees.")
    ids = [np.flatnonzero(left < 0) for left in np.split(forest.left, forest.offsets[1:-1])]
    places = [np.searchsorted(*pair) for pair in zip(ids, explained.leaves.T, strict=True)]
    return live_figure(
        locale,
        "leaf_code",
        ids=ids,
        places=np.column_stack(places),
        names=[feature.name for feature in forest.features],
        values=explained.batch.values,
        scores=explained.prediction[:, 0].round(3),
    )
