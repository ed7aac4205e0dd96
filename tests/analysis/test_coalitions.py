"""Shapley values by enumeration, with pred_contribs as the referee."""

import numpy as np
import pytest

from figure_pages import explain
from leafsum.analysis.coalitions import coalitions
from leafsum.analysis.tolerance import sum_tolerance
from leafsum.errors import InputError
from models import random_model
from toys import ask, small


@pytest.mark.parametrize(("features", "rounds"), [(1, 1), (3, 1), (4, 1), (4, 5)])
def test_pairs_add_up_to_pred_contribs(features, rounds):
    booster, explained = small(features, rounds)
    (allowed,) = sum_tolerance(explained.forest)
    for row in range(10):
        game = coalitions(explained, row)
        values = explained.batch.values[row]
        found = [*map(game.shapley, range(features)), game.margins[()]]
        assert found == pytest.approx(ask(booster, values, pred_contribs=True)[0], abs=allowed)
        everything = game.margins[tuple(range(features))]
        assert everything == pytest.approx(ask(booster, values, output_margin=True)[0], abs=allowed)
        assert sum(pair.weight for pair in game.pairs(0)) == pytest.approx(1)


@pytest.mark.parametrize("seed", [10 * tens + task for tens in range(4) for task in (0, 1, 3)])
def test_missing_values_categories_dart_and_base_margins(seed):
    model, values = random_model(seed)
    explained = explain(model, values[::30], base_margin=np.full((5, 1), 0.25, np.float32))
    (allowed,) = sum_tolerance(model.forest, [0.25])
    for row, expected in enumerate(explained.contributions[:, 0]):
        game = coalitions(explained, row)
        found = [*map(game.shapley, range(game.features)), game.margins[()]]
        assert found == pytest.approx(expected, abs=allowed)


def test_refuses_what_it_cannot_list():
    for explained in (small(11)[1], explain(*random_model(2))):
        with pytest.raises(InputError, match="one output and at most 10 features"):
            coalitions(explained, 0)
