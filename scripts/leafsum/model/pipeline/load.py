"""A Pipeline or a search, and the rows that it is to explain, read into a Model."""

import os
import warnings
from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import is_classifier
from sklearn.utils import _safe_indexing

from leafsum.errors import InputError
from leafsum.model.load import Rounds, load_model
from leafsum.model.model import Model
from leafsum.model.pipeline.columns import Raw, read_column, read_raw
from leafsum.model.pipeline.facts import Piped
from leafsum.model.pipeline.probe import MIXED, Prober
from leafsum.model.pipeline.referee import SummingReferee
from leafsum.model.pipeline.steps import Encoded, Transformer
from leafsum.model.pipeline.survey import Survey, short_name
from leafsum.model.pipeline.translate import Translation, rewrite_forest, translate
from leafsum.model.pipeline.unwrap import Unwrapped, unwrap

_ASKED_ROWS = 1000  # to ask about every row would be to transform them all twice
_LISTED_OUTPUTS = 100  # of more, such as a vocabulary, only those that a split tests are features


def load_pipeline(source: Any, X: Any, rounds: Rounds = "best") -> Model:
    inner = unwrap(source)
    model = load_model(inner.model, rounds=rounds)
    forest = model.forest
    if isinstance(X, str | os.PathLike):
        raise InputError(
            f"A {type(source).__name__} needs its rows with the types that they had in training, "
            "which a file does not keep. Read the file as you did then, and give the frame."
        )
    fitted_names = _fitted_names(inner)
    raw = read_raw(X, fitted_names)
    transform = Transformer(inner.steps, forest.features, model.missing)
    encoded = _transformed(transform, raw, type(source).__name__)

    names = _column_names(raw, fitted_names)
    survey = Survey(inner.steps, names)
    for feature in forest.features:  # XGBoost may encode categories itself
        survey.categories[short_name(feature.name)] += feature.categories or ()
    translation = Translation({}, np.full(len(forest.features), MIXED), {})
    if raw.frame is not None:
        columns = [
            read_column(name, cells, survey.categories[key], key in survey.texts)
            for name, (_, cells) in zip(names, raw.frame.items(), strict=True)
            for key in [short_name(name)]
        ]
        landmarks = [survey.landmarks[short_name(name)] for name in names]
        translation = translate(forest, Prober(transform, raw, columns), landmarks, encoded)

    kept = np.flatnonzero(translation.source == MIXED).tolist()
    if len(kept) > _LISTED_OUTPUTS:
        kept = sorted(set(kept) & set(forest.tested)) or kept[:1]
    outputs = _output_names(survey.outputs, model, names, inner)
    rewritten, owner = rewrite_forest(forest, translation, kept, outputs)
    own = [each.values for each in translation.features.values()]
    values = np.column_stack([*own, encoded.dense(columns=kept)])

    asked = np.unique(np.linspace(0, len(values) - 1, _ASKED_ROWS).astype(np.int64))
    if forest.rounds != (model.best_round or model.total_rounds):
        asked = asked[:0]
    piped = Piped(
        kind=type(source).__name__,
        width=len(forest.features),
        outputs=tuple(outputs[at] for at in kept),
        cutoff=inner.cutoff,
        named=raw.named,
        values=values,
        encoded=encoded.dense,
        asked=asked,
        answers=_own_predictions(source, raw, asked, model),
    )
    referee = SummingReferee(model.referee, owner, len(rewritten.features))
    return replace(model, forest=rewritten, referee=referee, missing=np.nan, pipeline=piped)


def _fitted_names(inner: Unwrapped) -> list[str] | None:
    first = inner.steps[0][1] if inner.steps else inner.model
    names = getattr(first, "feature_names_in_", None)
    return None if names is None else [str(name) for name in names]


def _column_names(raw: Raw, fitted: list[str] | None) -> list[str]:
    if raw.frame is None:
        return []
    if raw.named:
        return list(raw.frame.columns)
    count = raw.frame.shape[1]
    return fitted if fitted and len(fitted) == count else [f"f{at}" for at in range(count)]


def _transformed(transform: Transformer, raw: Raw, kind: str) -> Encoded:
    if raw.frame is not None and not len(raw.frame):
        raise InputError("The table has no rows. Give at least one row of data.")
    try:
        encoded = transform(deepcopy(raw.given))  # a step may write into what it is given
    except Exception as error:  # a user's step may raise anything
        raise InputError(
            f"The {kind} cannot take these rows: {str(error).strip().rstrip('.')}. Give them as "
            "its own predict takes them: untransformed, with the columns of training."
        ) from error
    if (column := encoded.infinite()) is not None:
        raise InputError(
            f"The {kind} turns a value into an infinity, in its output column {column} (counted "
            "from 0). XGBoost takes only finite numbers. Correct or leave out such rows."
        )
    return encoded


def _output_names(
    surveyed: list[str], model: Model, given: list[str], inner: Unwrapped
) -> list[str]:
    """An output must not pass for the user's column of the same name: its units may differ."""
    forest = model.forest
    distinct = len(surveyed) == len(set(surveyed)) == len(forest.features)
    names = surveyed if distinct and not forest.named else forest.names
    step = inner.steps[-1][0] if inner.steps else "xgboost"
    taken = set(given)
    return [f"{step}__{name}" if name in taken else name for name in names]


def _own_predictions(
    source: Any, raw: Raw, asked: NDArray[np.int64], model: Model
) -> NDArray[np.floating]:
    """Shaped as by `Booster.predict`."""
    if not len(asked):
        return np.empty((0, 0))
    rows = _safe_indexing(raw.given, asked)
    with warnings.catch_warnings(action="ignore"):
        if not is_classifier(source) or model.forest.link == "argmax":
            return np.reshape(source.predict(rows), (len(asked), -1))
        # With two classes, the first column is one minus the second.
        return source.predict_proba(rows)[:, -model.forest.outputs :]
