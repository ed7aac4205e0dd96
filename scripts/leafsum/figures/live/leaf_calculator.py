"""One leaf's value, −η·G/(H+λ), as a formula with its numbers and as a curve against λ."""

import math

import numpy as np

from leafsum.errors import InputError
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale


def draw(locale: Locale, gradient: float, hessian: float, eta: float, reg_lambda: float) -> Drawing:
    finite = math.isfinite(gradient + hessian + reg_lambda)
    if not (finite and hessian > 0 and 0 < eta <= 1 and reg_lambda >= 0):
        raise InputError(
            f"No leaf has G = {gradient}, H = {hessian}, eta = {eta} and lambda = {reg_lambda}. "
            "Give finite numbers, with H above 0, eta above 0 and at most 1, and lambda 0 or more."
        )
    # A float32 travels in its short spelling: 0.025, and not 0.02500000037.
    return live_figure(
        locale,
        "leaf_calculator",
        gradient=np.float32(gradient),
        hessian=np.float32(hessian),
        own={"eta": np.float32(eta), "lambda": np.float32(reg_lambda)},
    )
