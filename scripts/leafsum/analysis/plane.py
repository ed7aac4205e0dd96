"""The grid of cells into which a model's thresholds cut the plane of two features."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.coalitions import node_shares, node_values
from leafsum.analysis.results import Explained
from leafsum.errors import InputError
from leafsum.model.forest import Floats
from leafsum.model.link import apply_link


@dataclass(frozen=True, eq=False)
class Plane:
    """Cell (i, j) lies at or above i of the first feature's thresholds, and j of the second's."""

    cuts: tuple[Floats, Floats]
    margin: Floats  # (columns, lines)
    prediction: Floats  # (columns, lines)
    rows: NDArray[np.int64]  # (columns, lines) how many of the explained rows lie in each


def plane(explained: Explained, x: int, y: int) -> Plane:
    _demand_plane(explained, x, y)
    forest = explained.forest
    cuts = forest.thresholds(x), forest.thresholds(y)
    # A threshold belongs to the band above it, so it can stand for that band.
    grid = np.meshgrid(*(np.r_[-np.inf, own] for own in cuts), indexing="ij")
    points = np.zeros((grid[0].size, len(forest.features)), np.float32)
    points[:, x], points[:, y] = grid[0].ravel(), grid[1].ravel()
    reached = node_shares(forest, points, (x, y)) > 0
    terms = np.vstack(
        [np.tile(forest.intercept, len(points)), reached * node_values(forest)[:, None]]
    )
    margin = terms.cumsum(axis=0)[-1]  # in float32 and in file order, as XGBoost adds
    prediction = apply_link(forest.link, margin[:, None])
    rows = np.zeros(grid[0].shape, np.int64)
    values = explained.batch.values
    cells = cuts[0].searchsorted(values[:, x], "right"), cuts[1].searchsorted(values[:, y], "right")
    np.add.at(rows, cells, 1)
    return Plane(cuts, margin.reshape(rows.shape), prediction.reshape(rows.shape), rows)


def _demand_plane(explained: Explained, x: int, y: int) -> None:
    forest, batch = explained.forest, explained.batch
    both = f"{forest.names[x]} and {forest.names[y]}"
    if others := sorted(set(forest.tested) - {x, y}):
        names = ", ".join(forest.names[other] for other in others)
        raise InputError(
            f"The model also splits on {names}, so a point on the plane of {both} has no one "
            "score. Use a model that splits on those two features only."
        )
    if x == y or forest.features[x].categorical or forest.features[y].categorical:
        raise InputError(f"{both} make no plane. Choose two different numeric features.")
    if forest.outputs > 1 or batch.base_margin is not None:
        raise InputError("A cell needs one score. Use a model with one output and no base margin.")
    if np.isnan(batch.values[:, [x, y]]).any():
        raise InputError(f"A missing value has no place on the plane of {both}. Drop those rows.")
