"""Cut a numeric column into the ranges within which no split can tell values apart."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context, Decimal

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Floats
from leafsum.model.pipeline.columns import Column
from leafsum.model.pipeline.probe import Prober
from leafsum.model.pipeline.splits import Splits

_STARTS = 400  # of a column's own values, from which the search starts
_CROSSINGS = 8  # of each threshold, on average
_WAYS = 16  # into how many parts each round cuts a gap


@dataclass(frozen=True, eq=False)
class Samples:
    points: Floats  # (points,) ascending
    encoded: Floats  # (points, outputs) what the steps make of each


@dataclass(frozen=True, eq=False)
class Pieces:
    edges: Floats  # (pieces - 1,) where each piece but the first begins
    encoded: Floats  # (pieces, outputs) of one value in each


def starts(column: Column) -> Floats:
    """Values from all over the column, and its commonest, since a step may single one out."""
    distinct, counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)
    if len(distinct) <= _STARTS:
        return distinct
    spread = np.linspace(0, len(distinct) - 1, _STARTS).astype(int)
    return distinct[np.union1d(spread, counts.argsort()[-10:])]


def find_pieces(
    prober: Prober, splits: Mapping[int, Splits], points: Mapping[int, Floats]
) -> dict[int, Pieces]:
    """Search between `points`, in all columns at once. A column that defeats it is left out."""

    def sample(wanted: Mapping[int, Floats]) -> dict[int, Floats]:
        probes = {at: prober.columns[at].numbers(some) for at, some in wanted.items() if len(some)}
        found = prober.answers(probes)
        return {at: splits[at].read(each, len(wanted[at])) for at, each in found.items()}

    known = {at: Samples(points[at], encoded) for at, encoded in sample(points).items()}
    done: dict[int, Samples] = {}
    while known:
        # A periodic step crosses each threshold without end.
        finite = [at for at, each in known.items() if _crossings(each, splits[at]) <= _CROSSINGS]
        inner = {at: _between(known[at], splits[at]) for at in finite}
        done |= {at: known[at] for at, some in inner.items() if not len(some)}
        known = {
            at: _merged(known[at], inner[at], encoded, splits[at])
            for at, encoded in sample(inner).items()
        }

    first = {at: np.flatnonzero(_changes(each, splits[at])) + 1 for at, each in done.items()}
    edges = {at: done[at].points[first[at]] for at in done}
    shorter = {at: _shorter(edges[at], prober.columns[at].values) for at in done}
    for at, encoded in sample({at: _with_mirror(edges[at], shorter[at]) for at in done}).items():
        above, below = encoded.reshape(2, *shorter[at].shape, -1)
        edge = done[at].encoded[first[at], None]
        # Flat on both sides: only the rounding of XGBoost's threshold put the edge where it is.
        flat = (_apart(above, edge) == 0) & (_apart(below, edge) <= 4)
        ends = np.r_[edges[at], np.inf][:, None]
        flat &= (ends[:-1] < shorter[at]) & (shorter[at] < ends[1:])
        best = shorter[at][np.arange(len(flat)), flat.argmax(axis=1)]
        edges[at] = np.where(flat.any(axis=1), best, edges[at])
    return {at: Pieces(edges[at], done[at].encoded[np.r_[0, first[at]]]) for at in done}


def _changes(samples: Samples, splits: Splits) -> NDArray[np.bool_]:
    return np.diff(splits.states(samples.encoded), axis=0).any(axis=1)


def _open_gaps(samples: Samples, splits: Splits) -> NDArray[np.bool_]:
    """An output that changes sign may hit 0 exactly, which a sparse matrix leaves out."""
    crosses = (np.diff(np.sign(np.nan_to_num(samples.encoded)), axis=0) != 0).any(axis=1)
    return _changes(samples, splits) | crosses


def _crossings(samples: Samples, splits: Splits) -> float:
    return _open_gaps(samples, splits).sum() / (splits.thresholds + len(splits.outputs))


def _between(samples: Samples, splits: Splits) -> Floats:
    ranks = to_ranks(samples.points)
    gaps = _open_gaps(samples, splits)
    low, width = ranks[:-1][gaps, None], np.diff(ranks)[gaps, None]
    return from_ranks(np.setdiff1d(low + width * np.arange(1, _WAYS) // _WAYS, ranks))


def _merged(samples: Samples, points: Floats, encoded: Floats, splits: Splits) -> Samples:
    points, encoded = np.r_[samples.points, points], np.r_[samples.encoded, encoded]
    order = points.argsort()
    gaps = _open_gaps(Samples(points[order], encoded[order]), splits)
    kept = order[np.r_[True, gaps] | np.r_[gaps, True]]
    return Samples(points[kept], encoded[kept])


def _shorter(edges: Floats, values: Floats) -> Floats:
    """(edges, 8) each edge raised to 0, then to 1 to 7 digits, but never past a row's value."""
    contexts = [Context(digits, ROUND_CEILING) for digits in range(1, 8)]
    rounded = [[0, *(each.plus(Decimal(str(edge))) for each in contexts)] for edge in edges]
    shorter = np.array(rounded, np.float32).reshape(-1, 8)
    rows = np.r_[np.unique(values[~np.isnan(values)]), np.inf]
    usable = (edges[:, None] <= shorter) & (shorter <= rows[rows.searchsorted(edges), None])
    return np.where(usable, shorter, edges[:, None])


def _with_mirror(edges: Floats, shorter: Floats) -> Floats:
    return np.r_[shorter.ravel(), (2 * edges[:, None] - shorter).ravel()]


def _apart(first: Floats, second: Floats) -> NDArray[np.int64]:
    """By how many float32 values the outputs differ, at most."""
    return np.abs(to_ranks(first) - to_ranks(second)).max(axis=-1)


def to_ranks(numbers: Floats) -> NDArray[np.int64]:
    """Each float32's place among all of them, counted from 0.0."""
    bits = np.ascontiguousarray(numbers).view(np.int32).astype(np.int64)
    return np.where(bits < 0, -(bits & 0x7FFFFFFF), bits)


def from_ranks(ranks: NDArray[np.int64]) -> Floats:
    return np.copysign(np.abs(ranks).astype(np.int32).view(np.float32), ranks).astype(np.float32)
