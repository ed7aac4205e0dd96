"""Rewrite a forest so that its splits test the user's columns. Node ids and routes stay."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from leafsum.model.forest import Feature, Floats, Forest
from leafsum.model.pipeline.columns import Column
from leafsum.model.pipeline.numbers import rewrite_by_value, rewrite_numbers
from leafsum.model.pipeline.pieces import Pieces, find_pieces, starts
from leafsum.model.pipeline.probe import CONSTANT, MIXED, Prober
from leafsum.model.pipeline.splits import Rewritten, Splits, as_sets
from leafsum.model.pipeline.steps import Encoded

# Values beyond the rows' own, in groups that a step may refuse: a logarithm takes no negative.
_MODEST, _LARGE = 10.0 ** np.arange(-3, 7), 10.0 ** np.arange(8, 20, 2)
_LADDER = [_MODEST, [0], -_MODEST, _LARGE, -_LARGE, [1e-30]]


@dataclass(frozen=True, eq=False)
class Translation:
    features: dict[int, Rewritten]  # by the position of the user's column
    source: NDArray[np.intp]  # (XGBoost's columns,) a key of `features`, or CONSTANT or MIXED
    nodes: dict[int, NDArray[np.intp]]  # the splits of each


def translate(
    forest: Forest, prober: Prober, landmarks: list[list[float]], encoded: Encoded
) -> Translation:
    """Every row of `encoded` is held against the result. A column that fails stays MIXED."""
    columns = dict(enumerate(prober.columns))
    levels = prober.answers({at: each.levels for at, each in columns.items() if len(each.levels)})
    beyond = _beyond(prober, landmarks)

    extras: dict[int, list[pd.Series]] = {at: [] for at in columns}
    for at, column in columns.items():
        if at in beyond:
            extras[at].append(column.numbers(beyond[at][np.abs(beyond[at]) <= _MODEST[-1]]))
        if at in levels:
            extras[at].append(column.levels)
    source = _trace(prober, extras, len(forest.features))
    # Only now, since each column that a step such as PCA refuses to miss costs a call of its own.
    blanks = prober.answers({at: columns[at].blank() for at in set(source[source >= 0].tolist())})
    for at in blanks:
        if at in beyond or columns[at].blank().dtype == columns[at].cells.dtype:
            extras[at] += [columns[at].blank()] * 8  # an imputer may fill it from other columns
    if blanks:
        source = _trace(prober, extras, len(forest.features))

    tested = np.flatnonzero(forest.left >= 0)
    owner = source[forest.feature[tested]]
    reached = np.unique(source[source >= 0]).tolist()
    splits = {at: Splits(forest, tested[owner == at]) for at in reached}
    searched = [at for at in reached if at in beyond and len(splits[at].nodes)]
    points = {at: np.union1d(starts(columns[at]), beyond[at]) for at in searched}
    pieces = find_pieces(prober, splits, points)

    features: dict[int, Rewritten] = {}
    for at, own in splits.items():
        real = own.read(encoded, len(columns[at].cells))
        found = _rewrite(columns[at], own, real, blanks.get(at), levels.get(at), pieces.get(at))
        if found:
            features[at] = found
        else:
            source[source == at] = MIXED
    source[np.intersect1d(np.flatnonzero(source == CONSTANT), forest.tested).astype(int)] = MIXED
    return Translation(features, source, {at: splits[at].nodes for at in features})


def _beyond(prober: Prober, landmarks: list[list[float]]) -> dict[int, Floats]:
    """For each numeric column, values that the steps accept, for what-ifs outside the rows."""
    numeric = [at for at, column in enumerate(prober.columns) if column.kind == "number"]
    groups = [dict.fromkeys(numeric, np.array(rungs)) for rungs in _LADDER]
    groups.append({at: np.array(landmarks[at]) for at in numeric})
    found = {at: np.empty(0, np.float32) for at in numeric}

    def add_accepted(group: Mapping[int, ArrayLike]) -> set[int]:
        points = {at: np.array(some, np.float32) for at, some in group.items()}
        points = {at: some[np.isfinite(some)] for at, some in points.items()}
        probes = {at: prober.columns[at].numbers(some) for at, some in points.items() if len(some)}
        accepted = set(prober.answers(probes, strict=True))
        found.update({at: np.union1d(found[at], points[at]) for at in accepted})
        return accepted

    done = add_accepted({at: np.concatenate([each[at] for each in groups]) for at in numeric})
    for group in groups:
        add_accepted({at: some for at, some in group.items() if at not in done})
    return found


def _trace(prober: Prober, extras: dict[int, list[pd.Series]], width: int) -> NDArray[np.intp]:
    # Values that pass one by one may fail together, as 0 / 0 does.
    for tried in (extras, {}):
        try:
            return prober.trace(tried)
        except Exception:
            continue
    return np.full(width, MIXED)


def _rewrite(
    column: Column,
    splits: Splits,
    real: Floats,
    blank: Encoded | None,
    levels: Encoded | None,
    pieces: Pieces | None,
) -> Rewritten | None:
    """`real` is what the splits test in the user's rows; the rest is what the probes found."""
    if column.kind == "opaque":
        return None
    # Where the steps refuse a missing value, the splits keep XGBoost's own default.
    if_missing = splits.read(blank, 1) if blank else np.full_like(real[:1], np.nan)
    missing_left, missing = splits.go_left(if_missing)[:, 0], np.isnan(column.values)
    if not splits.agree(real[missing], if_missing):
        return None
    if column.kind == "number":
        if not len(splits.nodes):
            return Rewritten(Feature(column.name), column.values, missing_left, missing_left)
        found = pieces and rewrite_numbers(column, splits, pieces, missing_left, real)
        return found or rewrite_by_value(column, splits, missing_left, real)
    if not levels:
        return None
    table = splits.read(levels, len(column.levels))
    if not splits.agree(real[~missing], table[column.values[~missing].astype(int)]):
        return None
    left = splits.go_left(table)
    return as_sets(column.name, column.categories, left, missing_left, column.values)


