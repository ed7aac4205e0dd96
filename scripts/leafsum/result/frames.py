"""An Explanation's parts as pandas frames, with the columns of the exports."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leafsum.analysis.change.facts import Change
from leafsum.analysis.explanation import Explanation
from leafsum.export.tables import Coded, Column, FileColumn, feature_columns, tie_columns
from leafsum.model.forest import Feature, Floats, Forest


def of_columns(batches: Iterable[Sequence[Column]], index: pd.Index | None = None) -> pd.DataFrame:
    columns = zip(*batches, strict=True)
    joined = {parts[0][0]: np.concatenate([values for _, values in parts]) for parts in columns}
    return pd.DataFrame(joined, index)


def spelled(columns: Sequence[FileColumn]) -> list[Column]:
    """With texts in place of codes, and None for a blank."""
    return [
        (
            name,
            np.array([*each.texts, None], object)[each.codes] if isinstance(each, Coded) else each,
        )
        for name, each in columns
    ]


def of_contributions(forest: Forest, values: Floats, index: pd.Index) -> pd.DataFrame:
    """With several outputs, the columns have two levels: the output, then the feature."""
    columns = pd.Index([*feature_columns(forest, ids=False), "bias"])
    if forest.outputs > 1:
        levels = [range(forest.outputs), columns]
        columns = pd.MultiIndex.from_product(levels, names=["output", "feature"])
    return pd.DataFrame(values.reshape(len(values), -1), index, columns, copy=False)


def of_ties(explanation: Explanation) -> pd.DataFrame:
    batches = (tie_columns(lines, explanation.private) for lines in explanation.tie_lines())
    frame = of_columns(batches)
    keys = list(frame.filter(like="prediction"))
    ascending = [False] + [True] * len(keys)
    return frame.sort_values(["size", *keys], ascending=ascending, ignore_index=True)


def of_stability(change: Change) -> pd.Series:
    several = len(change.scores) > 1
    names = [f"prediction_{at}" if several else "prediction" for at in range(len(change.scores))]
    names += [change.features[at] for at in sorted(change.shifts)]
    shifts = [each.shift for each in change.scores]
    shifts += [change.shifts[at] for at in sorted(change.shifts)]
    return pd.Series([each.psi for each in shifts], names, name="psi")


def as_shown(feature: Feature, values: Floats) -> NDArray:
    """A column with its categories' names in place of their codes."""
    if not feature.categories:
        return values
    names = np.array(feature.categories, object)
    named = (values >= 0) & (values < len(names))
    shown = values.astype(object)
    shown[named] = names[values[named].astype(np.intp)]
    return shown
