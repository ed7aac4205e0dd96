"""What the fitted steps say about the user's columns: values worth trying, and output names.

It goes by column names, so it is a guess. Nothing rests on it but the choice of probes and labels.
"""

from collections import defaultdict
from numbers import Real
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import FeatureUnion, Pipeline

from leafsum.model.pipeline.unwrap import Steps, working


class Survey:
    def __init__(self, steps: Steps, names: list[str]) -> None:
        self.categories: dict[str, list[Any]] = defaultdict(list)  # that an encoder knows
        self.landmarks: dict[str, list[float]] = defaultdict(list)  # in each bin; missing markers
        self.texts: set[str] = set()  # columns that are split into words
        self._fills: dict[str, Any] = {}  # an imputer's word for missing is no category
        self.outputs = self._chain(steps, names)

    def _chain(self, steps: Steps, names: list[str]) -> list[str]:
        for _, step in working(steps):
            names = self._visit(step, names)
        return names

    def _visit(self, step: Any, names: list[str]) -> list[str]:
        if isinstance(step, FrozenEstimator):
            return self._visit(step.estimator, names)
        if isinstance(step, Pipeline):
            return self._chain(step.steps, names)
        if isinstance(step, FeatureUnion):
            parts = [(label, part, names) for label, part in step.transformer_list]
            return self._branches(step, parts)
        if isinstance(step, ColumnTransformer):
            fitted = list(getattr(step, "feature_names_in_", names))
            fitted += [f"x{at}" for at in range(len(fitted), step.n_features_in_)]
            parts = [
                (label, part, _chosen(fitted, columns))
                for label, part, columns in step.transformers_
            ]
            return self._branches(step, parts)
        names = list(getattr(step, "feature_names_in_", names))
        self._note(step, names)
        return _names_out(step, names)

    def _branches(self, step: Any, parts: list[tuple[str, Any, list[str]]]) -> list[str]:
        prefixed = step.verbose_feature_names_out
        return [
            f"{label}__{name}" if prefixed else name
            for label, part, names in parts
            if names and not (isinstance(part, str) and part == "drop")
            for name in self._visit(part, names)
        ]

    def _note(self, step: Any, names: list[str]) -> None:
        # A later step may meet a column under the name that a ColumnTransformer gave it.
        names = list(map(short_name, names))
        if hasattr(step, "vocabulary_") or hasattr(step, "build_analyzer"):
            self.texts.update(names)
        if getattr(step, "strategy", None) == "constant" and hasattr(step, "statistics_"):
            self._fills.update(zip(names, step.statistics_, strict=False))
        if isinstance(marker := getattr(step, "missing_values", None), Real):
            for name in names:
                self.landmarks[name].append(float(marker))
        for name, edges in zip(names, getattr(step, "bin_edges_", ()), strict=False):
            self.landmarks[name] += ((edges[:-1] + edges[1:]) / 2).tolist()
        for name, known in zip(names, getattr(step, "categories_", ()), strict=False):
            self.categories[name] += [each for each in known if each != self._fills.get(name, ...)]


def short_name(name: str) -> str:
    """The key under which a Survey files a column."""
    return name.rpartition("__")[2] or name


def _chosen(names: list[str], columns: Any) -> list[str]:
    if isinstance(columns, slice):
        ends = [names.index(e) if isinstance(e, str) else e for e in (columns.start, columns.stop)]
        stop = ends[1] + 1 if isinstance(columns.stop, str) else ends[1]
        return names[ends[0] : stop : columns.step]
    columns = np.atleast_1d(columns)
    if columns.dtype.kind in "biu":
        return np.array(names, object)[columns].tolist()
    return [str(name) for name in columns]


def _names_out(step: Any, names: list[str]) -> list[str]:
    """A step that cannot name its outputs is taken to keep its columns."""
    try:
        return [str(name) for name in step.get_feature_names_out(names)]
    except AttributeError, TypeError, ValueError:
        return names
