"""A Shapley value built by hand: what a tree expects given each coalition, and each pair's term."""

from collections.abc import Sequence

import numpy as np

from leafsum.analysis.coalitions import Coalition, coalitions, node_values
from leafsum.analysis.results import Explained
from leafsum.errors import InputError
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.figures.phrases import Phrases
from leafsum.text.locale import Locale


def draw(
    locale: Locale, explained: Explained, row: int, labels: Sequence[str] | None = None
) -> Drawing:
    forest = explained.forest
    numeric = not any(feature.categorical for feature in forest.features)
    if (
        forest.trees != 1
        or len(forest.features) > 4
        or not 1 <= forest.depth.max() <= 4
        or not numeric
    ):
        raise InputError(
            "The coalitions figure has room for one tree of depth 1 to 4, on at most 4 numeric "
            "features. Train a smaller model."
        )
    phrases, game = Phrases(locale, forest, labels), coalitions(explained, row)
    contributions = explained.contributions[row, 0, :-1]
    games = [
        {
            "pairs": [
                vars(pair)
                | {"without": _key(pair.without), "joined": _key(pair.joined), "term": pair.term}
                for pair in game.pairs(feature)
            ],
            "shapley": game.shapley(feature),
            "contribution": contribution,
        }
        for feature, contribution in enumerate(contributions.tolist())
    ]
    arrays = ("left", "right", "depth", "feature", "threshold")
    return live_figure(
        locale,
        "coalitions",
        names=phrases.names,
        decimals=phrases.decimals + 1,
        values=explained.batch.values[row],
        tree={name: getattr(forest, name) for name in arrays}
        | {"value": node_values(forest).tolist()},
        start=game.start,
        margins={_key(known): margin for known, margin in game.margins.items()},
        shares={_key(known): shares for known, shares in game.shares.items()},
        games=games,
        feature=np.abs(contributions).argmax(),
    )


def _key(known: Coalition) -> str:
    """As the address spells it."""
    return "".join(map(str, known))
