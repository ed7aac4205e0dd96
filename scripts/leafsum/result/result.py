"""What `explain` returns."""

from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
lazy import pandas as pd

from leafsum.analysis.change.facts import Change
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.results import Check
from leafsum.errors import InputError
from leafsum.export.tables import (
    change_table,
    decision_table,
    id_columns,
    leaf_columns,
    prediction_columns,
)
from leafsum.model.forest import Floats
from leafsum.result.message import changes, findings, row_data
lazy from leafsum.analysis.change.comparison import Comparison
lazy from leafsum.result import frames
lazy from leafsum.result.pictures import Figure, Pictures
lazy from leafsum.result.row import Row


class Result:
    """Each member is computed, and checked against XGBoost, when it is first asked for."""

    def __init__(
        self,
        explanation: Explanation,
        index: pd.Index | None,
        path: Path | None,
        language: str,
        held: int = 0,
        comparison: Comparison | None = None,
    ) -> None:
        self.path = path  # the report's folder; None if none was written
        self._held = held  # how many rows the report can open
        self._comparison = comparison
        self._explanation, self._given_index, self._language = explanation, index, language

    @property
    def checks(self) -> tuple[Check, ...]:
        """All have passed. Asking for them computes every row's leaves and contributions."""
        return self._explanation.checks

    @cached_property
    def predictions(self) -> pd.DataFrame:
        parts = (work.scored for work in self._explanation.work())
        columns = (id_columns(part.batch) + prediction_columns(part) for part in parts)
        return frames.of_columns(columns, self._index)

    @cached_property
    def leaves(self) -> pd.DataFrame:
        parts = (work.scored for work in self._explanation.work())
        columns = (id_columns(part.batch) + leaf_columns(part) for part in parts)
        return frames.of_columns(columns, self._index)

    @cached_property
    def contributions(self) -> pd.DataFrame:
        """A column for each feature, then `bias`. With several outputs, `[k]` is output k's."""
        values = self._explanation.widened(self._contributions())
        return frames.of_contributions(self._explanation.whole, values, self._index)

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """Each row's side of the cut-off and its main reasons, as in decisions.csv."""
        if (cutoff := self._explanation.cutoff) is None:
            raise InputError("Decisions need a cut-off. Give explain() one, such as cutoff=0.3.")
        tables = (decision_table(work.explained, cutoff) for work in self._explanation.work())
        return frames.of_columns(map(frames.spelled, tables), self._index).drop(columns="row")

    def interactions(self) -> Floats:
        """Shaped as by `pred_interactions`: (rows, [outputs,] features + 1, features + 1)."""
        values = self._explanation.interactions()
        return values[:, 0] if self._explanation.forest.outputs == 1 else values

    @cached_property
    def ties(self) -> pd.DataFrame:
        """A line for each group of rows with one prediction, the largest first.

        `first_row` is a label in the index, as in the other frames.
        """
        ties = frames.of_ties(self._explanation)
        if self._given_index is not None and "first_row" in ties:
            ties["first_row"] = list(self._given_index[ties["first_row"]])
        return ties

    @property
    def metrics(self) -> dict[str, float]:
        """Empty without a target, and for ranking and survival models."""
        metrics = self._explanation.metrics
        return dict(metrics.values.items()) if metrics else {}

    @cached_property
    def change(self) -> pd.DataFrame:
        """Each feature's mean contribution in the baseline and now, as in change.csv."""
        return frames.of_columns([change_table(self._change())])

    @cached_property
    def psi(self) -> pd.Series:
        """Against the baseline: of the prediction and then, given two tables, of each feature."""
        return frames.of_stability(self._change())

    def row(self, key: object) -> Row:
        """The row with that id or, failing that, with that label in the index."""
        found = np.flatnonzero(self._ids == str(key))
        sampled = self._explanation.rows.count < self._explanation.table.rows
        # In a sample, the key may be the id of a row that was left out.
        if not len(found) and not (sampled and len(self._ids)) and key in self._index:
            found = np.atleast_1d(np.arange(len(self._index))[self._index.get_loc(key)])
        if not len(found):
            hint = "The sample may leave it out" if sampled else "See result.predictions"
            raise InputError(f"No explained row has the id or index label {key!r}. {hint}.")
        if len(found) > 1:
            raise InputError(
                f"{len(found):,} rows go by {key!r}. Give each row an id of its own with id=."
            )
        return Row(self._index[found[0]], self._explanation.at(found), self._pictures)

    def importance(self) -> Figure:
        """The features by mean absolute contribution, with their shares of gain and of splits."""
        return self._pictures.importance()

    def beeswarm(self, output: int = 0) -> Figure:
        return self._pictures.beeswarm(output)

    def dependence(self, feature: str, output: int = 0) -> Figure:
        """A feature's contribution against its value."""
        return self._pictures.dependence(feature, output)

    def tree(self, n: int, output: int = 0) -> Figure:
        """Tree `n`, as the dump numbers it. `output` chooses among a vector leaf's values."""
        return self._pictures.tree(n, output)

    def to_shap(self) -> Any:
        """A `shap.Explanation`, for shap's own plots."""
        try:
            import shap
        except ModuleNotFoundError as error:
            raise InputError("to_shap() needs shap. Install it: pip install shap") from error
        forest = self._explanation.forest
        data = np.concatenate([batch.values for batch in self._explanation.rows])
        values = np.moveaxis(self._contributions(), 1, 2)
        values = values[..., 0] if forest.outputs == 1 else values
        named = any(feature.categories for feature in forest.features)
        shown = map(frames.as_shown, forest.features, data.T, strict=True)
        return shap.Explanation(
            values[:, :-1],
            base_values=values[:, -1],
            data=data,
            display_data=np.column_stack(list(shown)) if named else None,
            feature_names=list(forest.names),
        )

    def __repr__(self) -> str:
        opening = [f"Open {self.path / 'index.html'} in a browser."] if self.path else []
        return "\n".join([*self._paragraphs(), *opening])

    def _repr_html_(self) -> str:
        paragraphs = list(map(escape, self._paragraphs()))
        if self.path:
            page = self.path / "index.html"
            link = escape(page.as_uri() if page.is_absolute() else quote(page.as_posix()))
            paragraphs.append(f'Open <a href="{link}" target="_blank">{escape(str(page))}</a>.')
        return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)

    def _paragraphs(self) -> list[str]:
        said = findings(self._explanation, checked=self.path is not None)
        if self._comparison:
            said += changes(self._comparison, checked=self.path is not None)
        return [*said, row_data(self._explanation, self._held)] if self.path else said

    def _change(self) -> Change:
        if not self._comparison:
            raise InputError(
                "There is nothing to compare with. Give explain() baseline_data=, "
                "baseline_model= or both."
            )
        return self._comparison.change

    def _contributions(self) -> Floats:
        return np.concatenate([work.contributions for work in self._explanation.work()])

    @cached_property
    def _pictures(self) -> Pictures:
        return Pictures(self._explanation, self._language)

    @cached_property
    def _index(self) -> pd.Index:
        rows = np.concatenate([batch.rows for batch in self._explanation.rows])
        index = self._given_index
        index = pd.RangeIndex(self._explanation.table.rows) if index is None else index
        return index if len(rows) == len(index) else index[rows]

    @cached_property
    def _ids(self) -> np.ndarray:
        ids = [batch.ids for batch in self._explanation.rows if batch.ids is not None]
        return np.concatenate(ids) if ids else np.empty(0, object)
