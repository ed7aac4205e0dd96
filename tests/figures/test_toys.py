"""The course's own live figures, before any script runs."""

from dataclasses import replace

import numpy as np
import pytest

from leafsum.analysis.tolerance import link_tolerance
from leafsum.course.render.blocks import Figures
from leafsum.errors import InputError
from leafsum.text.locale import load_locales
from toys import ask, iris, small

CLASSES = ["setosa", "versicolor"]


@pytest.fixture(scope="module")
def draw():
    return Figures(load_locales()["en"])


def changed(explained, **fields):
    return replace(explained, batch=replace(explained.batch, **fields))


def test_rounds_lists_each_curve_after_each_tree(draw):
    booster, explained = iris()
    rows = draw.rounds(explained, CLASSES).rows
    assert rows[:2] == [[0, "versicolor", 12, 0, 0.5], [0, "setosa", 13, 0, 0.5]]
    assert len(rows) == 2 * 101
    for trees, name, _, margin, probability in rows[2:]:
        flower, upto = explained.batch.values[CLASSES.index(name)], (0, trees)
        assert (
            np.float32(margin) == ask(booster, flower, iteration_range=upto, output_margin=True)[0]
        )
        expected = ask(booster, flower, iteration_range=upto)[0]
        assert abs(probability - expected) <= link_tolerance(expected)


@pytest.mark.parametrize(
    ("model", "x", "y"),
    [(iris, 2, 3), (iris, 3, 2), (lambda: small(2, 3, "binary:logistic"), 0, 1)],
)
def test_every_cell_scores_as_xgboost_does_at_both_corners(draw, model, x, y):
    booster, explained = model()
    cells = np.array(draw.tie_map(explained, x, y, None, CLASSES).rows, np.float32)
    lows = np.nan_to_num(cells[:, [0, 2]], nan=-99)
    highs = np.nan_to_num(cells[:, [1, 3]], nan=99)
    for corners in (lows, np.nextafter(highs, -np.inf)):
        flowers = np.zeros((len(cells), booster.num_features()), np.float32)
        flowers[:, [x, y]] = corners
        assert (cells[:, 4] == ask(booster, flowers, output_margin=True)).all()
        assert (abs(cells[:, 5] - ask(booster, flowers)) <= link_tolerance(cells[:, 5])).all()
    points = explained.batch.values[:, None, [x, y]]
    assert (cells[:, 6] == ((lows <= points) & (points < highs)).all(axis=2).sum(axis=0)).all()


def test_the_iris_map_writes_all_its_scores(draw):
    drawing = draw.tie_map(iris()[1], 2, 3, None, CLASSES)
    assert len(drawing.rows) == 18
    assert all(f">{cell[5]:.3f}</text>" in drawing.html for cell in drawing.rows)


def test_names_stay_text(draw):
    names = ["<b>{0}</b>"] * 4
    for drawing in (
        draw.rounds(iris()[1], names[:2]),
        draw.tie_map(iris()[1], 2, 3, names, names[:2]),
        draw.coalitions(small(4)[1], 0, names),
    ):
        assert "&lt;b&gt;{0}" in drawing.html and names[0] not in drawing.html


def test_refusals(draw):
    flowers = iris()[1]
    blank = changed(flowers, values=np.full_like(flowers.batch.values, np.nan))
    shifted = changed(flowers, base_margin=flowers.margin)
    for cause, figure, arguments in [
        ("also splits on f3", draw.tie_map, (flowers, 1, 2, None, CLASSES)),
        ("missing value", draw.tie_map, (blank, 2, 3, None, CLASSES)),
        ("base margin", draw.tie_map, (shifted, 2, 3, None, CLASSES)),
        ("two different", draw.tie_map, (small(1)[1], 0, 0, None, CLASSES)),
        ("base margin", draw.rounds, (shifted, CLASSES)),
        ("all 0 or 1", draw.rounds, (changed(flowers, target=None), CLASSES)),
        ("logistic model", draw.rounds, (small()[1], CLASSES)),
        ("too many to label", draw.rounds, (small(2, 3, "binary:logistic")[1], CLASSES)),
        ("H above 0", draw.leaf_calculator, (1, 0, 0.3, 1)),
        ("one tree", draw.coalitions, (flowers, 0)),
        ("at most 4", draw.coalitions, (small(5)[1], 0)),
    ]:
        with pytest.raises(InputError, match=cause):
            figure(*arguments)
