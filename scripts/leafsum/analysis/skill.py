"""Whether a model beats chance and a constant answer, on the target that it was given."""

import numpy as np

from leafsum.analysis.decisions.facts import UNKNOWN, Counts
from leafsum.analysis.results import Summary

_FEWEST = 30  # rows with a target; on fewer, a good model often loses


def class_sizes(summary: Summary) -> Counts:
    """Of the classes that some row has. Empty unless each row is of one class."""
    decisions, sizes = summary.decisions, np.zeros(0, np.int64)
    if decisions.confusion is not None:
        sizes = decisions.confusion.sum(axis=1)
    elif summary.forest.outputs == len(decisions.cutoffs) == 1:
        sizes = decisions.cutoffs[0].above[:UNKNOWN, 0]
    return sizes[sizes > 0]


def lacks_skill(summary: Summary) -> bool:
    if not summary.metrics or summary.metrics.rows < _FEWEST:
        return False
    values = summary.metrics.values
    # An expectile is not meant to lie near the mean.
    if values.get("auc", 1) <= 0.5 or (values.get("r2", 1) <= 0 and "expectile_loss" not in values):
        return True
    if "accuracy" not in values or len(sizes := class_sizes(summary)) < 2:
        return False
    # With a rare class, a good model is seldom more accurate than a constant. Its loss is lower.
    shares = sizes / sizes.sum()
    lower_loss = values.get("log_loss", np.inf) < -(shares @ np.log(shares))
    return not (lower_loss or values["accuracy"] > shares.max())
