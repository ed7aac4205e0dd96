import numpy as np
import pandas as pd

from leafsum.analysis.fit.misfit import TREES, feature_misfit
from leafsum.export.study import study

from lesson import (
    FEATURES,
    after,
    before,
    booster,
    left_share,
    margins,
    moved,
    new,
    nodes,
    old,
    own_psi,
    past,
    predict,
    psi,
    quiet,
    recession,
    shares,
)

later = study("loan-drift", booster, after[FEATURES][:300])
model = later.explanation.model

score_psi, quiet_psi = psi(old, new), psi(old, predict(quiet))
assert quiet_psi < 0.02 and 0.1 < score_psi < 0.25
expected, actual = shares(old, old)[:-1], shares(new, old)[:-1]
terms = (actual - expected) * np.log(actual / expected)
assert len(terms) == 10 and np.isclose(terms.sum(), score_psi)
assert terms.argmax() == 9 and np.allclose(expected, 0.1, atol=0.005)
few = 200
by_chance = 9 * (1 / few + 1 / len(old))
small = [psi(old, part) for part in predict(quiet).reshape(-1, few)]
small_psi = np.mean(small)
assert abs(small_psi / by_chance - 1) < 0.25

shift = margins[1] - margins[0]
assert np.isclose(moved.sum(), shift, atol=1e-5)
blame, feature_psi = (
    dict(zip(FEATURES, each, strict=True)) for each in (moved, own_psi)
)
ranked = sorted(blame, key=lambda name: -abs(blame[name]))
assert ranked[:3] == ["card_use", "inquiries", "late_payments"]
assert feature_psi["late_payments"] < 0.02 and abs(blame[ranked[3]]) < 0.01
assert after["late_payments"].mean() > before["late_payments"].mean()

# The figure's cases: the same applicants, with one feature moved in steps.
sample = before[FEATURES][:400]
STEPS = (4, 1.5, 0.05, 10, 1, 1, 2)
base = predict(sample, pred_contribs=True).mean(axis=0, dtype=float)
baseline = predict(sample)


def cases(name: str, step: float) -> list[dict]:
    amounts = (step * np.arange(-3, 4)).round(2)
    low, high = before[name].min(), before[name].max()
    values = (sample[name].to_numpy() + amounts[:, None]).round(2)
    values = values.clip(low, high)
    rows = pd.concat([sample] * len(amounts)).assign(**{name: values.ravel()})
    parts = predict(rows, pred_contribs=True).reshape(*values.shape, -1)
    scores = predict(rows).reshape(values.shape)
    return [
        {
            "amount": amounts[at],
            "moved": (parts[at].mean(axis=0, dtype=float) - base)[:-1],
            "shares": shares(scores[at], baseline)[:-1],
            "score_psi": psi(baseline, scores[at]),
            "own_psi": psi(sample[name].to_numpy(float), values[at]),
        }
        for at in range(len(amounts))
    ]


shifts = {
    name: cases(name, step) for name, step in zip(FEATURES, STEPS, strict=True)
}
older = shifts["age"][-1]
assert older["own_psi"] > 0.25 and older["score_psi"] < 0.1

root = nodes.loc["0-0"]
remembered = nodes.loc[root["Yes"], "Cover"] / root["Cover"]
assert root["Feature"] == "card_use"
for tree in range(4):
    covers = nodes.loc[[nodes.loc[f"{tree}-0", "Yes"], f"{tree}-0"], "Cover"]
    assert np.isclose(left_share(past, tree), covers.iloc[0] / covers.iloc[1])
now_left = left_share(after, 0)
assert abs(left_share(before, 0) - remembered) < 0.01 < remembered - now_left

in_units = before.assign(income=1000 * before["income"])
misfits = [
    feature_misfit(model, rows[FEATURES][:1000].to_numpy(np.float32))
    for rows in (before, after, in_units)
]
assert np.abs(misfits[0]).max() < misfits[1].max() / 10
assert [FEATURES[at] for at in np.argsort(-misfits[1])[:2]] == ranked[:2]
assert FEATURES[misfits[2].argmax()] == "income"
assert misfits[2].max() > 10 * misfits[1].max()
first_trees = TREES

true_after = after["true_probability"].mean()
said, true_recession = (
    predict(recession).mean(),
    recession["true_probability"].mean(),
)
assert abs(new.mean() - true_after) < 0.01 and true_recession > 1.5 * said
recession_psi = psi(old, predict(recession))
assert recession_psi == quiet_psi

ln_ten = np.log(10)
halves, tilted = np.array([0.5, 0.5]), np.array([0.7, 0.3])
two_terms = (tilted - halves) * np.log(tilted / halves)
assert np.isclose(
    two_terms.sum(),
    psi(np.repeat([0, 1], 50), np.repeat([0, 1], [70, 30])),
)
