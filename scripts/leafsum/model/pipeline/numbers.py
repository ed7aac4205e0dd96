"""Rewrite the splits on a numeric column as thresholds in its own units, or else as ranges."""

from itertools import pairwise

import numpy as np

from leafsum.model.forest import Feature, Floats
from leafsum.model.pipeline.columns import Column
from leafsum.model.pipeline.pieces import Pieces, from_ranks, to_ranks
from leafsum.model.pipeline.splits import Flags, Rewritten, Splits, as_sets

_LISTED_VALUES = 400


def rewrite_numbers(
    column: Column, splits: Splits, pieces: Pieces, missing_left: Flags, real: Floats
) -> Rewritten | None:
    """`real` holds the splits' columns for the user's rows. None if some row contradicts us."""
    values = _placed(column.values, splits, pieces, real)
    if values is None:
        return None
    edges, left = pieces.edges, splits.go_left(pieces.encoded)
    if (left == missing_left[:, None]).all(axis=1).any():
        return None  # no value that we tried takes the other branch
    found = _as_thresholds(column.name, edges, left, missing_left, values)
    if not found and not (values < 0).any():
        # A square turns at 0, which need not cost a column of ages its thresholds.
        skipped = int((edges <= 0).sum())
        if (left[:, skipped:] != missing_left[:, None]).any(axis=1).all():
            kept = edges[skipped:], left[:, skipped:]
            found = _as_thresholds(column.name, *kept, missing_left, values)
    return found or _as_ranges(column.name, edges, left, missing_left, values)


def rewrite_by_value(
    column: Column, splits: Splits, missing_left: Flags, real: Floats
) -> Rewritten | None:
    """For a step such as the sine of the hour: the rows' few values become categories."""
    present = np.flatnonzero(~np.isnan(column.values))
    values, first, codes = np.unique(column.values[present], return_index=True, return_inverse=True)
    table = real[present[first]]
    if not 0 < len(values) <= _LISTED_VALUES or not splits.agree(real[present], table[codes]):
        return None
    coded = column.values.copy()
    coded[present] = codes
    names = tuple(map(_written, values))
    return as_sets(column.name, names, splits.go_left(table), missing_left, coded)


def _placed(values: Floats, splits: Splits, pieces: Pieces, real: Floats) -> Floats | None:
    """The values, each in the piece where its row really is.

    The steps compute in float64, so they can part two values that round to one float32. Such a
    value is rounded the other way instead.
    """
    expected, states = splits.states(pieces.encoded), splits.states(real)
    placed, wrong = values.copy(), np.flatnonzero(~np.isnan(values))
    for step in (0, 1, -1):
        placed[wrong] = from_ranks(to_ranks(values[wrong]) + step)
        piece = pieces.edges.searchsorted(placed[wrong], "right")
        wrong = wrong[(expected[piece] != states[wrong]).any(axis=1)]
    return None if len(wrong) else placed


def _as_thresholds(
    name: str, edges: Floats, left: Flags, missing_left: Flags, values: Floats
) -> Rewritten | None:
    """None unless each split has one threshold, if need be with one value routed apart."""
    single = np.flatnonzero(np.diff(to_ranks(edges)) == 1) + 1
    starts = np.r_[np.float32(-np.inf), edges]
    if len(edges) and to_ranks(edges[:1]) == 1:
        single, starts[0] = np.r_[0, single], 0  # the negative numbers have been left out
    for apart in [None, *single.tolist()]:
        kept = np.arange(left.shape[1]) != apart
        changes = np.diff(left[:, kept], axis=1)
        if changes.sum(axis=1).max() > 1:
            continue
        # A split that asks only whether the value is missing has every number on its left.
        begins = starts[kept][1:]
        if apart:  # at the edge of the value apart, `age < 17` reads better than `age < 17.000002`
            begins[apart - 1] = starts[apart]
        threshold = np.r_[begins, np.float32(np.inf)][np.c_[changes, [True] * len(left)].argmax(1)]
        feature, apart_left = Feature(name), None
        if apart is not None:
            held = bool((values == starts[apart]).any())
            feature = Feature(name, apart=float(starts[apart]), apart_held=held)
            apart_left = left[:, apart]
        return Rewritten(feature, values, ~left[:, kept][:, 0], missing_left, threshold, apart_left)
    return None


def _as_ranges(
    name: str, edges: Floats, left: Flags, missing_left: Flags, values: Floats
) -> Rewritten:
    """A one-hot bin is a range with two ends, so the ranges become the feature's categories."""
    changes = np.diff(left, axis=1).any(axis=0)
    edges, left = edges[changes], left[:, np.r_[True, changes]]
    codes = np.where(np.isnan(values), np.nan, edges.searchsorted(values, "right"))
    ends = [_end(edge) for edge in edges]
    names = tuple(
        low if low == high else f"{'[('[after]}{low}, {high}{')]'[through]}"
        for (low, after), (high, through) in pairwise([("-inf", True), *ends, ("inf", False)])
    )
    return as_sets(name, names, left, missing_left, codes.astype(np.float32))


def _written(number: np.float32) -> str:
    return str(number).removesuffix(".0")


def _end(edge: np.float32) -> tuple[str, bool]:
    """The number to write, and whether the piece begins only after it: 17, not 17.000002."""
    before = np.nextafter(edge, np.float32(-np.inf)) + np.float32(0)
    at, below = _written(edge), _written(before)
    return (below, True) if len(below) < len(at) else (at, False)
