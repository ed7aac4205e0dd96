"""Turn one column's cells into numbers, category codes or text."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from leafsum.table.arrow import keep, matches, to_numbers
from leafsum.table.source import Column
from leafsum.table.spelling import (
    COMMA,
    POINT,
    Notation,
    fold,
    is_missing,
    is_number,
    listed,
    quoted,
)

Numbers = NDArray[Any]  # of any numeric type, so that a value is rounded to float32 only once
Converter = Callable[[Column], Numbers]


class CellError(Exception):
    """A cell that cannot be used. The caller knows its column and where its chunk starts."""

    def __init__(self, index: int, problem: str) -> None:
        super().__init__(problem)
        self.index = index


def reject(bad: NDArray[np.bool_], values: Numbers, problem: str) -> None:
    if bad.any():
        index = int(bad.argmax())
        raise CellError(index, f"{values[index]:g} {problem}")


def distinct(column: Column) -> tuple[list[str], NDArray[np.intp]]:
    """The column's different values as text, and each cell's index among them; -1 if empty."""
    if isinstance(column, np.ndarray):
        values, indices = np.unique(column, return_inverse=True)
        texts = [str(value).removesuffix(".0") for value in values.tolist()]
        return texts, np.where(np.isnan(column), -1, indices)
    encoded = column if pa.types.is_dictionary(column.type) else _text(column).dictionary_encode()
    indices = np.nan_to_num(to_numbers(encoded.indices), nan=-1).astype(np.intp)
    return [text or "" for text in _text(encoded.dictionary).to_pylist()], indices


def as_text(column: Column) -> NDArray[np.object_]:
    texts, indices = distinct(column)
    return np.array([*map(str.strip, texts), ""], dtype=object)[indices]


def is_blank(column: Column) -> NDArray[np.bool_]:
    """Which cells of a sheet's column hold nothing, not even a word for a missing value."""
    return np.isnan(column) if isinstance(column, np.ndarray) else ~matches(column, r"[^\s\p{Z}]")


def as_numbers(column: Column, notation: Notation, remedy: str = "") -> Numbers:
    """The cells' values, with NaN for a missing one. `remedy` is for a cell that is a word."""
    if isinstance(column, np.ndarray):
        return column
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return to_numbers(column)
    text = _text(column)
    if notation.decimal == ".":
        with suppress(pa.ArrowInvalid):
            return to_numbers(text.cast(pa.float64()))

    # Arrow still reads the plain cells. Python reads each of the other spellings once.
    text = pc.utf8_trim_whitespace(text)
    fraction = rf"([{notation.decimal}]\d+)?" if notation.decimal else ""
    plain = matches(text, rf"^-?\d+{fraction}([eE][+-]?\d+)?$")
    values = np.empty(len(text))
    pointed = pc.replace_substring(keep(text, plain), ",", ".")
    values[plain] = to_numbers(pointed.cast(pa.float64()))
    try:
        values[~plain] = _look_up(
            keep(text, ~plain), notation.read, lambda cell: _not_a_number(cell, notation, remedy)
        )
    except CellError as error:
        error.index = int(np.flatnonzero(~plain)[error.index])
        raise
    return values


def by_name(
    names: Sequence[str], kind: str, notation: Notation, missing: float = math.nan
) -> Converter:
    """A converter from names to their positions. `kind` is what the names are, for messages."""
    exact = {name: code for code, name in enumerate(names)}
    keys = [_key(name) for name in names]
    counts = Counter(keys)
    loose = {key: code for code, key in enumerate(keys) if counts[key] == 1}

    def code(cell: str) -> float | None:
        for name in (cell, cell.strip()):
            if name in exact:
                return exact[name]
        key = _key(cell)
        if is_missing(cell):
            # "NA" beside a category "Na" could be either.
            return None if key and key in counts else math.nan
        if key not in counts and (number := notation.read(cell)) is not None:
            key = key if isinstance(key, Decimal) else Decimal(repr(number))
            if number == missing and key not in counts:
                return math.nan
        return loose.get(key)

    def unknown(cell: str) -> str:
        return (
            f"{quoted(cell)} is not one of the model's {kind}, which are {listed(names)}. "
            "Correct the cell, or empty it to mark the value as missing."
        )

    return lambda column: _look_up(column, code, unknown)


def _key(name: str) -> str | Decimal:
    """Equal for two spellings of one name, such as Rome and ROME, or 1 and 1.0."""
    with suppress(InvalidOperation):
        if "_" not in name and (number := Decimal(name)).is_finite():
            return number
    return fold(name)


def _look_up(
    column: Column, read: Callable[[str], float | None], problem: Callable[[str], str]
) -> Numbers:
    texts, indices = distinct(column)
    found = [*map(read, texts), math.nan]
    bad = np.array([value is None for value in found])[indices]
    if bad.any():
        index = int(bad.argmax())
        raise CellError(index, problem(texts[indices[index]]))
    return np.array(found, dtype=np.float64)[indices]


def _not_a_number(cell: str, notation: Notation, remedy: str) -> str:
    if not is_number(cell):
        remedy = remedy or (
            "Write a plain number, or empty the cell to mark the value as missing. "
            "If the row is a note or a total, delete it."
        )
        return f"{quoted(cell)} is not a number. {remedy}"
    if POINT.read(cell) is not None and COMMA.read(cell) is not None:
        return (
            f"{quoted(cell)} is ambiguous: its mark may start the decimals or group thousands. "
            "Use decimal points and no thousands separators; in a CSV file, commas between cells."
        )
    mark = "comma" if notation.decimal == "," else "point"
    return (
        f"{quoted(cell)} is not written like this table's numbers. "
        f"Write it with a decimal {mark} and no thousands separators."
    )


def _text(column: pa.Array) -> pa.Array:
    if pa.types.is_string(column.type):
        return column
    try:
        return column.cast(pa.large_string())
    except pa.ArrowException:
        problem = "the column holds neither numbers nor text. Give each cell one plain value."
        raise CellError(0, problem) from None
