"""A path, a Booster or a scikit-learn wrapper, as bytes and the settings that no file holds."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from leafsum.errors import InputError
from leafsum.model.bundle import read_model_bytes
from leafsum.model.document import ONLY_XGBOOST


@dataclass(frozen=True)
class Source:
    data: bytes
    stops_at_best: bool  # a Booster's own `predict` uses every round; a wrapper's does not
    missing: float | None = None
    classes: tuple[str, ...] | None = None


def is_wrapped(source: object) -> bool:
    """Whether it is one of scikit-learn's objects that hold other models, such as a Pipeline."""
    base, xgboost = sys.modules.get("sklearn.base"), sys.modules.get("xgboost")
    if not (base and xgboost and isinstance(source, base.BaseEstimator)):
        return False
    holds = any(name in vars(source) for name in ("steps", "estimator", "estimators", "regressor"))
    return holds and not isinstance(source, xgboost.XGBModel)


def read_source(source: object) -> Source:
    if isinstance(source, str | os.PathLike):
        return Source(read_model_bytes(Path(source)), stops_at_best=True)
    if isinstance(source, bytes | bytearray):  # from save_raw
        return Source(bytes(source), stops_at_best=True)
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
    raise InputError(_not_a_model(source))


def _not_a_model(source: object) -> str:
    """Names the object's library, since others also have a Booster."""
    kind = source if isinstance(source, type) else type(source)
    library = kind.__module__.partition(".")[0]
    name = kind.__name__ if library in ("builtins", "__main__") else f"{library}.{kind.__name__}"
    if kind is source:
        return f"{name} is a class. Give a fitted model."
    if hasattr(source, "get_booster"):  # Spark's models, among others
        remedy = "Give the one inside it: model.get_booster()."
    elif isinstance(source, dict) and "booster" in source:  # what xgboost.dask.train returns
        remedy = "Give the one inside it: model['booster']."
    elif hasattr(source, "get_raw_model"):  # MLflow's pyfunc
        remedy = "Give the one inside it, model.get_raw_model(), or the MLflow model's folder."
    elif hasattr(source, "predict") or library in ("lightgbm", "catboost"):
        remedy = ONLY_XGBOOST
    else:
        remedy = (
            "Give an xgboost.Booster, a fitted wrapper such as XGBClassifier, or the path of a "
            "saved model; the model comes first, and then the rows."
        )
    return f"A {name} is not an XGBoost model. {remedy}"
