"""The part of Universal Binary JSON that XGBoost writes: sized arrays, and unsized objects."""

import struct
from functools import lru_cache
from typing import Any

import numpy as np

_NUMBERS = {
    ord(marker): struct.Struct(f">{code}")
    for marker, code in zip("iUIlLdD", "bBhiqfd", strict=True)
}
_INTEGERS = {marker: _NUMBERS[marker] for marker in b"iUIlL"}
_DTYPES = {marker: np.dtype(layout.format) for marker, layout in _NUMBERS.items()}
_MARKERS = {dtype: marker for marker, dtype in _DTYPES.items()}
_CONSTANTS = {ord("T"): True, ord("F"): False, ord("Z"): None}
_OBJECT, _OBJECT_END, _ARRAY, _TYPED, _COUNTED, _STRING = b"{}[$#S"
_LONG = _NUMBERS[ord("L")]


def is_ubjson(data: bytes) -> bool:
    """An object opens with the type of its first key's length, where JSON has a quote."""
    return len(data) > 1 and data[0] == _OBJECT and data[1] in _INTEGERS


def read_ubjson(data: bytes) -> Any:
    """Typed arrays become NumPy arrays. Raises ValueError on anything malformed."""
    try:
        return _value(data, 0)[0]
    except (IndexError, struct.error) as error:
        raise ValueError("it ends too early") from error
    except KeyError as error:
        raise ValueError("it is not valid UBJSON") from error


def _length(data: bytes, at: int) -> tuple[int, int]:
    """Like `_value`, it returns what it read and the position after that."""
    layout = _INTEGERS[data[at]]
    (length,) = layout.unpack_from(data, at + 1)
    if not 0 <= length <= len(data):
        raise IndexError(length)
    return length, at + 1 + layout.size


def _value(data: bytes, at: int) -> tuple[Any, int]:
    marker = data[at]
    at += 1
    if marker == _ARRAY and data[at] == _TYPED:
        dtype = _DTYPES[data[at + 1]]
        length, at = _length(data, at + 3)
        return np.frombuffer(data, dtype, length, at), at + length * dtype.itemsize
    if marker == _ARRAY:
        length, at = _length(data, at + (data[at] == _COUNTED))
        items = []
        for _ in range(length):
            item, at = _value(data, at)
            items.append(item)
        return items, at
    if marker == _STRING:
        length, at = _length(data, at)
        return data[at : at + length].decode(), at + length
    if marker == _OBJECT:
        members = {}
        while data[at] != _OBJECT_END:
            length, at = _length(data, at)
            key = data[at : at + length].decode()
            members[key], at = _value(data, at + length)
        return members, at + 1
    if marker in _CONSTANTS:
        return _CONSTANTS[marker], at
    layout = _NUMBERS[marker]
    return layout.unpack_from(data, at)[0], at + layout.size


def write_ubjson(value: Any) -> bytearray:
    """Of dictionaries, lists, text, numbers and NumPy arrays, which become typed arrays."""
    out = bytearray()
    _write(value, out)
    return out


def _write(value: Any, out: bytearray) -> None:
    if isinstance(value, np.ndarray):
        opening, dtype = _typed(value.dtype)
        out += opening + _LONG.pack(len(value)) + value.astype(dtype).tobytes()
    elif isinstance(value, str):
        out += b"S" + _text(value)
    elif isinstance(value, dict):
        out += b"{"
        for key, item in value.items():
            out += _text(key)
            _write(item, out)
        out += b"}"
    elif isinstance(value, int):
        out += b"L" + _LONG.pack(value)
    elif isinstance(value, float):
        out += b"d" + struct.pack(">f", value)
    else:
        out += b"[#L" + _LONG.pack(len(value))
        for item in value:
            _write(item, out)


@lru_cache
def _typed(dtype: np.dtype) -> tuple[bytes, np.dtype]:
    stored = dtype.newbyteorder(">")
    return b"[$%c#L" % _MARKERS[stored], stored


@lru_cache  # every tree has the same keys
def _text(text: str) -> bytes:
    encoded = text.encode()
    return b"L" + _LONG.pack(len(encoded)) + encoded
