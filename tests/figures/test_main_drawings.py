"""The main figures before any script runs."""

import gzip
import re
from itertools import combinations
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest

from figure_pages import deep, explain, hostile, walkthrough
from leafsum.analysis.tolerance import sum_tolerance
from leafsum.errors import BuildError
from leafsum.figures.assets import page_script
from leafsum.figures.bridge import engine
from leafsum.figures.live import explorer, leaf_matrix, tree, tree_browser, waterfall
from leafsum.figures.payload import model_payload, rows_payload
from leafsum.figures.standalone import ledger_svg, tree_svg, waterfall_svg
from leafsum.text.locale import load_locales
from models import random_model, zoo_cases

LOCALE = load_locales()["en"]


def texts(drawing):
    return [element.text for element in ElementTree.fromstring(drawing.html).iter("text")]


def test_a_stump_says_what_its_dump_says():
    said = texts(tree.draw(LOCALE, walkthrough(), 0))
    assert said[:3] == ["f3 < 0.75", "cover 14 · gain 22.9", "0"]
    assert said[3:] == [
        "yes, missing",
        "−0.019697",
        "cover 6.5",
        "1",
        "no",
        "0.021429",
        "cover 7.5",
        "2",
    ]


BOXES = """(data, width) => {
  const given = Leafsum.opened(data), {values} = Leafsum.rowOf(given, 0);
  return Array.from(given.model.treeOutput, (_, tree) => {
    const path = Leafsum.path(given.model, tree, values);
    return Leafsum.treeBoxes(given.phrases, {tree, path, values, opened: [path[0]]}, width);
  });
}"""


@pytest.mark.parametrize("seed", range(10))
def test_boxes_stay_apart_and_on_the_page_and_show_the_whole_path(seed):
    explained = explain(*random_model(seed))
    forest, width = explained.forest, (260, 358, 480, 700)[seed % 4]
    data = {"model": model_payload(forest), "rows": rows_payload(explained.batch)}
    for number, found in enumerate(
        engine(LOCALE, ["views/tree"], data.values())(BOXES, data, width)
    ):
        path = [int(forest.offsets[number] + explained.leaves[0, number])]
        while path[0] != forest.offsets[number]:
            path.insert(0, int(forest.parent[path[0]]))
        boxes = [SimpleNamespace(**box) for box in found]
        assert [box.node for box in boxes if box.kind.endswith(" lit")] == path
        assert all(box.width / 2 <= box.x <= width - box.width / 2 for box in boxes)
        for a, b in combinations(boxes, 2):
            assert a.y + a.height < b.y or b.x - a.x >= (a.width + b.width) / 2


@pytest.mark.parametrize(
    "name", ["base_margin", "dart", "pruned", "single_leaf", "softmax", "vector"]
)
def test_the_explorer_and_the_browser_give_the_checked_numbers(name):
    case = next(case for case in reversed(zoo_cases()) if name in case.id)
    explained = explain(case.model, case.values[:4], base_margin=some(case.base_margin))
    forest, output = explained.forest, explained.leading_output(3)
    allowed = sum_tolerance(forest, explained.batch.base_margin).max()
    lines = explorer.draw(LOCALE, explained, 3).rows
    by_feature, by_tree = (
        [line[-1] for line in lines if line[2].endswith(part)] for part in ("feature", "tree")
    )
    assert np.roll(by_feature, -1) == pytest.approx(explained.contributions[3, output], abs=allowed)
    own = explained.leaf_values[3, forest.tree_output == output]
    assert np.array_equal(np.float32(by_tree[1:]), own)
    margins = [line[-1] for line in lines if line[3] == "Margin"]
    assert margins == pytest.approx(explained.margin[3], abs=allowed)

    last = forest.file_trees[-1]
    drawing = tree_browser.draw(LOCALE, explained, forest.tree_number[last], 3)
    said = f"Tree {forest.tree_number[last]}[.,].*Row 3 reaches leaf {explained.leaves[3, last]},"
    assert re.search(said, drawing.html)


