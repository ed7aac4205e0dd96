"""One tree, with a row's path lit. A tree too wide for the page is folded to that path."""

from collections.abc import Sequence

from leafsum.analysis.results import Explained
from leafsum.figures.branches import levels, path_to
from leafsum.figures.drawing import Drawing
from leafsum.figures.phrases import Phrases
from leafsum.figures.tree_layout import TreeLayout
from leafsum.model.forest import Ints
from leafsum.text.locale import Locale

_COLUMNS = ("node", "split", "left", "right", "missing", "leaf", "cover", "gain")


def draw(
    locale: Locale,
    explained: Explained,
    tree: int,
    row: int | None = None,
    labels: Sequence[str] | None = None,
) -> Drawing:
    return picture(Phrases(locale, explained.forest, labels), explained, tree, row)


def picture(
    phrases: Phrases, explained: Explained, tree: int, row: int | None, counts: Ints | None = None
) -> Drawing:
    forest, locale = explained.forest, phrases.locale
    path = [] if row is None else path_to(forest, tree, explained.leaves[row, tree])
    values = None if row is None else explained.batch.values[row]
    boxes = TreeLayout(phrases, tree, path, values, counts).boxes()
    height = max(box.y + box.height for box in boxes) + 12
    root = forest.offsets[tree]
    nodes = sorted(node for level in levels(forest, root) for node in level)
    return Drawing(
        locale.html("figures/tree.html", boxes=boxes, height=height),
        [locale.t(f"tree.column_{column}") for column in _COLUMNS],
        [_record(phrases, node, root) for node in nodes],
    )


def _record(phrases: Phrases, node: int, root: int) -> list[str | float | None]:
    forest = phrases.forest
    if forest.left[node] < 0:
        return [node - root, None, None, None, None, forest.value[node], forest.cover[node], None]
    left, right = forest.left[node] - root, forest.right[node] - root
    to_left = phrases.test(node, phrases.holds(node, forest.left[node]))
    split = f"{phrases.names[forest.feature[node]]} {to_left}"
    missing = left if forest.default_left[node] else right
    return [node - root, split, left, right, missing, None, forest.cover[node], forest.gain[node]]
