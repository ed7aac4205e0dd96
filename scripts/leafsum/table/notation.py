"""Tell whether a text file writes its numbers with decimal points or decimal commas."""

from collections.abc import Iterable, Sequence

import pyarrow as pa

from leafsum.table.arrow import matches, may_hold
from leafsum.table.spelling import COMMA, POINT, Notation


def find_notation(chunks: Iterable[Sequence[pa.Array]], delimiter: str) -> Notation:
    """The first chunk with cells that can be read only one way decides."""
    # Semicolons suggest a country where 1.234 may be a thousand and more.
    usual, other = (COMMA, POINT) if delimiter == ";" else (POINT, COMMA)
    for columns in chunks:
        marked = [column for column in columns if may_hold(column, b".,")]
        if not marked:
            continue
        cells = pa.concat_arrays(marked)  # each match compiles its pattern anew
        proof, disproof = _count(cells, _only_in(usual)), _count(cells, _only_in(other))
        # One mistyped "1,5" must not turn a file's many 1.234 into thousands.
        either = _count(cells, rf"[1-9]\d{{0,2}}[{usual.decimal}]\d{{3}}") if disproof else 0
        if disproof > proof + either:
            return other
        if proof:
            return usual
        if disproof > 1:  # no slip of the finger, so 1.234 may be either
            return Notation(decimal="")
        if disproof:
            break
    return Notation(decimal="") if delimiter == ";" else Notation()


def _only_in(notation: Notation) -> str:
    mark, group = f"[{notation.decimal}]", f"[{notation.thousands}]"
    decimals = rf"\d*{mark}(\d{{1,2}}|\d{{4,}}|\d+[eE][+-]?\d+)|(0?|\d{{4,}}){mark}\d+"
    return rf"{decimals}|\d+({group}\d{{3}})+({mark}\d+|{group}\d{{3}})"


def _count(cells: pa.Array, number: str) -> int:
    return int(matches(cells, rf"^\s*[+-]?({number})\s*$").sum())