def rewrite_forest(
    forest: Forest, translation: Translation, kept: list[int], names: list[str]
) -> tuple[Forest, NDArray[np.intp]]:
    """The forest in the user's columns, then the `kept` outputs, under their `names`.

    Also which feature each of XGBoost's columns belongs to, or -1.
    """
    owner = np.full(len(forest.features), -1)
    owner[kept] = len(translation.features) + np.arange(len(kept))
    threshold, default_left = forest.threshold.copy(), forest.default_left.copy()
    swapped, apart_left = np.zeros((2, len(threshold)), bool)
    sets = dict(forest.category_sets)
    for index, (at, found) in enumerate(translation.features.items()):
        nodes = translation.nodes[at]
        owner[translation.source == at] = index
        swapped[nodes] = found.swapped
        threshold[nodes] = 0 if found.threshold is None else found.threshold
        default_left[nodes] = found.missing_left != found.swapped
        if found.apart_left is not None:
            apart_left[nodes] = found.apart_left != found.swapped
        for node in nodes.tolist():
            sets.pop(node, None)
        sets.update(zip(nodes.tolist(), found.sets, strict=False))
    features = [found.feature for found in translation.features.values()]
    features += [replace(forest.features[at], name=names[at]) for at in kept]
    rewritten = replace(
        forest,
        features=tuple(features),
        named=True,
        left=np.where(swapped, forest.right, forest.left),
        right=np.where(swapped, forest.left, forest.right),
        feature=np.where(forest.left >= 0, owner[forest.feature], -1).astype(np.int32),
        threshold=threshold,
        default_left=default_left,
        category_sets=dict(sorted(sets.items())),
        derived=forest.feature,
        apart_left=apart_left if any(each.apart is not None for each in features) else None,
    )
    return rewritten, owner
