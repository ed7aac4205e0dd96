"""One tree's text dump with its fields numbered, above the drawn tree."""

from leafsum.analysis.results import Explained
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.figures.given import given_model
from leafsum.text.locale import Locale


def draw(locale: Locale, explained: Explained, tree: int, dump: str) -> Drawing:
    given, lines = given_model(explained.forest), dump.expandtabs(3).splitlines()
    return live_figure(locale, "annotated_dump", controls=False, **given, tree=tree, lines=lines)
