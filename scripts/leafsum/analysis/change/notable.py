"""The features whose values shifted enough for a headline, whatever the predictions did."""

from dataclasses import dataclass

import numpy as np

from leafsum.analysis.change.facts import Change
from leafsum.analysis.change.stability import LARGE, chance_psi, psi
from leafsum.analysis.privacy import CROWD

NAMED = 3  # a headline counts the rest
_BLANKS = 0.05  # of the rows


@dataclass(frozen=True)
class Notable:
    name: str
    psi: float
    blanks: tuple[float, float] | None  # their shares, if they are the greater part of the shift


def notable_shifts(change: Change) -> list[Notable]:
    """The largest first. What chance could do with so few rows is left out."""
    found = []
    rows = np.array(change.rows)
    for at, shift in change.shifts.items() if rows.min() >= CROWD else ():
        blank = shift.counts[:, -1]
        before, now = (blank / rows).tolist()
        of_blanks = psi(np.column_stack([blank, rows - blank]))
        # Many features are tested, so this asks for twice the usual mark of chance.
        emptied = abs(now - before) >= max(_BLANKS, CROWD / rows.min())
        emptied &= of_blanks > 2 * chance_psi(2, change.rows)
        bins = int(shift.counts.any(axis=0).sum())
        large = shift.psi > max(LARGE, 2 * chance_psi(bins, change.rows))
        if large or emptied:
            by_blanks = emptied and (not large or of_blanks > shift.psi / 2)
            blanks = (before, now) if by_blanks else None
            found.append(Notable(change.features[at], shift.psi, blanks))
    return sorted(found, key=lambda each: -each.psi)
