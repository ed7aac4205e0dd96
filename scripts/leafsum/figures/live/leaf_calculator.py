"""One leaf's value, −η·G/(H+λ), as a formula with its numbers and as a curve against λ."""

import math

import numpy as np

from leafsum.errors import InputError
from leafsum.figures.axes import Scale, tick_step
from leafsum.figures.drawing import Drawing
from leafsum.figures.payload import payload
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact, num, signed

_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 466, 104, 284


def draw(locale: Locale, gradient: float, hessian: float, eta: float, reg_lambda: float) -> Drawing:
    # As they are printed, so that a float32 from a model reads 0.025 and not 0.02500000037.
    gradient, hessian, eta, reg_lambda = (
        float(str(np.float32(number))) for number in (gradient, hessian, eta, reg_lambda)
    )
    finite = math.isfinite(gradient + hessian + reg_lambda)
    if not (finite and hessian > 0 and 0 < eta <= 1 and reg_lambda >= 0):
        raise InputError(
            f"No leaf has G = {gradient}, H = {hessian}, eta = {eta} and lambda = {reg_lambda}. "
            "Give finite numbers, with H above 0, eta above 0 and at most 1, and lambda 0 or more."
        )

    def value(penalty: float) -> float:
        return -eta * gradient / (hessian + penalty)

    x = Scale.around([0, 4 * max(hessian, reg_lambda)], _LEFT, _RIGHT)
    # Room for eta to double before the axis has to change.
    y = Scale.around([0, value(0) * min(2, 1 / eta)], _BOTTOM, _TOP)
    lambdas = [round(x.high * step / 100, 9) for step in range(101)]
    data = payload(
        "leaf",
        gradient=gradient,
        hessian=hessian,
        own={"eta": eta, "lambda": reg_lambda},
        lambdas=lambdas,
        x=[x.low, x.high, x.start, x.end],
        y=[y.low, y.high, y.start, y.end],
    )
    html = locale.html(
        "figures/leaf_calculator.html",
        data=data.name,
        gradient=_short(gradient),
        hessian=_short(hessian),
        eta=eta,
        reg_lambda=reg_lambda,
        value=signed(value(reg_lambda), 6),
        sign="positive" if gradient < 0 else "negative",
        x=x,
        y=y,
        lambda_step=tick_step(x.high, 400),
        curve=" ".join(f"{x(penalty)},{y(value(penalty))}" for penalty in lambdas),
        point=(x(reg_lambda), y(value(reg_lambda))),
    )
    rows = [[eta, penalty, value(penalty)] for penalty in lambdas]
    header = ["eta", "lambda", locale.t("leaf_calculator.value")]
    return Drawing(html, header, rows, live=True, scripts=data.scripts)


def _short(number: float) -> str:
    return min(exact(number), num(number, 4), key=len)
