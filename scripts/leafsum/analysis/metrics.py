"""How well the predictions match a target, in the measures that suit the objective."""

from collections import defaultdict
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.decisions.rule import has_cutoff
from leafsum.analysis.decisions.scores import Scores
from leafsum.analysis.results import LossName, MetricName, Metrics, Scored
from leafsum.errors import InputError
from leafsum.model.forest import Floats, Forest
from leafsum.model.load import Model

Doubles = NDArray[np.float64]
Terms = dict[MetricName, NDArray]  # per row and target; a metric is their mean
Definition = Literal["each_label", "pooled_targets", "raw_margin", "each_quantile", "of_the_mean"]


def definitions(forest: Forest) -> tuple[Definition, ...]:
    """Where these metrics differ from scikit-learn's of the same name, given the predictions.

    Each is a key of the labels' `metrics` catalogue, which says how.
    """
    task, several = forest.task, forest.outputs > 1
    applies: dict[Definition, bool] = {
        "each_label": task.kind == "binary" and several,
        "pooled_targets": task.kind in ("regression", "count") and several,
        "raw_margin": task.kind == "binary" and task.link == "identity",
        "each_quantile": task.kind == "quantile" and several,
        "of_the_mean": task.kind == "normal",
    }
    return tuple(name for name, holds in applies.items() if holds)


class Scorer:
    def __init__(self, model: Model) -> None:
        self._task, self._outputs = model.forest.task, model.forest.outputs
        self._quantiles = np.array(model.quantiles) if model.quantiles else None
        self._expectile = model.expectile
        self._rows = 0
        self._sums: dict[MetricName, Doubles] = defaultdict(lambda: np.zeros(1))
        self._loss: LossName = "absolute_error"
        # Per batch, for R²: the count, mean and squared deviations of the target.
        self._moments: list[tuple[int, Doubles, Doubles]] = []
        # For the AUC and the cut-offs, which need every score.
        ranked = self._task.kind == "binary" or has_cutoff(model.forest)
        self.scores = [Scores() for _ in range(self._outputs if ranked else 0)]
        self._soft_labels = False

    def add(self, explained: Scored) -> Floats | None:
        """Score a batch, and return each row's loss."""
        target = explained.batch.target
        if target is None or self._task.loss is None:
            for scores, column in zip(self.scores, explained.prediction.T, strict=False):
                scores.add(column, None)
            return None
        known = ~np.isnan(target).any(axis=1)
        self._validate(target[known], explained.batch.rows[known])
        for output, scores in enumerate(self.scores):
            scores.add(explained.prediction[:, output], np.where(known, target[:, output], np.nan))
        loss = np.full(len(target), np.nan, np.float32)
        if known.any():
            margin = explained.margin[known].astype(np.float64)
            with np.errstate(all="ignore"):  # a metric that is not finite is left out
                terms, losses = self._terms(target[known], margin, explained.prediction[known])
                loss[known] = losses.mean(axis=1)
            for name, values in terms.items():
                self._sums[name] = self._sums[name] + values.sum(axis=0)
            self._rows += int(known.sum())
        return loss

    def metrics(self) -> Metrics | None:
        if not self._rows:
            return None
        values = {name: float(sums.mean()) / self._rows for name, sums in self._sums.items()}
        if self._moments:
            values["rmse"] **= 0.5
            values["r2"] = self._r2()
        if "rmsle" in values:
            values["rmsle"] **= 0.5
        if self._soft_labels:
            del values["accuracy"]
        elif self._task.kind == "binary" and self._task.loss != "hinge":
            values = {"auc": float(np.mean([scores.auc() for scores in self.scores])), **values}
        finite = {name: value for name, value in values.items() if np.isfinite(value)}
        return Metrics(self._rows, finite, self._loss)

    def _validate(self, target: Doubles, rows: NDArray[np.int64]) -> None:
        classes = self._task.kind == "multiclass"
        wanted = self._task.targets(self._outputs)
        if target.shape[1] != wanted:
            raise InputError(
                f"The model predicts {wanted} target(s), but {target.shape[1]} were given. "
                "Give one target column for each, or none."
            )
        if classes:
            valid = np.isin(target, np.arange(self._outputs))
            expected = f"class numbers from 0 to {self._outputs - 1}"
        elif self._task.kind == "binary":
            valid, expected = (target >= 0) & (target <= 1), "labels from 0 to 1"
        else:
            return
        if not valid.all():
            row, column = np.argwhere(~valid)[0]
            raise InputError(
                f"The target of row {rows[row]} is {target[row, column]:g}, but the model was "
                f"trained on {expected}. Code the target as in training, or leave it out."
            )

    def _terms(self, target: Doubles, margin: Doubles, prediction: Floats) -> tuple[Terms, Doubles]:
        """The metrics' terms and the losses. Log losses come from margins, which never saturate."""
        if self._task.kind == "multiclass":
            self._loss = "log_loss"
            own = np.take_along_axis(margin, target.astype(np.intp), axis=1)
            loss = np.logaddexp.reduce(margin, axis=1, keepdims=True) - own
            right = margin.argmax(axis=1, keepdims=True) == target
            return {"accuracy": right, "log_loss": loss}, loss
        if self._task.kind == "binary":
            self._soft_labels |= not np.isin(target, (0, 1)).all()
            terms: Terms = {"accuracy": (margin > 0) == target}
            if self._task.loss == "hinge":
                self._loss = "hinge_loss"
                return terms, np.maximum(0, 1 - (2 * target - 1) * margin)
            self._loss = "log_loss"
            terms["log_loss"] = np.logaddexp(0, margin) - target * margin
            return terms, terms["log_loss"]

        if self._task.kind == "normal":
            prediction = prediction[:, :1]
        error = target - prediction
        if self._quantiles is not None:
            self._loss = "pinball_loss"
            loss = np.maximum(self._quantiles * error, (self._quantiles - 1) * error)
            return {"pinball_loss": loss}, loss
        terms, ratio = {}, target / prediction
        if self._task.loss == "poisson":
            terms["poisson_deviance"] = 2 * (np.where(target, target * np.log(ratio), 0) - error)
        if self._task.loss == "gamma":
            terms["gamma_deviance"] = 2 * (ratio - np.log(ratio) - 1)
        if self._task.loss == "squared_log":
            terms["rmsle"] = (np.log1p(target) - np.log1p(prediction, dtype=np.float64)) ** 2
        if self._task.loss == "normal":
            log_variance = margin[:, 1:]
            surprise = np.log(2 * np.pi) + log_variance + error**2 / np.exp(log_variance)
            terms["normal_log_loss"] = surprise / 2
        if self._expectile is not None:
            terms["expectile_loss"] = np.abs(self._expectile - (error < 0)) * error**2
        self._moments.append((len(target), target.mean(axis=0), target.var(axis=0) * len(target)))
        return terms | {"rmse": error**2, "mae": np.abs(error)}, np.abs(error)

    def _r2(self) -> float:
        counts, means, squares = map(np.array, zip(*self._moments, strict=True))
        spread = squares.sum(axis=0) + counts @ (means - counts @ means / self._rows) ** 2
        # A constant target has no R², even if rounding leaves it a trace of spread.
        if (spread <= self._rows * (1e-12 * means[0]) ** 2).any():
            return np.nan
        return float(np.mean(1 - self._sums["rmse"] / spread))
