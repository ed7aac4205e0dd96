"""The leaf that each row reaches in each tree, as a grid of cells."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Explained
from leafsum.figures.axes import Tick, tick_step
from leafsum.figures.drawing import Drawing
from leafsum.figures.payload import model_payload, rows_payload
from leafsum.figures.phrases import Phrases, clip
from leafsum.table.batch import Batch
from leafsum.text.locale import Locale
from leafsum.text.numbers import num

# Beyond these, a cell is too small to see.
_ROWS, _TREES = 40, 200
_LEFT, _TOP, _WIDTH, _LINE = 40, 38, 376, 13
_SHADES = 4


def draw(locale: Locale, explained: Explained, trees_page: str | None = None) -> Drawing:
    forest, batch = explained.forest, explained.batch
    phrases = Phrases(locale, forest)
    leaves, values = explained.leaves[:_ROWS, :_TREES], explained.leaf_values[:_ROWS, :_TREES]
    rows, trees = leaves.shape
    cell = _WIDTH / trees
    sizes = np.ceil(_SHADES * np.abs(values / (np.abs(values).max(initial=0) or 1))).clip(1)
    shades = np.where(values < 0, -sizes, sizes).astype(int)
    numbers = batch.rows[:rows].tolist()
    alone = forest.outputs == 1 or forest.link == "argmax"
    results = [
        clip(phrases.prediction(p, 0), 70) if alone else "" for p in explained.prediction[:rows]
    ]
    model = model_payload(forest)
    shown = rows_payload(Batch(batch.rows[:rows], batch.values[:rows]))
    every = max(1, int(tick_step(trees, 10)))
    part = locale.t(
        "matrix.part",
        rows=num(rows),
        trees=num(trees),
        all_rows=num(len(batch.rows)),
        all_trees=num(forest.trees),
    )
    html = locale.html(
        "figures/leaf_matrix.html",
        settings=phrases.settings
        | {"model": model.name, "rows": shown.name, "trees": trees, "treesPage": trees_page},
        grid=f"translate({_LEFT} {_TOP})scale({cell:.5f} {_LINE})",
        count=rows,
        layers=[
            ("negative" if shade < 0 else "positive", 0.2 + abs(shade) / 5, _runs(shades == shade))
            for shade in np.unique(shades)
        ],
        ticks=[Tick(round(_LEFT + cell * (n + 0.5), 1), str(n)) for n in range(0, trees, every)],
        lines=zip(range(_TOP + 10, _TOP + 10 + rows * _LINE, _LINE), numbers, results, strict=True),
        alone=alone,
        foot=_TOP + rows * _LINE + 22,
        height=_TOP + rows * _LINE + 30,
        negative=_legend(locale, "negative", leaves[values < 0]),
        positive=_legend(locale, "positive", leaves[values >= 0]),
        note=part if leaves.shape != explained.leaves.shape else "",
    )
    return Drawing(
        html,
        ["row", *(f"tree_{tree}" for tree in range(trees))],
        [[number, *line] for number, line in zip(numbers, leaves.tolist(), strict=True)],
        live=True,
        scripts=model.scripts | shown.scripts,
    )


def _runs(marked: NDArray[np.bool_]) -> str:
    """One stroke for each run of marked cells in a row, on a grid of unit cells."""
    strokes = []
    for row, line in enumerate(marked.tolist()):
        tree = 0
        for drawn, run in groupby(line):
            length = len(list(run))
            if drawn:
                strokes.append(f"M{tree} {row}.5h{length}")
            tree += length
    return "".join(strokes)


def _legend(locale: Locale, sign: str, leaves: NDArray[np.int32]) -> str:
    """Among stumps, one node id may stand for each sign."""
    ids = np.unique(leaves)
    return (
        locale.t(f"matrix.{sign}_leaf", leaf=ids[0])
        if len(ids) == 1
        else locale.t(f"matrix.{sign}")
    )
