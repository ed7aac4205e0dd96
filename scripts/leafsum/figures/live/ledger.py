"""One row's sum, tree by tree, as a picture."""

from collections.abc import Sequence

from leafsum.analysis.results import Explained
from leafsum.figures.bridge import live_figure
from leafsum.figures.drawing import WIDTH, Drawing
from leafsum.figures.given import given_model, some_rows
from leafsum.text.locale import Locale


def draw(
    locale: Locale,
    explained: Explained,
    row: int,
    output: int = 0,
    labels: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    lines: int = 10,
    *,
    titled: bool = False,
    width: int = WIDTH,
) -> Drawing:
    """So many trees get `lines` of their own. A title says which row and output it is."""
    return live_figure(
        locale,
        "ledger",
        controls=False,
        width=width,
        **given_model(explained.forest, labels, outputs),
        rows=some_rows(explained.batch, [row]),
        output=output,
        lines=lines,
        titled=titled,
    )
