"""The whole idea in one picture: a row, its leaf in each stump, their sum, and the sigmoid."""

from collections.abc import Sequence

from leafsum.analysis.results import Explained
from leafsum.errors import BuildError
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale


def draw(locale: Locale, explained: Explained, row: int, labels: Sequence[str]) -> Drawing:
    forest = explained.forest
    if forest.depth.max() != 1 or forest.link != "sigmoid" or forest.trees < 4:
        raise BuildError("This picture needs a binary classifier made of stumps.")
    stumps, stems = [], []
    for tree, x in ((0, 78), (1, 230), (forest.trees - 1, 402)):
        root = forest.offsets[tree]
        reached = root + explained.leaves[row, tree]
        leaves = [
            {"x": shift, "value": forest.value[node], "reached": node == reached}
            for shift, node in ((-34, forest.left[root]), (34, forest.right[root]))
        ]
        stems.append(x + (-34 if reached == forest.left[root] else 34))
        question = {"name": labels[forest.feature[root]], "threshold": forest.threshold[root]}
        stumps.append({"tree": tree, "x": x, "leaves": leaves, **question})
    margin, probability = explained.margin[row, 0], explained.prediction[row, 0]
    steps = explained.leaf_values[row]
    html = locale.html(
        "figures/idea.html",
        measurements=[
            (labels[index], explained.batch.values[row, index]) for index in forest.tested
        ],
        stumps=stumps,
        span=(stems[0], stems[-1]),
        trees=forest.trees,
        intercept=forest.intercept[0],
        leaf_sum=steps.sum(dtype=float),
        margin=margin,
        probability=probability,
    )
    rows = [
        (locale.t("idea.intercept"), forest.intercept[0]),
        *((locale.t("idea.tree", number=tree), step) for tree, step in enumerate(steps)),
        (locale.t("idea.margin"), margin),
        (locale.t("idea.probability"), probability),
    ]
    return Drawing(html, ["", locale.t("idea.value")], rows)
