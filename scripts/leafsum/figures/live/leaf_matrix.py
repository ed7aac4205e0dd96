"""The leaf that each row reaches in each tree, as a grid of cells."""

from leafsum.analysis.results import Explained
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import Drawing
from leafsum.figures.given import given_model, some_rows
from leafsum.text.locale import Locale

# Beyond these, a cell is too small to see.
_ROWS, _TREES = 40, 200


def draw(locale: Locale, explained: Explained, trees_page: str | None = None) -> Drawing:
    return live_figure(
        locale,
        "leaf_matrix",
        **given_model(explained.forest),
        rows=some_rows(explained.batch, slice(_ROWS)),
        allRows=len(explained.batch.rows),
        mostTrees=_TREES,
        treesPage=trees_page,
    )