def some(rows):
    return None if rows is None else rows[:4]


def test_a_standalone_picture_names_its_subject_and_needs_nothing_else():
    explained, species = hostile(), ["Adélie", "<Chinstrap>", "Gentoo"]
    for svg, title in [
        (waterfall_svg(LOCALE, explained, 200, outputs=species), "Row 200, for Gentoo"),
        (ledger_svg(LOCALE, explained, 0, 1, species), "Row 0, for <Chinstrap>"),
        (tree_svg(LOCALE, explained.forest, 4, species), "Tree 4, from round 1, for <Chinstrap>"),
    ]:
        root = ElementTree.fromstring(svg)
        assert root.find(".//{*}text").text.startswith(title)
        assert all(rule.startswith("svg.") for rule in root[0].text.split("}")[:-1])
        assert "var(" not in svg and "<script" not in svg and "tabindex" not in svg
    whole = deep(7, 1).forest
    assert tree_svg(LOCALE, whole, 0).count("data-node") == len(whole.left)


def test_a_page_loads_only_its_own_figures():
    assert "Leafsum.figure(" not in page_script(LOCALE)
    loaded = set(waterfall.draw(LOCALE, walkthrough(), 0).scripts)
    assert loaded == {"views-phrases.js", "views-waterfall.js", "figures-waterfall.js"}


def test_many_features_fold_but_the_download_keeps_them_all():
    explained = deep(4, 10)
    drawing = waterfall.draw(LOCALE, explained, 0)
    assert "the other 12 features" in texts(drawing)
    assert len(drawing.rows) == 20 + 3
    amounts = re.findall(r'class="amount" x="474" y="4.5">([^<]+)', drawing.html)
    *terms, margin = (float(text.replace("−", "-")) for text in amounts)
    assert sum(terms) == pytest.approx(margin, abs=0.001)
    assert margin == pytest.approx(explained.margin[0, 0], abs=0.001)


def test_the_matrix_paints_each_cell_once_with_its_sign():
    explained = deep(3, 100)
    drawing = leaf_matrix.draw(LOCALE, explained)
    signs = np.zeros(explained.leaves.shape)
    for sign, strokes in re.findall(r'class="(\w+)" opacity="[\d.]+" d="([^"]+)', drawing.html):
        for start, row, length in np.array(re.findall(r"M(\d+) (\d+)\.5h(\d+)", strokes), int):
            signs[row, start : start + length] += 1 if sign == "positive" else -1
    assert np.array_equal(signs, np.sign(explained.leaf_values))
    assert len(gzip.compress(drawing.html.encode())) < 6000


def test_labels_must_match_the_features():
    with pytest.raises(BuildError, match="Give 4 labels"):
        waterfall.draw(LOCALE, walkthrough(), 0, labels=["one"])


def test_a_model_is_named_by_its_content():
    assert model_payload(walkthrough().forest) == model_payload(walkthrough().forest)
    assert model_payload(walkthrough().forest).name != model_payload(deep(1, 1).forest).name


@pytest.mark.parametrize("seed", range(20))
def test_a_scale_holds_its_values_and_has_distinct_ticks(seed):
    rng = np.random.default_rng(seed)
    values = rng.normal(rng.normal(0, 5), size=rng.integers(1, 5)) * 10.0 ** rng.integers(-8, 9)
    laid = """(values) => {
      const scale = Leafsum.Scale.around(values, 40, 460);
      return [values.map((value) => scale.at(value)), scale.ticks()];
    }"""
    places, ticks = engine(LOCALE)(laid, values)
    assert all(40 <= at <= 460 for at in [*places, *(tick["at"] for tick in ticks)])
    assert 2 <= len({tick["text"] for tick in ticks}) == len(ticks) <= 7
