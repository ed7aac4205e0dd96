import json

import numpy as np
import pandas as pd
import xgboost as xgb
from scipy.sparse import csr_matrix

from leafsum.export.study import study
from leafsum.model.load import load_model

from lesson import (
    X,
    adelie,
    alone,
    binary,
    bird,
    booster,
    coded,
    complete,
    dense,
    from_dense,
    from_sparse,
    grouped,
    is_adelie,
    islands,
    loaded,
    on_dense,
    predict,
    predict_codes,
    refusal,
    species,
    stored,
    stump,
    wrapper,
    x,
)

penguins = study("penguins", booster, X, species)
explained = penguins.explained
forest = explained.forest
truth = species.cat.codes.to_numpy()
assert list(species.cat.categories) == ["Adelie", "Chinstrap", "Gentoo"]
assert list(islands) == ["Biscoe", "Dream", "Torgersen"]
assert (explained.prediction.argmax(axis=1) == truth).all()

# Neither interface needs enable_categorical.
by_default = xgb.XGBClassifier(n_estimators=1).fit(X, truth).get_booster()
assert booster.feature_types[0] == by_default.feature_types[0] == "c"

unmeasured = np.flatnonzero(X["bill_length_mm"].isna())
assert list(unmeasured) == [3, 271]
assert X.iloc[unmeasured, 1:].isna().all(axis=None)
assert X["island"].notna().all() and X["island"][271] == "Biscoe"
assert X["island"][3] == "Torgersen"
assert not forest.default_left[0] and forest.feature[0] == 1
assert list(explained.leaves[[3, 271], 0]) == [6, 8]
assert list(forest.category_sets[2]) == [2]

measured = predict(adelie)
blanked = predict(adelie.assign(bill_length_mm=np.nan))
assert truth[30] == measured.argmax() == 0 and blanked.argmax() == 1
assert X["island"][30] == "Dream"
assert X["bill_length_mm"][30] < forest.threshold[0]


def blank_goes_left(data: xgb.DMatrix, **more: str) -> bool:
    model = xgb.train(stump | more, data, 1)
    return load_model(model).forest.default_left[0]


assert blank_goes_left(xgb.DMatrix(x, label=[0, 0, 1, 1, 0]))
assert not blank_goes_left(xgb.DMatrix(x, label=[0, 0, 1, 1, 1]))
assert not blank_goes_left(complete)
assert blank_goes_left(complete, tree_method="exact")


def mistakes_without(column: str) -> int:
    rows = X.assign(**{column: X[column].where(np.zeros(len(X), bool))})
    found = booster.predict(xgb.DMatrix(rows))
    return (found.argmax(axis=1) != truth).sum()


mistakes = [mistakes_without(column) for column in X]
assert mistakes[0] == max(mistakes) and mistakes[1] > max(mistakes[2:])

# Tree 1 parts the same islands either way, with the sides exchanged.
by_sets = load_model(grouped).forest
assert list(forest.category_sets[forest.offsets[1]]) == [1]
assert list(by_sets.category_sets[by_sets.offsets[1]]) == [0, 2]
config = json.loads(booster.save_config())["learner"]["gradient_booster"]
onehot_limit = int(config["tree_train_param"]["max_cat_to_onehot"])
assert onehot_limit > 10**9
assert {len(codes) for codes in forest.category_sets.values()} == {1}

right, wrong = predict(bird), predict_codes(alone)
assert truth[300] == right.argmax() == 1 and X["island"][300] == "Dream"
assert (predict(alone) == right).all() and (predict_codes(bird) == right).all()
on_biscoe = predict(bird.assign(island=pd.Categorical(["Biscoe"], islands)))
assert (wrong == on_biscoe).all() and wrong.argmax() != 1
no_island = predict(bird.assign(island=pd.Categorical([None], islands)))

assert "not in the training set" in refusal
assert stored == "上海北京".encode()

changed = (from_dense != from_sparse).sum()
flipped = ((from_dense > 0.5) != (from_sparse > 0.5)).sum()
assert flipped > 0
on_sparse = xgb.train(
    binary, xgb.DMatrix(csr_matrix(dense), label=is_adelie), 10
)
assert (
    on_sparse.predict(xgb.DMatrix(dense, missing=0))
    == on_sparse.predict(xgb.DMatrix(csr_matrix(dense)))
).all()
stored_zeros = csr_matrix(np.ones_like(dense))
stored_zeros.data[:] = dense.ravel()
assert (on_dense.predict(xgb.DMatrix(stored_zeros)) == from_dense).all()

before = wrapper.predict_proba(coded)
assert np.isnan(loaded.missing)
assert (loaded.predict_proba(coded)[271] != before[271]).all()
assert (loaded.set_params(missing=-999).predict_proba(coded) == before).all()

zero_filled = predict(adelie.assign(bill_length_mm=0.0))
assert zero_filled.argmax() == 0
