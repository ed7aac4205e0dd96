import numpy as np
import xgboost as xgb

from leafsum.export.study import study
from leafsum.text.numbers import exact, num

from lesson import X_test, X_train, booster, dot, dump, lines, y_test

walkthrough = study("walkthrough", "walkthrough.json", X_test, y_test)
explained = walkthrough.explained
forest = explained.forest

roots = forest.offsets[:-1]
assert forest.depth.max() == 1
tested, threshold = forest.feature[roots], forest.threshold[roots]
left, right = (
    forest.value[forest.left[roots]],
    forest.value[forest.right[roots]],
)
assert (
    (left < 0).all() and (right > 0).all() and forest.default_left[roots].all()
)
assert list(tested[:2]) == [3, 2] and set(tested) == {2, 3}
assert right[:10].mean() > right[-10:].mean()
assert list(explained.leaves[:2, 0]) == [1, 2]
assert all(
    line.split("leaf=")[1] in dot and line in dump[0] for line in lines[2:4]
)

# In the first round each row's hessian is 0.5 * (1 - 0.5).
covers = forest.cover[:3]
seen = covers / 0.25
assert seen[0] < len(X_train)

numbers = np.arange(forest.trees)
by_length, by_width = (tested == 2).sum(), (tested == 3).sum()
table_rows = [
    [
        tree,
        f"f{tested[tree]} < {exact(threshold[tree])}",
        num(left[tree], 7),
        num(right[tree], 7),
    ]
    for tree in numbers
]

edge_cases = np.array([[5, 3, 4, threshold[0]], [5, 3, 4, np.nan]])
at_threshold, when_missing = booster[:1].predict(
    xgb.DMatrix(edge_cases), output_margin=True
)
assert (at_threshold, when_missing) == (right[0], left[0])
