import numpy as np
import pytest

from leafsum.analysis.summaries import importances
from leafsum.model.load import load_model
from models import random_booster, random_model


@pytest.mark.parametrize("seed", range(20))
def test_importances_equal_get_score_for_the_rounds_in_use(seed):
    booster, _ = random_booster(seed)
    rounds = (booster.num_boosted_rounds() + 1) // 2
    forest = load_model(booster, rounds=rounds).forest
    for kind, ours in importances(forest).items():
        scores = booster[:rounds].get_score(importance_type=kind)
        assert ours == pytest.approx([scores.get(name, 0) for name in forest.names], rel=1e-5)


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("seed", range(20))
def test_summaries_cover_every_row(seed, run):
    model, values = random_model(seed)
    values = np.tile(values, (3, 1))
    forest, done = model.forest, run(model, values)

    wanted = np.abs(model.referee.contributions(values)).mean(axis=0)[:, :-1]
    assert done.mean_contributions == pytest.approx(wanted, rel=1e-4, abs=1e-6)
    for histogram, column in zip(done.histograms, model.referee.prediction(values).T, strict=True):
        assert np.array_equal(
            histogram.counts, np.histogram(column.astype(float), histogram.edges)[0]
        )
        assert histogram.counts.sum() == len(values)
    reached = (model.referee.leaves(values) + forest.offsets[:-1]).ravel()
    at_leaves = np.bincount(reached, minlength=len(forest.left))
    assert np.array_equal(done.node_rows[forest.left < 0], at_leaves[forest.left < 0])
    assert (done.node_rows[forest.offsets[:-1]] == len(values)).all()
