"""Any tree of a model, with any row's path lit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from leafsum.analysis.results import Explained
from leafsum.figures.drawing import Drawing
from leafsum.figures.live.tree import picture
from leafsum.figures.payload import model_payload, payload, rows_payload
from leafsum.figures.phrases import Phrases
from leafsum.model.forest import Ints
from leafsum.text.locale import Locale
from leafsum.text.numbers import signed


def draw(
    locale: Locale,
    explained: Explained,
    tree: int = 0,
    row: int = 0,
    labels: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    counts: Ints | None = None,
) -> Drawing:
    """`counts` is the number of rows that reach each node of the forest."""
    forest, batch = explained.forest, explained.batch
    phrases = Phrases(locale, forest, labels, outputs)
    number = int(batch.rows[row]) if len(batch.rows) else None
    data = {"model": model_payload(forest), "rows": rows_payload(batch)}
    if counts is not None:
        data["counts"] = payload("counts", counts=np.asarray(counts))
    still = picture(phrases, explained, tree, None if number is None else row, counts)
    about = locale.t(
        "tree.about" if forest.outputs == 1 else "tree.about_output",
        tree=tree,
        round=forest.tree_round[tree],
        output=phrases.outputs[forest.tree_output[tree]],
    )
    outcome = ""
    if number is not None:
        value = signed(explained.leaf_values[row, tree], phrases.decimals + 1)
        outcome = locale.t(
            "tree.outcome", row=number, leaf=explained.leaves[row, tree], value=value
        )
    names = {kind: part.name for kind, part in data.items()}
    html = locale.html(
        "figures/tree_browser.html",
        settings=phrases.settings | names | {"tree": tree, "row": number},
        last_tree=forest.trees - 1,
        picture=still.html,
        about=about,
        outcome=outcome,
    )
    scripts = {name: text for part in data.values() for name, text in part.scripts.items()}
    return replace(still, html=html, live=True, scripts=scripts)
