import numpy as np

from leafsum.export.study import study

from lesson import (
    X_test,
    booster,
    intercept,
    margin,
    probability,
    steps,
    test,
    y_test,
)

walkthrough = study("walkthrough", "walkthrough.json", X_test, y_test)
explained = walkthrough.explained
forest = explained.forest
predicted = explained.prediction[:, 0]

assert intercept == forest.intercept[0] == 0
assert np.allclose(steps, explained.leaf_values, rtol=0, atol=1e-8)
gap = np.abs(probability - predicted).max()
assert gap < 1e-6

added = np.arange(forest.trees + 1)
running = intercept + np.c_[[0, 0], steps[:2].cumsum(axis=1)]
rest = steps[:2, 3:].sum(axis=1)

# The article added its leaves as an early dump printed them, to six digits.
rounded_sum = sum(float(f"{step:.6g}") for step in steps[1])
assert f"{rounded_sum:.6f}" != f"{margin[1]:.6f}"

one_leaf = 1 / (1 + np.exp(-steps[1, 0]))
summed_sigmoids = (1 / (1 + np.exp(-steps[1]))).sum()
after_ten = booster.predict(test, iteration_range=(0, 10))[1]
assert np.isclose(after_ten, 1 / (1 + np.exp(-running[1, 10])))
rounds_to_75 = int(np.argmax(running[1] >= np.log(3)))
rounds_to_margin_75 = int(np.argmax(running[1] >= 0.75))
assert 0 < rounds_to_margin_75 < rounds_to_75 < forest.trees
assert margin[0] < 0 < margin[1]
