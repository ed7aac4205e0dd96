"""Cut-offs, residuals and confusion against scikit-learn, and the decisions file."""

import json

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from scipy.stats import ks_2samp
from sklearn import metrics
from sklearn.calibration import calibration_curve

from leafsum.analysis.decisions.cutoffs import cutoffs
from leafsum.analysis.decisions.scores import Scores
from leafsum.analysis.explanation import Explanation
from leafsum.errors import InputError
from leafsum.export.run import export
from leafsum.model.load import load_model
from leafsum.table.objects import read_object


def scored(seed, rows, decimals=9):
    random = np.random.default_rng(seed)
    score = random.beta(1, 3, rows).round(decimals).astype(np.float32)
    chance = score if seed % 3 else 1 - score  # some rank worse than chance
    return score, (random.random(rows) < chance).astype(float)


def cut(score, target, chosen=None, private=False):
    scores = Scores()
    for part in np.array_split(np.arange(len(score)), 3):
        scores.add(score[part], target[part])
    return cutoffs(scores, "sigmoid", chosen, private)


def explained(objective, target, names=None, parameters=frozendict(), **options):
    values = np.random.default_rng(0).normal(size=(300, 5)).astype(np.float32)
    y = target(values[:, 0] + values[:, 1] * values[:, 2])
    settings = {"objective": objective, "max_depth": 3, "nthread": 1, **parameters}
    model = load_model(xgb.train(settings, xgb.DMatrix(values, y, feature_names=names), 4))
    table = read_object(values, y, model.forest)
    return Explanation(model, table, as_is=True, **options), y


@pytest.mark.parametrize(
    "seed, rows, decimals", [(0, 40, 1), (1, 900, 9), (2, 9000, 2), (3, 30000, 9)]
)
def test_counts_are_exact_at_every_cut(seed, rows, decimals):
    score, target = scored(seed, rows, decimals)
    target[::7] = np.nan
    found, known = cut(score, target, 0.123456), ~np.isnan(target)
    false, true, at = metrics.roc_curve(target[known], score[known], drop_intermediate=False)
    place = (-at).searchsorted(-found.over, "right") - 1
    assert found.above[:2] / found.above[:2, :1] == pytest.approx(np.array([false, true])[:, place])
    assert found.ks == pytest.approx(ks_2samp(score[target == 0], score[target == 1]).statistic)
    assert len(found.over) <= 4100 and found.bars.sum() == rows
    if rows <= 2000:
        assert np.array_equal(found.over[:-1], np.unique(score))
    for typed in np.float32([0, 0.001, 0.1, 0.123456, 0.3, 0.337, 0.7, 1]):
        (k,) = np.flatnonzero((found.under < typed) & (typed <= found.over))
        matrix = metrics.confusion_matrix(target[known], score[known] >= typed)
        assert found.above[:2, k].tolist() == matrix[:, 1].tolist()
        assert found.above[:, k].sum() == (score >= typed).sum()
        assert found.tied[k] == (score == score[score >= typed].min(initial=2)).sum()


def test_tenths_are_the_calibration_curve():
    score, target = scored(1, 5000)
    found = cut(score, target)
    negative, positive, _ = -np.diff(found.above[:, found.tenths])
    actual, expected = calibration_curve(target, score, n_bins=10, strategy="quantile")
    assert (negative + positive).tolist() == [500] * 10
    assert positive / 500 == pytest.approx(actual) and found.expected == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(12))
def test_private_cuts_are_round_exact_and_a_crowd_apart(seed):
    score, target = scored(seed, [10, 35, 400, 5000][seed % 4])
    target[: seed // 4 * 6] = np.nan
    found = cut(score, target, 0.25, private=True)
    between = -np.diff(found.above)
    assert ((between == 0) | (between >= 10)).all() and not (found.bars % 10).any()
    assert found.tied is None and not np.isin(score, [*found.over, *found.under]).any()
    assert np.array_equal(found.over, found.over.astype(float).round(4).astype(np.float32))
    if len(score) == 5000:
        assert np.float32(0.25) in found.over and len(found.over) > 30
        assert found.above[1].tolist() == [(score[target == 1] >= c).sum() for c in found.over]


@pytest.mark.usefixtures("small_batches")
def test_residuals_and_confusion_cover_every_row():
    explanation, y = explained("reg:squarederror", lambda signal: signal)
    (found,), prediction = explanation.summary.decisions.residuals, explanation.explained.prediction
    assert np.array_equal(found.cells, np.histogram2d(prediction[:, 0], y, found.edges)[0])
    assert np.array_equal(found.residuals, np.histogram(y - prediction.T, found.residual_edges)[0])
    assert found.error @ found.sizes / 300 == pytest.approx(
        metrics.mean_absolute_error(y, prediction)
    )
    lowest = prediction[:, 0].argsort()[: found.sizes[0]]
    assert found.actual[0] == pytest.approx(y[lowest].mean())
    assert found.predicted[0] == pytest.approx(prediction[lowest].mean())

    explanation, y = explained(
        "multi:softmax", lambda s: np.digitize(s, [0, 1]), None, {"num_class": 3}
    )
    wanted = metrics.confusion_matrix(y, explanation.explained.prediction)
    assert np.array_equal(explanation.summary.decisions.confusion, wanted)


@pytest.mark.usefixtures("small_batches")
@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_decisions_file(format, tmp_path):
    names = ["=1+1", "收入", 'a,"b"', "d", "e"]
    prediction = explained("binary:logistic", lambda s: s > 0)[0].explained.prediction[:, 0]
    # As the file spells it, this prediction is more than its float32. It is still at the cut-off.
    cutoff = next(float(str(p)) for p in prediction if float(str(p)) > float(p))
    explanation, _ = explained("binary:logistic", lambda s: s > 0, names, cutoff=cutoff)
    assert f"decisions.{format}" in export(explanation, tmp_path, format)
    table = getattr(pd, f"read_{format}")(tmp_path / f"decisions.{format}")
    assert list(table) == ["row", "prediction", "above", *(f"reason_{n}" for n in (1, 2, 3, 4))]
    assert table.above.tolist() == [float(str(p)) >= cutoff for p in prediction]
    names[0] = "'=1+1" if format == "csv" else names[0]
    contributions = explanation.explained.contributions[:, 0, :-1]
    for (_, _, above, *said), own in zip(
        table.astype(object).fillna("").to_numpy(), contributions, strict=True
    ):
        push = own if above else -own
        wanted = [names[at] for at in np.argsort(-push, kind="stable") if push[at] > 0]
        assert said == (wanted + [""] * 4)[:4]
    assert table.reason_4.isna().any()
    assert json.loads((tmp_path / "manifest.json").read_text())["options"]["cutoff"] == cutoff


@pytest.mark.parametrize("options", [{}, {"cutoff": 0.5, "private": True}])
def test_no_decisions_file_unasked_or_without_rows(options, tmp_path):
    export(explained("binary:logistic", lambda s: s > 0, **options)[0], tmp_path)
    assert not list(tmp_path.glob("decisions*"))


@pytest.mark.parametrize(
    "objective, cutoff, said",
    [
        ("binary:logistic", 30, "For 30%, give 0.3"),
        ("binary:logistic", -0.1, "from 0 to 1"),
        ("binary:logistic", float("nan"), "not a number"),
        ("binary:logistic", "0.3", "not a number"),
        ("reg:squarederror", 0.5, "needs a binary model"),
    ],
)
def test_a_bad_cutoff_is_refused(objective, cutoff, said):
    with pytest.raises(InputError, match=said):
        explained(objective, lambda s: s > 0, cutoff=cutoff)
