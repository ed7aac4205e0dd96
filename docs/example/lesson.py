# %% models
from loan_book import FEATURES, loan_book
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from xgboost import XGBClassifier


def fit(rows, steps, rounds):
    classifier = XGBClassifier(
        n_estimators=rounds, max_depth=3, learning_rate=0.15, n_jobs=1
    )
    pipeline = make_pipeline(make_column_transformer(*steps), classifier)
    return pipeline.fit(rows[[*FEATURES, "purpose"]], rows["default"])


book = loan_book()
past, before = book[:8000], book[8000:]
after = loan_book(4000, seed=1, shift=1)

# The earlier model had less history, and no use for two of the columns.
fewer = [name for name in FEATURES if name != "years_in_job"]
earlier = fit(past[:4000], [("passthrough", fewer)], 30)
current = fit(
    past,
    [
        (SimpleImputer(strategy="median", add_indicator=True), FEATURES),
        (OneHotEncoder(handle_unknown="ignore"), ["purpose"]),
    ],
    50,
)
