import numpy as np
import pandas as pd
from loan_book import FEATURES, true_margin
from sklearn.metrics import roc_auc_score

from leafsum.export.study import study

from lesson import (
    applicant,
    base_odds,
    base_points,
    bias,
    booster,
    by_table,
    card,
    factor,
    monotone,
    offset,
    pdo,
    points,
    raised,
    reasons,
    score,
    start,
    stumps,
    test,
    total,
)

y, truth = test["default"].to_numpy(), test["true_probability"].to_numpy()
loans = study("loans-points", booster, test[FEATURES][:200], y[:200])
explained = loans.explained
position = test.index.get_loc(applicant.index[0])


def risk(points: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp((points - offset) / factor))


rungs = base_points + pdo * np.arange(-3, 2)
rung_odds = base_odds * 2.0 ** np.arange(-3, 2)
assert np.allclose(risk(rungs), 1 / (1 + rung_odds))

# Points add up for every row. Changes in probability do not.
in_points = offset - factor * explained.contributions[:, 0].sum(axis=1)
assert np.allclose(in_points, score(booster, test[:200]), rtol=0, atol=1e-3)
assert np.isclose(risk(total), explained.prediction[position, 0])
assert np.isclose(bias, explained.contributions[position, 0, -1])
alone = risk(start + points.to_numpy()) - risk(start)
together = risk(total) - risk(start)
assert together > alone.sum() + 0.02
each_alone = risk(start - factor * explained.contributions[:, 0, :-1])
below_zero = risk(start) + (each_alone - risk(start)).sum(axis=1) < 0
assert below_zero.any()
order = np.argsort(points.to_numpy())
named = [FEATURES.index(name) for name in reasons.index]
values = applicant[FEATURES].to_numpy()[0]
assert len(named) == 3

# More income never raises the true risk.
assert (true_margin(raised) < true_margin(test)).all()
drops = [score(m, test) - score(m, raised) for m in (booster, monotone)]
punished = (drops[0] > 0).sum()
assert punished > 100 and drops[1].max() <= 0
incomes = np.arange(2, 20.5, 0.5)
victim = test.iloc[drops[0].argmax()]
copies = pd.DataFrame([victim] * len(incomes)).assign(income=incomes)
free_curve, held_curve = score(booster, copies), score(monotone, copies)
assert np.diff(free_curve).min() < -3 and np.diff(held_curve).min() >= 0

scores = [score(model, test) for model in (booster, monotone, stumps)]
aucs = [roc_auc_score(y, -each) for each in scores]
errors = [np.abs(risk(each) - truth).mean() for each in scores]
assert aucs[0] < aucs[2] < aucs[1] and errors[1] < errors[2] < errors[0]
assert np.allclose(by_table, scores[2], rtol=0, atol=1e-3)
stretched = ((test["debt_ratio"] >= 0.4) & (test["card_use"] >= 60)).to_numpy()
stretched_truth = truth[stretched].mean()
stretched_card = risk(by_table[stretched]).mean()
stretched_trees = risk(scores[1][stretched]).mean()
assert stretched_card < stretched_trees < stretched_truth - 0.05

late, job = card["late_payments"], card["years_in_job"]
assert list(late.index[:3]) == [0, 1, 2]
# Feature, from, below and points. None marks an open end, or a blank.
excerpt = [
    (FEATURES.index(name), low, high, value)
    for name, bands in (
        ("late_payments", late.iloc[:-1]),
        ("years_in_job", job),
    )
    for low, high, value in zip(
        *(
            [None if np.isnan(edge) else edge for edge in edges]
            for edges in (bands.index, [*bands.index[1:], np.nan])
        ),
        bands,
        strict=True,
    )
]

# The exercises.
asked_odds = 4 * base_odds
asked_points = offset + factor * np.log(asked_odds)
step = 0.4
step_points = -factor * step
late_change = late[2] - late[1]
once, twice = (score(stumps, test.assign(late_payments=n)) for n in (1, 2))
depends = not np.allclose(twice - once, late_change, rtol=0, atol=1e-3)
