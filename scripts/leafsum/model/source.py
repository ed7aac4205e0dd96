"""A path, a Booster or a scikit-learn wrapper, as bytes and the settings that no file holds."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from leafsum.errors import InputError
from leafsum.model.document import read_file


@dataclass(frozen=True)
class Source:
    data: bytes
    stops_at_best: bool  # a Booster's own `predict` uses every round; a wrapper's does not
    missing: float | None = None
    classes: tuple[str, ...] | None = None


def read_source(source: object) -> Source:
    if isinstance(source, str | os.PathLike):
        return Source(read_file(Path(source)), stops_at_best=True)
    # Whoever holds one of XGBoost's objects has imported it already.
    xgboost = sys.modules.get("xgboost")
    if xgboost and isinstance(source, xgboost.Booster):
        try:
            return Source(bytes(source.save_raw("ubj")), stops_at_best=False)
        except xgboost.core.XGBoostError as error:
            raise InputError(
                "The Booster holds no model. Train it with xgboost.train, or call load_model."
            ) from error
    if xgboost and isinstance(source, xgboost.XGBModel):
        if not source.__sklearn_is_fitted__():
            raise InputError(f"The {type(source).__name__} is not fitted. Call fit(X, y) first.")
        classes = getattr(source, "classes_", None)
        return Source(
            read_source(source.get_booster()).data,
            stops_at_best=True,
            missing=None if source.missing is None else float(source.missing),
            classes=None if classes is None else tuple(map(str, classes)),
        )
    raise InputError(
        f"A {type(source).__name__} is not an XGBoost model. Give a Booster, a fitted wrapper "
        "such as XGBClassifier, or the path of a saved model. For a pipeline, give pipeline[-1] "
        "and the rows from pipeline[:-1].transform(X); for a search, give its best_estimator_."
    )
