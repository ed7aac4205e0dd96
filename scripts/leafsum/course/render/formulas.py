"""TeX as SVG, drawn at build time so that readers fetch no script or font."""

from functools import cache

import ziamath
from markupsafe import Markup

_SIZE = 20


@cache
def formula_svg(tex: str) -> Markup:
    ziamath.config.svg2 = False  # shared glyphs would repeat their ids on a page
    ziamath.config.precision = 1
    return Markup(ziamath.Latex(tex, size=_SIZE, color="currentColor").svg())
