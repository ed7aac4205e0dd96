"""Figures as SVG documents that need no page: their own styles, white paper, and no scripts."""

import re
from collections.abc import Sequence

from leafsum.analysis.results import Explained
from leafsum.figures.assets import chart_styles
from leafsum.figures.bridge import live_figure
from leafsum.figures.given import given_model
from leafsum.figures.live import ledger, waterfall
from leafsum.model.forest import Forest
from leafsum.text.locale import Locale

Names = Sequence[str] | None

_ROOM = 960  # the most that a figure may take
_MARGIN = 12


def waterfall_svg(
    locale: Locale, explained: Explained, row: int, output: int | None = None, outputs: Names = None
) -> str:
    """`row` is a position in `explained`. The default output is the row's likeliest class."""
    shown = explained.leading_output(row) if output is None else output
    drawing = waterfall.draw(locale, explained, row, shown, None, outputs, titled=True, width=_ROOM)
    return standalone(drawing.html)


def ledger_svg(
    locale: Locale,
    explained: Explained,
    row: int,
    output: int | None = None,
    outputs: Names = None,
    lines: int = 10,
) -> str:
    """The first `lines` trees in words, and one line for the rest."""
    shown = explained.leading_output(row) if output is None else output
    drawing = ledger.draw(
        locale, explained, row, shown, None, outputs, lines, titled=True, width=_ROOM
    )
    return standalone(drawing.html)


def tree_svg(locale: Locale, forest: Forest, tree: int, outputs: Names = None) -> str:
    """`tree` is a position in the forest. It is drawn whole, however wide that makes it."""
    given = given_model(forest, None, outputs)
    drawing = live_figure(locale, "tree", **given, tree=tree, titled=True, whole=True)
    return standalone(drawing.html)


def standalone(markup: str) -> str:
    """The first `<svg class="chart">` in some markup."""
    found = re.search(r'(?s)<svg class="(chart\b[^"]*)"([^>]*)>(.*?)</svg>', markup)
    assert found, "a drawing holds a chart"
    kinds, attributes, body = found.groups()
    box = re.findall(r'viewBox="([^"]*)"', attributes)[0]
    x, y, width, height = map(float, box.split())
    x, y, width, height = x - _MARGIN, y - _MARGIN, width + 2 * _MARGIN, height + 2 * _MARGIN
    # Only browsers know CSS variables. The light colours come first.
    colours = dict(reversed(re.findall(r"(--ls-[\w-]+): (#\w+)", chart_styles())))

    def coloured(text: str) -> str:
        return re.sub(r"var\((--ls-[\w-]+)\)", lambda name: colours.get(name[1], name[0]), text)

    body = re.sub(r"<[^>]+>", lambda tag: coloured(_as_xml(tag[0])), body)
    size = f'width="{width:g}" height="{height:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{kinds}" {size} '
        f'viewBox="{x:g} {y:g} {width:g} {height:g}"><style>{coloured(_rules(kinds))}</style>'
        f'<rect x="{x:g}" y="{y:g}" {size} style="fill:#fff;stroke:none"/>{body}</svg>'
    )


def _as_xml(tag: str) -> str:
    """HTML allows an attribute with no value, such as data-grip. An SVG file does not."""
    quoted_or_bare = r'"[^"]*"|(?<=\s)([\w-]+)(?=[\s/>])'
    return re.sub(quoted_or_bare, lambda part: f'{part[1]}=""' if part[1] else part[0], tag)


def _rules(kinds: str) -> str:
    """Those for this kind of chart. In a notebook, any other would reach the page around it."""
    own = "|".join(kinds.split())
    rules = re.findall(r"(?m)^[^\s/@:}][^{}]*\{[^{}]*\}", chart_styles())
    wanted = re.compile(rf"(svg)?(\.({own}))+[ ,{{]")
    return "".join(" ".join(rule.split()) for rule in rules if wanted.match(rule))
