"""XGBoost itself, which every number of ours is checked against."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

# Importing XGBoost takes a second or more, which a refusal should not cost.
lazy import xgboost

from leafsum.errors import InputError
from leafsum.model.document import damaged
from leafsum.model.forest import Floats, Ints
from leafsum.model.learner import Learner
from leafsum.model.rewrite import first_rounds
from leafsum.model.task import TASKS
from leafsum.model.vectors import copied_from

type Rows = Floats | xgboost.DMatrix


def xgboost_version() -> str:
    return xgboost.__version__


# To ask whether an array is sparse, XGBoost imports scipy.sparse, which takes a quarter of a small
# report's time. A program that owns its process may list it here.
hidden_modules: list[str] = []


@contextmanager
def _hiding_modules() -> Iterator[None]:
    hidden = {name for name in hidden_modules if name not in sys.modules}
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


class Referee:
    """XGBoost's outputs for the first `rounds` rounds of a model.

    `values` is float32 (rows, features), with categories as codes and NaN for missing values.
    `base_margin` is (rows, outputs), and replaces the intercept. A `matrix` stands for both.
    """

    def __init__(self, learner: Learner, rounds: int) -> None:
        self._trees = int(learner.round_starts[rounds])
        self._copied_from = copied_from(learner, self._trees)
        self._outputs, self._features = learner.outputs, learner.features
        link = TASKS[learner.objective["name"]].link
        self._predictions = 1 if link == "argmax" else learner.outputs
        try:
            with xgboost.config_context(verbosity=0):
                self._booster = xgboost.Booster(model_file=first_rounds(learner, rounds))
            # XGBoost checks some parameters only when it first predicts.
            self.prediction(np.full((1, learner.features), np.nan, np.float32))
        except (xgboost.core.XGBoostError, UnicodeDecodeError) as error:
            reason = re.sub(r"^\[.*?\] \S+ ", "", str(error).partition("\n")[0]).rstrip(". ")
            installed = tuple(map(int, xgboost.__version__.split(".")[:2]))
            if learner.version[:2] > installed:
                raise InputError(
                    f"XGBoost {xgboost.__version__} cannot read this model ({reason}). It needs "
                    f"XGBoost {learner.saved_by}, which saved it: pip install --upgrade xgboost"
                ) from error
            raise damaged(f"XGBoost rejects it ({reason})") from error

    def matrix(self, values: Floats, base_margin: Floats | None = None) -> xgboost.DMatrix:
        """For several questions about the same rows, which XGBoost then copies and sums once."""
        # XGBoost accepts too few columns, and then misroutes rows.
        if values.shape[1:] != (self._features,):
            raise ValueError(f"Expected (rows, {self._features}) values, got {values.shape}.")
        with xgboost.config_context(verbosity=0), _hiding_modules():
            return xgboost.DMatrix(values, base_margin=base_margin)

    def leaves(self, values: Rows, base_margin: Floats | None = None) -> Ints:
        """Node ids, (rows, trees), with a column for each of the Forest's trees."""
        leaves = self._predict(values, base_margin, pred_leaf=True)
        ids = leaves.reshape(-1, self._trees).astype(np.int32)
        return ids if self._copied_from is None else ids[:, self._copied_from]

    def margin(self, values: Rows, base_margin: Floats | None = None) -> Floats:
        """(rows, outputs)"""
        margin = self._predict(values, base_margin, output_margin=True)
        return margin.reshape(-1, self._outputs)

    def prediction(self, values: Rows, base_margin: Floats | None = None) -> Floats:
        """(rows, outputs), or (rows, 1) for multi:softmax."""
        return self._predict(values, base_margin).reshape(-1, self._predictions)

    def contributions(self, values: Floats, base_margin: Floats | None = None) -> Floats:
        """(rows, outputs, features + 1), with the bias last."""
        contributions = self._predict(values, base_margin, pred_contribs=True)
        return contributions.reshape(len(values), self._outputs, self._features + 1)

    def interactions(self, values: Floats, base_margin: Floats | None = None) -> Floats:
        """(rows, outputs, features + 1, features + 1)"""
        interactions = self._predict(values, base_margin, pred_interactions=True)
        return interactions.reshape(len(values), self._outputs, *[self._features + 1] * 2)

    def dump(self) -> str:
        """The trees as text, with statistics, as `Booster.dump_model` writes them."""
        trees = self._booster.get_dump(with_stats=True)
        return "".join(f"booster[{number}]:\n{tree}" for number, tree in enumerate(trees))

    def _predict(self, values: Rows, base_margin: Floats | None, **mode: Any) -> Floats:
        matrix = self.matrix(values, base_margin) if isinstance(values, np.ndarray) else values
        with xgboost.config_context(verbosity=0):
            return self._booster.predict(matrix, validate_features=False, **mode)
