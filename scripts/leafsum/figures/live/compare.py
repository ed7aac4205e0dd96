"""What parts two rows' margins, by feature and by tree. The first row is the page's explorer's."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.results import Explained
from leafsum.figures.branches import path_to
from leafsum.figures.drawing import Drawing
from leafsum.figures.phrases import Phrases
from leafsum.text.locale import Locale
from leafsum.text.numbers import num, signed

_LINES = 8


class Line(NamedTuple):
    name: str
    first: str
    second: str
    amount: float  # the second row's less the first's


def draw(locale: Locale, pair: Explained, phrases: Phrases) -> Drawing:
    forest, values, decimals = pair.forest, pair.batch.values, phrases.decimals
    output = pair.leading_output(0)

    def feature_line(feature: int) -> tuple[str, ...]:
        return phrases.names[feature], *(
            phrases.value(feature, each) for each in values[:, feature]
        )

    def tree_line(tree: int) -> tuple[str, ...]:
        paths = [path_to(forest, tree, leaf) for leaf in pair.leaves[:, tree]]
        step = next(at for at, (a, b) in enumerate(zip(*paths, strict=False)) if a != b)
        node = paths[0][step - 1]
        feature = forest.feature[node]
        # A row's own category says more than the long list that a split holds.
        tests = [
            phrases.value(feature, value)
            if np.isnan(value) or node in forest.category_sets
            else phrases.test(node, phrases.holds(node, path[step]))
            for value, path in zip(values[:, feature], paths, strict=True)
        ]
        return locale.t("report.tree_asks", tree=tree, name=phrases.names[feature]), *tests

    def whole_line(key: str, both: NDArray[np.float32]) -> Line:
        first, second = both.tolist()
        return Line(locale.t(key), num(first, decimals), num(second, decimals), second - first)

    starts = pair.batch.base_margin
    start = [] if starts is None else [whole_line("explorer.base_margin", starts[:, output])]
    own = forest.tree_output == output
    by_feature = np.diff(pair.contributions[:, output, :-1].astype(float), axis=0)[0]
    by_tree = np.diff(pair.leaf_values.astype(float), axis=0)[0] * own
    parts = {
        "by_feature": start + _largest(locale, by_feature, feature_line, "other_features"),
        "by_tree": start + _largest(locale, by_tree, tree_line, "other_trees"),
    }
    total = whole_line("waterfall.margin", pair.margin[:, output])
    html = locale.html(
        "figures/compare.html",
        settings={"row": int(pair.batch.rows[1]), "lines": _LINES},
        rows=[locale.t("report.row_number", row=row) for row in pair.batch.rows],
        subject=locale.t("report.margin_of", name=phrases.outputs[output])
        if forest.outputs > 1
        else "",
        parted=np.count_nonzero((pair.leaves[0] != pair.leaves[1]) & own),
        trees=np.count_nonzero(own),
        parts={key: _with_bars([*lines, total], decimals) for key, lines in parts.items()},
    )
    return Drawing(html, (), (), live=True)


def _largest(
    locale: Locale,
    amounts: NDArray[np.float64],
    describe: Callable[[int], tuple[str, ...]],
    rest: str,
) -> list[Line]:
    order = np.argsort(-np.abs(amounts), kind="stable")[: np.count_nonzero(amounts)].tolist()
    lines = [Line._make((*describe(at), amounts[at])) for at in order[:_LINES]]
    if others := order[_LINES:]:
        name = locale.t(f"report.{rest}", count=num(len(others)))
        lines.append(Line(name, "", "", amounts[others].sum()))
    return lines


def _with_bars(lines: list[Line], decimals: int) -> list[tuple[Line, str, int]]:
    """Each line with its amount as text, and as a percentage of the largest."""
    largest = max(abs(line.amount) for line in lines) or 1
    return [
        (line, signed(line.amount, decimals), round(100 * abs(line.amount) / largest))
        for line in lines
    ]
