"""The main figures before any script runs."""

import gzip
import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from figure_pages import deep, explain, walkthrough
from leafsum.errors import BuildError
from leafsum.figures.axes import Scale
from leafsum.figures.branches import path_to
from leafsum.figures.live import leaf_matrix, tree, waterfall
from leafsum.figures.payload import model_payload
from leafsum.figures.phrases import Phrases, short
from leafsum.figures.tree_layout import TreeLayout
from leafsum.text.locale import load_locales
from models import random_model

LOCALE = load_locales()["en"]


def texts(drawing):
    return [element.text for element in ElementTree.fromstring(drawing.html).iter("text")]


def test_a_stump_says_what_its_dump_says():
    said = texts(tree.draw(LOCALE, walkthrough(), 0))
    assert said[1:4] == ["f3 < 0.75", "cover 14 · gain 22.9", "0"]
    assert said[4:] == [
        "yes, missing",
        "−0.019697",
        "cover 6.5",
        "1",
        "no",
        "0.021429",
        "cover 7.5",
        "2",
    ]


@pytest.mark.parametrize("seed", range(10))
def test_boxes_stay_apart_and_on_the_page_and_show_the_whole_path(seed):
    explained = explain(*random_model(seed))
    forest = explained.forest
    for number in range(forest.trees):
        path = path_to(forest, number, explained.leaves[0, number])
        layout = TreeLayout(Phrases(LOCALE, forest), number, path, explained.batch.values[0])
        boxes = layout.boxes()
        assert [box.id + path[0] for box in boxes if box.kind.endswith(" lit")] == path
        assert all(box.width / 2 <= box.x <= 480 - box.width / 2 for box in boxes)
        for a, b in combinations(boxes, 2):
            assert a.y + a.height < b.y or b.x - a.x >= (a.width + b.width) / 2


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
    scale = Scale.around(values, 40, 460)
    ticks = scale.ticks()
    assert all(40 <= at <= 460 for at in [*map(scale, values), *(tick.at for tick in ticks)])
    assert 2 <= len({tick.text for tick in ticks}) == len(ticks) <= 7


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (100, "100"), (123456.7, "123,457"), (-0.019697, "−0.0197"), (1.234e-9, "1.23e−9")],
)
def test_short_numbers(value, text):
    assert short(value, 3) == text
