"""One tree, with a row's path lit. A tree too wide for the page is folded to that path."""

from collections.abc import Sequence

from leafsum.analysis.results import Explained
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.figures.given import given_model, some_rows
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    explained: Explained,
    tree: int,
    row: int | None = None,
    labels: Sequence[str] | None = None,
) -> Drawing:
    return live_figure(
        locale,
        "tree",
        **given_model(explained.forest, labels),
        rows=None if row is None else some_rows(explained.batch, [row]),
        tree=tree,
    )
