import numpy as np

from lesson import leaves, probability, y_test

assert ((probability >= 0.5) == y_test).all()
assert list(np.unique(probability, return_counts=True)[1]) == list(
    np.unique(leaves, axis=0, return_counts=True)[1]
)
