"""Matplotlib charts as inline SVG that takes its colours and font from the page."""

import hashlib
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

# A phone shrinks a chart to about 360 px, where its smallest label must still be 10 px or more.
_WIDTH = 410

# Stand-ins, which become the CSS variables of styles/chart/palette.css.
_NAMES = ("ink", "muted", "grid", "paper", "blue", "orange", "green", "purple")
COLOUR = {name: f"#0a0b{index:02x}" for index, name in enumerate(_NAMES)}

# Series differ by shape as well as by colour.
_SERIES = (("blue", "o", "-"), ("orange", "^", "--"), ("green", "s", ":"), ("purple", "D", "-."))

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # the browser draws the text, so no Chinese font is needed here
    "svg.hashsalt": "leafsum",
    "text.parse_math": False,  # a $ in a user's column name is a $
    "font.size": 13,
    "axes.titlesize": 13,
    "axes.titlelocation": "left",
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
    "legend.columnspacing": 1.0,
    "legend.handletextpad": 0.4,
    "lines.linewidth": 2,
    "grid.color": COLOUR["grid"],
    **dict.fromkeys(("text.color", "axes.labelcolor"), COLOUR["ink"]),
    **dict.fromkeys(("axes.edgecolor", "xtick.color", "ytick.color"), COLOUR["muted"]),
}


def series_style(index: int) -> tuple[str, str, str]:
    """The colour, marker and dash of a series."""
    name, marker, dash = _SERIES[index % len(_SERIES)]
    return COLOUR[name], marker, dash


@contextmanager
def sheet(height: float) -> Iterator[Figure]:
    """A figure in our style, whatever the user's own matplotlibrc says. Call `svg` inside."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing from")
        figure = Figure(figsize=(_WIDTH / 72, height / 72), dpi=72, layout="constrained")
        FigureCanvasSVG(figure)
        yield figure


def add_legend(figure: Figure, axes: Axes) -> None:
    """Names the series above the chart, if there are several."""
    handles, names = axes.get_legend_handles_labels()
    if len(names) > 1:
        # Han characters are about twice as wide as Latin ones, and thrice as long in UTF-8.
        widest = max(len(name) + len(name.encode()) for name in names) / 2
        columns = max(1, min(len(names), int(54 // (widest + 6))))
        figure.legend(handles, names, loc="outside upper center", ncols=columns)


def svg(figure: Figure) -> Markup:
    if layout := figure.get_layout_engine():
        # Left to savefig, the layout would cost a second, unseen drawing of the whole figure.
        layout.execute(figure)
        figure.set_layout_engine(None)
    buffer = io.StringIO()
    blank = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    figure.savefig(buffer, format="svg", transparent=True, metadata=blank)
    body = buffer.getvalue().split("</defs>", 1)[1]  # what precedes would style the whole page
    prefix = "c" + hashlib.sha256(body.encode()).hexdigest()[:6]
    body = re.sub(r"<[^>]+>", lambda tag: _restyle(tag[0], prefix), body)
    body = re.sub(r">\s+<", "><", body)
    height = figure.get_figheight() * 72
    return Markup(f'<svg class="chart static" viewBox="0 0 {_WIDTH} {height:g}">{body}')


def _restyle(tag: str, prefix: str) -> str:
    """Works on tags alone, so that a label's text is never rewritten."""
    tag = re.sub(r'^<g id="[^"]*"', "<g", " ".join(tag.split()))
    tag = re.sub(r'(id="|href="#|url\(#)', rf"\1{prefix}", tag).replace("xlink:href", "href")
    tag = re.sub(r"font-family: [^;\"]*;? ?", "", tag)
    tag = re.sub(r"#0a0b(\w\w)", lambda code: f"var(--ls-{_NAMES[int(code[1], 16)]})", tag)
    return re.sub(r"(\d\.\d\d)\d+\b", r"\1", tag)
