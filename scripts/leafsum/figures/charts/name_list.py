"""Names in a running list, however many. Markdown would be slow on thousands."""

from collections.abc import Sequence

from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale


def draw(locale: Locale, names: Sequence[str]) -> Drawing:
    return Drawing(locale.html("figures/name_list.html", names=names), (), ())
