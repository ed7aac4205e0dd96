"""The page on which a reader opens a model of their own: templates/scripts/open/."""

import math
from collections.abc import Sequence

from leafsum.figures.assets import figure_scripts
from leafsum.figures.drawing import Drawing
from leafsum.figures.payload import payload
from leafsum.model.forest import Feature, Floats
from leafsum.model.model import Model
from leafsum.model.task import TASKS
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact

_EXAMPLE_ROWS = 12


def draw(locale: Locale, example: Model, values: Floats, outputs: Sequence[str]) -> Drawing:
    """`example` is for readers who have no model. It comes with some of the rows in `values`."""
    features = example.forest.features
    some = values[:: math.ceil(len(values) / _EXAMPLE_ROWS)]
    lines = [example.forest.names, *(map(_cell, features, row, strict=True) for row in some)]
    data = payload(
        "open",
        labels={key: text for key, text in locale.labels.items() if key.startswith("open.")},
        tasks=tasks(),
        example={
            "model": example.saved.decode(),
            "rows": "\n".join(map("\t".join, lines)),
            "outputs": list(outputs),
        },
    )
    html = locale.html("figures/open_model.html", payload=data.name)
    return Drawing(html, (), (), live=True, scripts=data.scripts | figure_scripts("page", "open"))


def tasks() -> dict[str, dict[str, object]]:
    """What the browser's reader must know of each objective."""
    return {
        name: {"kind": task.kind, "link": task.link, "maybeCustom": task.maybe_custom}
        for name, task in TASKS.items()
    }


def _cell(feature: Feature, value: float) -> str:
    if math.isnan(value):
        return ""
    return feature.categories[int(value)] if feature.categories else exact(value)
