"""From the bias, by each feature's contribution, to the margin and the prediction."""

from collections.abc import Sequence

from leafsum.analysis.results import Explained
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import WIDTH, Drawing
from leafsum.figures.given import given_names
from leafsum.figures.phrases import margin_decimals
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    explained: Explained,
    row: int,
    output: int = 0,
    labels: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    *,
    titled: bool = False,
    width: int = WIDTH,
) -> Drawing:
    """A title says which row and output it is."""
    forest, batch = explained.forest, explained.batch
    features = [vars(feature) for feature in forest.features]
    return live_figure(
        locale,
        "waterfall",
        controls=False,
        width=width,
        model={"features": features, "link": forest.link, "outputs": forest.outputs},
        **given_names(forest, labels, outputs),
        decimals=margin_decimals(forest),
        row={
            "number": batch.rows[row],
            "id": None if batch.ids is None else batch.ids[row],
            "output": output,
            "values": batch.values[row],
            # In full, so that they round here as they do in prose.
            "contributions": explained.contributions[row, output].tolist(),
            "margin": explained.margin[row].tolist(),
            "prediction": explained.prediction[row].tolist(),
        },
        titled=titled,
    )
