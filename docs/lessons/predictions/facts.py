import numpy as np

from leafsum.export.study import study

from lesson import X_test, classifier, margin, probability, values, y_test

walkthrough = study("walkthrough", "walkthrough.json", X_test, y_test)
explained = walkthrough.explained

margins = np.arange(-40, 41) / 10
curve = 1 / (1 + np.exp(-margins))
odds = np.exp(margin[1])
assert len(values) == 2 and list(probability[:2]) == list(values)
assert ((probability >= 0.5) == y_test).all() and (
    (margin >= 0) == y_test
).all()
assert (classifier.predict_proba(X_test)[:, 1] == probability).all()

distinct_flowers = len(np.unique(X_test, axis=0))
assert distinct_flowers == len(X_test)
margin_for_99 = np.log(0.99 / 0.01)
found_at_90 = int((probability >= 0.9).sum())
assert found_at_90 == 0
