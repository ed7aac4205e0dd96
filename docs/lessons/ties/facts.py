import numpy as np
import xgboost as xgb

from leafsum.analysis.ties.groups import find_ties
from leafsum.export.study import study

from lesson import (
    X_test,
    booster,
    cell_scores,
    changed,
    changed_scores,
    flowers,
    lengths,
    widths,
    y_test,
)

walkthrough = study("walkthrough", "walkthrough.json", X_test, y_test)
explained = walkthrough.explained
forest = explained.forest
margin, probability = explained.margin[:, 0], explained.prediction[:, 0]
shares = explained.contributions[:, 0]

small, large = find_ties(explained)
assert (
    small.size + large.size == len(X_test)
    and small.cause == large.cause == "same_leaves"
)
assert (
    [rule.feature for rule in small.rule]
    == [rule.feature for rule in large.rule]
    == [2, 3]
)
assert np.allclose([rule.high for rule in small.rule], [lengths[0], widths[0]])
assert np.allclose([rule.low for rule in large.rule], [lengths[-1], widths[-1]])
assert len(np.unique(cell_scores)) == len(flowers)

assert (changed[0] == X_test[0]).all()
assert (
    changed_scores[0]
    == changed_scores[1]
    < changed_scores[2]
    < changed_scores[3]
)
crossed = ((forest.feature == 2) & (forest.threshold < 2.4)).sum()

giant = booster.predict(xgb.DMatrix(np.array([[5, 3, 100, 100]])))[0]
assert giant == probability[1] == cell_scores.max()
cells_with_sepal = 2 * len(flowers)
