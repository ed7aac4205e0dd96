"""One row of a result."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from leafsum.analysis.results import Explained
from leafsum.export.tables import leaf_columns
from leafsum.result.frames import as_shown, of_contributions
from leafsum.result.pictures import Figure, Pictures


@dataclass(frozen=True, eq=False, repr=False)
class Row:
    label: object  # in the frames' index
    _explained: Explained
    _pictures: Pictures

    def __repr__(self) -> str:
        margin, prediction = (str(np.float32(each)) for each in (self.margin, self.prediction))
        return f"Row {self.label}: margin {margin}, prediction {prediction}"

    @property
    def values(self) -> pd.Series:
        """The features, as the model saw them."""
        features, values = self._explained.forest.features, self._explained.batch.values
        shown = {each.name: as_shown(each, values[:, at])[0] for at, each in enumerate(features)}
        return pd.Series(shown, name=self.label)

    @property
    def margin(self) -> float | list[float]:
        """A list, if the model has several outputs."""
        return self._explained.margin[0].squeeze().tolist()

    @property
    def prediction(self) -> float | list[float]:
        return self._explained.prediction[0].squeeze().tolist()

    @property
    def leaves(self) -> pd.Series:
        return pd.Series({n: ids[0] for n, ids in leaf_columns(self._explained)}, name=self.label)

    @property
    def contributions(self) -> pd.Series:
        """With several outputs, `contributions[k]` is output k's."""
        return of_contributions(
            self._explained.forest, self._explained.contributions, pd.Index([self.label])
        ).iloc[0]

    def waterfall(self, output: int | None = None) -> Figure:
        """From the bias to the prediction. The default output is the likeliest class."""
        return self._pictures.waterfall(self._labelled(), output)

    def ledger(self, output: int | None = None, trees: int = 10) -> Figure:
        """The sum, tree by tree: so many `trees` in words, and one line for the rest."""
        return self._pictures.ledger(self._labelled(), output, trees)

    def _labelled(self) -> Explained:
        """Under its label, since its position may be the label of another row."""
        batch = self._explained.batch
        if isinstance(self.label, int | np.integer) and 0 <= self.label < 2**31:
            batch = replace(batch, rows=np.array([self.label]))
        elif batch.ids is None:
            batch = replace(batch, ids=np.array([str(self.label)], object))
        return replace(self._explained, batch=batch)
