"""A model and its rows as classic scripts, which a page can load from file://.

    model, rows = model_payload(forest), rows_payload(batch)
    Drawing(..., scripts=model.scripts | rows.scripts)

Put each `name` in an attribute. The browser decodes it with `Leafsum.model(name)` or
`Leafsum.rows(name)`: see templates/scripts/engine/decode.js. Names are hashes of the content,
so figures and pages that show the same model share one file.
"""

import base64
import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from leafsum.model.forest import Forest
from leafsum.table.batch import Batch


@dataclass(frozen=True)
class Payload:
    name: str
    scripts: dict[str, bytes]  # for Drawing.scripts
    fields: dict[str, Any] = field(compare=False)  # for a page that packs them in its own way


def payload(kind: str, **fields: Any) -> Payload:
    """JSON values and arrays, which `Leafsum.data(name)` returns as flat typed arrays."""
    arrays = {key: _packed(value) for key, value in fields.items() if isinstance(value, np.ndarray)}
    plain = {key: value for key, value in fields.items() if key not in arrays}
    # The arrays can be a hundred megabytes, so they are copied once, and not by way of `json`.
    parts = [b"[", json.dumps(plain, separators=(",", ":"), allow_nan=False).encode(), b",{"]
    for key, (element, data) in arrays.items():
        parts += [f'"{key}":["{element}","'.encode(), data, b'"],']
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    name = f"{kind}-{digest.hexdigest()[:12]}"
    opening = f'(window.leafsumData ??= {{}})["{name}"] = '.encode()
    return Payload(name, {f"{name}.js": b"".join([opening, *parts, b"}];\n"])}, fields)


def _once[T](make: Callable[[T], Payload]) -> Callable[[T], Payload]:
    """Several figures, in each language, ask for the same. It is kept as long as its source is."""
    made: WeakKeyDictionary[T, Payload] = WeakKeyDictionary()

    @wraps(make)
    def cached(source: T) -> Payload:
        if source not in made:
            made[source] = make(source)
        return made[source]

    return cached


@_once
def model_payload(forest: Forest) -> Payload:
    position = np.arange(len(forest.left))
    split = forest.left >= 0
    # Shapley's weights are an integral of a polynomial, with one factor for each other feature on
    # a path. This many Gauss-Legendre points give it exactly.
    longest = min(int(forest.depth.max(initial=0)), int(forest.player.max(initial=0)) + 1)
    points, weights = np.polynomial.legendre.leggauss(longest // 2 + 1)
    return payload(
        "model",
        features=[vars(feature) for feature in forest.features],
        link=forest.link,
        intercept=forest.intercept,
        offsets=forest.offsets,
        treeNumber=forest.tree_number,
        treeOutput=forest.tree_output,
        treeRound=forest.tree_round,
        treeWeight=forest.tree_weight,
        # Distances to the children are small, so they pack into fewer bytes than positions do.
        toLeft=np.where(split, forest.left - position, 0),
        toRight=np.where(split, forest.right - position, 0),
        feature=forest.feature,
        derived=forest.derived,
        number=np.where(split, forest.threshold, forest.value),
        defaultLeft=forest.default_left,
        apartLeft=forest.apart_left,
        categorySets={int(node): codes.tolist() for node, codes in forest.category_sets.items()},
        cover=forest.cover,
        gain=forest.gain,
        # Rounded, because the last bit differs between linear algebra libraries.
        points=((points + 1) / 2).round(13).tolist(),
        weights=(weights / 2).round(13).tolist(),
    )


@_once
def rows_payload(batch: Batch) -> Payload:
    return payload(
        "rows",
        width=batch.values.shape[1],
        numbers=batch.rows,
        values=batch.values,
        ids=None if batch.ids is None else batch.ids.tolist(),
        baseMargin=batch.base_margin,
    )


def _packed(array: NDArray[Any]) -> tuple[str, bytes]:
    data = narrowed(array)
    return data.dtype.name.title(), base64.b64encode(data.data)


def narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """As a browser's typed array holds it. Whole numbers take the narrowest type that will do."""
    kind = array.dtype
    if kind.kind != "f":
        reach = max(int(array.max(initial=0)), -int(array.min(initial=0)))
        kind = np.min_scalar_type(-reach - 1) if reach < 2**31 else np.dtype(np.float64)
    return np.ascontiguousarray(array, kind.newbyteorder("<"))
