"""A model's cells on the plane of two features, with the rows on top and a flower to drag."""

from collections.abc import Sequence

from leafsum.analysis.plane import plane
from leafsum.analysis.results import Explained
from leafsum.figures.bridge import live_figure
from leafsum.figures.classes import row_classes
from leafsum.figures.drawing import Drawing
from leafsum.figures.phrases import Phrases
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    explained: Explained,
    x: int,
    y: int,
    labels: Sequence[str] | None,
    classes: Sequence[str],
) -> Drawing:
    grid, names = plane(explained, x, y), Phrases(locale, explained.forest, labels).names
    return live_figure(
        locale,
        "tie_map",
        names=[names[x], names[y]],
        classes=classes,
        points=explained.batch.values[:, [x, y]],
        kinds=row_classes(explained, classes),
        cuts=grid.cuts,
        margin=grid.margin,
        prediction=grid.prediction.tolist(),  # in full, for its eighth decimal
        rows=grid.rows,
    )
