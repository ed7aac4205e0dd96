"""The part of Universal Binary JSON that XGBoost writes: sized arrays, and unsized objects."""

import struct
from typing import Any

import numpy as np

_INTEGERS = {b"i": ">b", b"U": ">B", b"I": ">h", b"l": ">i", b"L": ">q"}
_NUMBERS = {**_INTEGERS, b"d": ">f", b"D": ">d"}
_CONSTANTS = {b"T": True, b"F": False, b"Z": None}


def is_ubjson(data: bytes) -> bool:
    """An object opens with the type of its first key's length, where JSON has a quote."""
    return data[:1] == b"{" and data[1:2] in _INTEGERS


def read_ubjson(data: bytes) -> Any:
    """Typed arrays become NumPy arrays. Raises ValueError on anything malformed."""
    return _Reader(data).value()


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, size: int) -> bytes:
        start, self.at = self.at, self.at + size
        if not start <= self.at <= len(self.data):
            raise ValueError("it ends too early")
        return self.data[start : self.at]

    def skip(self, marker: bytes) -> bool:
        found = self.data.startswith(marker, self.at)
        self.at += found
        return found

    def layout(self, marker: bytes, allowed: dict[bytes, str]) -> str:
        if marker not in allowed:
            raise ValueError(f"byte {self.at} is not valid UBJSON")
        return allowed[marker]

    def number(self, marker: bytes, allowed: dict[bytes, str]) -> Any:
        layout = self.layout(marker, allowed)
        return struct.unpack(layout, self.take(struct.calcsize(layout)))[0]

    def length(self) -> int:
        return self.number(self.take(1), _INTEGERS)

    def text(self) -> str:
        return self.take(self.length()).decode()

    def array(self) -> Any:
        if self.skip(b"$"):
            dtype = np.dtype(self.layout(self.take(1), _NUMBERS))
            self.skip(b"#")
            return np.frombuffer(self.take(self.length() * dtype.itemsize), dtype)
        self.skip(b"#")
        return [self.value() for _ in range(self.length())]

    def value(self) -> Any:
        marker = self.take(1)
        if marker == b"[":
            return self.array()
        if marker == b"S":
            return self.text()
        if marker == b"{":
            members = {}
            while not self.skip(b"}"):
                key = self.text()
                members[key] = self.value()
            return members
        if marker in _CONSTANTS:
            return _CONSTANTS[marker]
        return self.number(marker, _NUMBERS)
