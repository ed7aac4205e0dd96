import sqlite3

import numpy as np
import pandas as pd
import xgboost as xgb

from leafsum.export.study import study

from lesson import (
    FEATURES,
    base_score,
    booster,
    boundary,
    expected,
    faithful,
    in_sql,
    in_xgboost,
    intercept,
    loans,
    naive,
    odd,
    or_null,
    query,
    renamed,
    run,
    select,
    trees,
    with_nulls,
    wrong,
)

shown = 400
scored = study("loan-sql", booster, loans[:shown])
forest = scored.explained.forest
assert np.isclose(intercept, forest.intercept[0])

stages = [
    select(naive, 0),
    select(naive, intercept),
    select(with_nulls, intercept),
    query,
]
gaps = np.array([run(each)[:, 0] - expected for each in stages])
astray = np.abs(gaps) > 1e-5
counts, worst = astray.sum(axis=1), np.abs(gaps).max(axis=1)
assert counts[0] == len(loans) > counts[1] > counts[2] > counts[3] == 0
assert (in_xgboost == in_sql.astype("float32").T).all()
assert not wrong(select(faithful, intercept, odd), renamed).any()

blank, ratio = loans["years_in_job"].isna().to_numpy(), loans["debt_ratio"]
assert not astray[1][~blank & ~astray[2]].any(), "no third cause"
assert (loans.isna().sum() > 0).sum() == 1
splits = forest.left >= 0
on_ratio = forest.threshold[splits & (forest.feature == 2)]
assert np.isin(np.float32(ratio[astray[2]]), on_ratio).all()
kinds = (~astray[1], astray[1] & ~astray[2], astray[2])
dots = [
    (ratio.to_numpy()[:shown][kind[:shown]], gaps[1, :shown][kind[:shown]])
    for kind in kinds
]

typed = 0.33
threshold = np.float32(typed)
stored, edge = float(threshold), boundary(threshold)
neighbour = float(np.nextafter(threshold, np.float32(0)))
assert threshold in on_ratio and neighbour < edge < typed < stored
for each in np.unique(forest.threshold[splits]):
    last_left = np.nextafter(boundary(each), -np.inf)
    assert np.float32(last_left) < each == np.float32(boundary(each))


def disagree(sql: str, rows: pd.DataFrame) -> int:
    margin = booster.predict(xgb.DMatrix(rows), output_margin=True)
    return int((np.abs(run(sql, rows)[:, 0] - margin) > 1e-5).sum())


def shortest(value: str, limit: np.float32, default_left: int) -> str:
    return or_null(f"{value} < {limit!s}", value, default_left)


# Ratios that were computed, and so are a hair off the round number.
computed = loans[:1000].assign(debt_ratio=(ratio[:1000] + 1) - 1)
short_query = select(shortest, intercept)
assert not wrong(short_query).any()
short_wrong = disagree(short_query, computed)
assert short_wrong > 0 == disagree(query, computed)

holes = loans[:500].mask(np.random.RandomState(0).rand(500, 7) < 0.3)
assert disagree(query, holes) == 0
zeros_wrong = wrong(query, loans.fillna(0)).sum()
assert zeros_wrong > 0

database = sqlite3.connect(":memory:")
database.setconfig(sqlite3.SQLITE_DBCONFIG_DQS_DML)  # as most builds have it
loans[:1].to_sql("loans", database)
assert database.execute('SELECT "agee" < 30 FROM loans').fetchone() == (0,)
try:
    database.execute('SELECT loans."agee" < 30 FROM loans')
except sqlite3.OperationalError:
    pass
else:
    raise AssertionError("a misspelt column is refused")
(null_branch,) = database.execute(
    "SELECT CASE WHEN NULL >= 3 THEN 'then' ELSE 'else' END"
).fetchone()
database.close()

log_score = np.log(base_score)
cut = 0.2
cut_margin = np.log(cut / (1 - cut))
probability = booster.predict(xgb.DMatrix(loans))
assert ((run(query)[:, 0] >= cut_margin) == (probability >= cut)).all()
assert len(trees) == forest.trees and FEATURES[2] == "debt_ratio"
