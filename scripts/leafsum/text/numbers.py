"""How numbers are written on a page. Each function is also a Jinja filter."""

from collections.abc import Callable

import numpy as np


class Numeral(str):
    """A formatted number. Pages note which they print, so that the languages can be compared."""


def _numeral(text: str) -> Numeral:
    return Numeral(text.replace("-", "−"))


def num(value: float, decimals: int = 0) -> Numeral:
    """1,234.50"""
    return _numeral(f"{float(value):z,.{decimals}f}")


def signed(value: float, decimals: int = 0) -> Numeral:
    """+0.25, for a step up or down. What rounds to zero has no sign."""
    text = num(value, decimals)
    return Numeral(f"+{text}") if round(float(value), decimals) > 0 else text


def percent(share: float, decimals: int = 0) -> Numeral:
    return Numeral(f"{num(100 * float(share), decimals)}%")


def exact(value: float) -> Numeral:
    """The shortest text that gives the same float32, as in a saved model."""
    single = np.float32(value)
    if single and not 1e-6 <= abs(single) < 1e15:
        return _numeral(np.format_float_scientific(single, trim="-", exp_digits=1))
    return _numeral(np.format_float_positional(single + np.float32(0), trim="-"))


def sci(value: float) -> Numeral:
    """2.4 × 10⁻⁷, for errors."""
    if not value:
        return Numeral("0")
    mantissa, exponent = f"{float(value):.1e}".split("e")
    raised = str(int(exponent)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return _numeral(f"{mantissa}\u00a0×\u00a010{raised}")


FILTERS: dict[str, Callable[..., str]] = {
    function.__name__: function for function in (num, signed, percent, exact, sci)
}
