"""The small pictures of the first screen."""

from collections.abc import Iterable

from markupsafe import Markup

_BAR = Markup(
    '<tr><th scope="row">{}</th><td class="bar"><i style="width:{:.1%}"></i></td><td>{}</td></tr>'
)


def bars(lines: Iterable[tuple[str, float, str]]) -> Markup:
    """Each line has a name, a length from 0 to 1, and a text."""
    body = Markup().join(_BAR.format(*line) for line in lines)
    return Markup('<table class="bars"><tbody>{}</tbody></table>').format(body)


def tiles(pairs: Iterable[tuple[str, str]]) -> Markup:
    """Large numbers, each with its name."""
    body = Markup().join(Markup("<div><dt>{}</dt><dd>{}</dd></div>").format(*p) for p in pairs)
    return Markup('<dl class="tiles">{}</dl>').format(body)


def slot(name: str) -> Markup:
    """The place of what a script draws with `Leafsum.report.slot(name, …)`."""
    return Markup('<div data-slot="{}"></div>').format(name)
