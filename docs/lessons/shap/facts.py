from itertools import permutations

import numpy as np

from leafsum.export.study import study

from lesson import (
    X,
    alone,
    approx,
    beside,
    booster,
    contributions,
    deep,
    features,
    gentoo,
    interactions,
    intercept,
    jumps,
    leaves,
    shapley,
    value,
    y,
)

one_tree = study("penguin-tree", booster, X, y)
explained = one_tree.explained
forest = explained.forest
margin = explained.margin[:, 0]
row, twin = 1, 282
flipper, length, bill_depth = features
assert forest.depth.max() == 3 and np.isclose(forest.intercept[0], intercept)
assert np.isclose(margin[row], y[leaves == leaves[row]].mean())

nobody, everybody = value[frozenset()], value[frozenset(features)]
assert np.isclose(nobody, contributions[row, -1])
assert np.isclose(everybody, margin[row])
assert np.allclose(shapley, contributions[row, :-1], rtol=0, atol=1e-6)
orders = list(permutations(range(3)))
jump_table = np.array([[jump[name] for name in features] for jump in jumps])
assert np.allclose(jump_table.sum(axis=1), everybody - nobody)

# Knowing the flipper alone, the walk forks once, at node 1.
assert forest.feature[1] == 2 and list(forest.feature[[0, 3, 4]]) == [0, 0, 0]
fork_covers, fork_leaves = forest.cover[[3, 4]], forest.value[[7, 9]]
fork = np.average(fork_leaves, weights=fork_covers)
assert np.isclose(intercept + fork, value[frozenset([flipper])])
depth_first = value[frozenset([bill_depth])] - nobody
depth_second = value[frozenset([flipper, bill_depth])] - intercept - fork
assert depth_second < depth_first < 0

assert leaves[row] == leaves[twin] == 7 and margin[row] == margin[twin]
assert list(np.flatnonzero((forest.feature == 1) & (forest.left >= 0))) == [6]
length_cut = forest.threshold[6]
assert X.loc[row, length] < length_cut <= X.loc[twin, length]
assert contributions[row, 1] < 0 < contributions[twin, 1]
assert jump_table[0, 1] == 0 != jump_table[2, 1]

assert np.array_equal(approx[row], approx[twin]) and approx[row, 1] == 0
assert np.allclose(approx.sum(axis=1), margin)
assert np.allclose(approx[:, -1], contributions[:, -1])
path = [0, 1, 3, 7]
node_rows = [
    np.isin(leaves, below) for below in (leaves, [7, 8, 9, 10], [7, 8], 7)
]
path_means = [y[inside].mean() for inside in node_rows]
path_steps = np.diff(path_means)
assert np.allclose(
    approx[row, [0, 2]], [path_steps[0] + path_steps[2], path_steps[1]]
)
tops = [
    np.abs(found[:, :-1]).argmax(axis=1) for found in (contributions, approx)
]
other_top = (tops[0] != tops[1]).sum()
assert other_top > 0

pairs = interactions[row, :-1, :-1]
assert np.allclose(pairs, pairs.T, atol=1e-6)
assert np.allclose(interactions.sum(axis=2), contributions, atol=1e-5)
assert np.isclose(interactions[row, -1, -1], nobody)
assert abs(pairs[1, 2]) < 1e-6
assert np.isclose(2 * pairs[0, 2], depth_second - depth_first, atol=1e-6)

assert alone[deep].mean() < 0 < beside[deep].mean() and not gentoo[deep].any()
assert y[gentoo].mean() > y[~gentoo].mean()
assert X[bill_depth][gentoo].mean() < X[bill_depth][~gentoo].mean()
for group in (gentoo, ~gentoo):
    assert X[bill_depth][group].corr(y[group]) > 0
depths, firsts = np.unique(X[bill_depth], return_index=True)
beside_points = np.unique(np.c_[X[bill_depth], beside.round(3)], axis=0).T
alone_points = depths, alone[firsts].round(3)

lone_length = value[frozenset([length])] - nobody
assert np.isclose(shapley[1], lone_length / 2)
assert all(
    np.isclose(jump, lone_length * (order.index(1) < order.index(0)))
    for order, jump in zip(orders, jump_table[:, 1], strict=True)
)
twenty = 2**20
(decider,) = (
    other
    for other in (0, 2)
    if all(
        np.isclose(jump, 0) == (order.index(other) < order.index(1))
        for order, jump in zip(orders, jump_table[:, 1], strict=True)
    )
)
