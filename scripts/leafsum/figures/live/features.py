"""The data of the charts of features: figures/importance.js, beeswarm.js and dependence.js."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from leafsum.analysis.explanation import Explanation
from leafsum.analysis.results import Summary
from leafsum.analysis.selection import Sample
from leafsum.analysis.thresholds import Thresholds

_POINTS = 2**17  # contributions that a page loads
_FEWEST_ROWS, _FEWEST_FEATURES = 200, 12
_BINS = 16  # about so many points stand for a feature without row-level data


def importance(summary: Summary, ranked: Sequence[Thresholds]) -> dict[str, Any]:
    used = [each.feature for each in ranked]
    return {
        "names": [summary.forest.features[feature].name for feature in used],
        "contributions": summary.mean_contributions.mean(axis=0)[used],
        "importances": {name: each[used] for name, each in summary.importances.items()},
    }


def points(explanation: Explanation, ranked: Sequence[Thresholds]) -> dict[str, Any]:
    """For as many of the `ranked` features as fit: a dot for each sampled row, or else bins."""
    summary, outputs = explanation.summary, explanation.forest.outputs
    plotted = summary.plotted
    rows = max(_FEWEST_ROWS, _POINTS // (outputs * len(ranked))) if plotted else _BINS
    ranked = ranked[: max(_FEWEST_FEATURES, 2 * _POINTS // (outputs * rows))]
    features = [each.feature for each in ranked]
    if not plotted:
        by_feature = {trend.feature: trend for trend in summary.trends}
        trends = [by_feature[feature] for feature in features]
        return {
            "features": features,
            "offsets": np.cumsum([0, *(len(trend.rows) for trend in trends)]),
            "starts": np.concatenate([trend.starts for trend in trends]),
            "rows": np.concatenate([trend.rows for trend in trends]),
            "means": np.hstack([trend.means for trend in trends], dtype=np.float32),
        }
    chosen = Sample(len(plotted.margin), rows).among(0, len(plotted.margin))
    partners = explanation.pairs.partner[features].tolist()
    columns = sorted({*features, *partners} - {-1})
    return {
        "features": features,
        "partners": partners,
        "strongest": [each.strongest.tolist() for each in ranked],
        "numbers": plotted.batch.rows[chosen],
        "columns": columns,
        "values": plotted.batch.values[np.ix_(chosen, columns)].T,
        "contributions": plotted.contributions[chosen][:, :, features].transpose(1, 2, 0),
    }
