"""Exact counts at a bounded number of cut-offs."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.decisions.facts import UNKNOWN, Counts, Cutoffs, Doubles
from leafsum.analysis.decisions.rule import usual_cutoff
from leafsum.analysis.decisions.scores import Scores
from leafsum.analysis.edges import round_edges
from leafsum.analysis.privacy import CROWD, in_crowds
from leafsum.model.forest import Floats
from leafsum.model.link import apply_link
from leafsum.model.task import Link

_RANKS = 2000  # so many cuts part the rows evenly. A smaller table is cut between any two scores
_ROUND, _PRIVATE_ROUND = 1000, 100  # round cut-offs across the scores' range
_BINS = 50
_ENDS = np.array([-np.inf, np.inf], np.float32)


def cutoffs(scores: Scores, link: Link, chosen: float | None, private: bool) -> Cutoffs:
    """`chosen` is among them, unless it would give away a few rows."""
    groups = scores.ascending()
    sizes = [len(group) for group in groups[:UNKNOWN] if len(group)]
    if scores.soft or (private and any(size < CROWD for size in sizes)):
        groups = [groups[0][:0], groups[0][:0], _merged(groups)]
    elif private and len(groups[UNKNOWN]) < min(sizes, default=0):
        # Rarer than either class, the rows without a target would forbid many more cuts.
        groups = [*groups[:UNKNOWN], groups[0][:0]]
    every = _merged(groups)
    known = _merged(groups[:UNKNOWN]) if len(groups[UNKNOWN]) else every
    usual = usual_cutoff(link)
    wanted = np.array([usual] if chosen is None else [chosen, usual], np.float32)
    inner = min(CROWD, len(every) // 2) if private else 0
    least, most = np.nan_to_num(every[[inner, -1 - inner]]).tolist()
    least, most = min(least, most), max(least, most)

    if private:
        grid = round_edges(least, most, _PRIVATE_ROUND)
        over = _crowded(groups, np.r_[wanted, grid.astype(np.float32)])
        under, tied = np.r_[over[0], np.nextafter(over[1:-1], -np.inf), over[-1]], None
    else:
        grid = np.r_[round_edges(least, most, _ROUND), round_edges(0, 1, _ROUND), wanted, _ENDS]
        own = np.r_[_at_ranks(every, _RANKS), _at_ranks(known, 10), _widest(groups)]
        first = np.unique(every.searchsorted(np.r_[grid, own].astype(np.float32)))
        under = np.where(first > 0, every[first - 1], -np.inf)
        over = np.where(first < len(every), every[first % len(every)], np.inf)
        tied = every.searchsorted(over, "right") - first

    above = _above(groups, over)
    tenths = _tenths(above[:UNKNOWN].sum(axis=0))
    starts = len(known) - above[:UNKNOWN, tenths].sum(axis=0)
    chances = apply_link("sigmoid", known) if link == "identity" else known
    expected = [chances[start:end].mean(dtype=np.float64) for start, end in pairwise(starts)]
    edges, bars = _histogram(groups, least, most)
    bars = in_crowds(bars) if private else bars
    return Cutoffs(under, over, above, tied, tenths, np.array(expected), edges, bars)


def _merged(groups: list[Floats]) -> Floats:
    merged = np.concatenate(groups)
    merged.sort()
    return merged


def _above(groups: list[Floats], cuts: Floats) -> Counts:
    return np.array([len(group) - group.searchsorted(cuts) for group in groups])


def _at_ranks(ascending: Floats, parts: int) -> Floats:
    return ascending[np.arange(parts) * len(ascending) // parts] if len(ascending) else ascending


def _widest(groups: list[Floats]) -> Floats:
    """The cut-offs at which one class's share above leads the other's most, so that KS is exact."""
    negative, positive = groups[:UNKNOWN]
    if not len(negative) or not len(positive):
        return negative[:0]
    found = []
    for own, other in ((negative, positive), (positive, negative)):
        # Within a tie the first place leads most, and it is the only true one.
        lead = other.searchsorted(own) * len(own) - np.arange(len(own)) * len(other)
        found.append(own[lead.argmax()])
    return np.array(found)


def _crowded(groups: list[Floats], wanted: Floats) -> Floats:
    """As many as leave each class no rows, or a crowd, between any two. Earlier ones go first."""
    kept = _ENDS
    for cut in wanted:
        trial = np.union1d(kept, cut)
        between = -np.diff(_above(groups, trial))
        if between.any(axis=0).all() and ((between == 0) | (between >= CROWD)).all():
            kept = trial
    return kept


def _tenths(above: Counts) -> NDArray[np.intp]:
    """The cuts nearest to each tenth of the rows."""
    if not above[0]:
        return np.zeros(1, np.intp)
    wanted = above[0] - np.arange(11) * above[0] // 10
    # Of equal counts this takes the first, so each tenth holds some rows.
    return np.unique(np.abs(above - wanted[:, None]).argmin(axis=1))


def _histogram(groups: list[Floats], least: float, most: float) -> tuple[Doubles, Counts]:
    """The outer bins also hold what lies beyond them."""
    edges = round_edges(least, most, _BINS)
    cuts = np.concatenate([_ENDS[:1], edges[1:-1], _ENDS[1:]], dtype=np.float32)
    return edges, -np.diff(_above(groups, cuts))
