"""LIBSVM text: a label, and then `index:value` for each value that is not missing."""

from array import array
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.batch import Table
from leafsum.table.objects import read_object
from leafsum.table.options import TableOptions
from leafsum.table.packing import Packing, open_packed


def read_libsvm(
    path: Path, packing: Packing | None, forest: Forest, options: TableOptions
) -> Table:
    if options.id is not None or options.base_margin or options.target not in ((), ("0",)):
        raise InputError(
            f"{path.name} is LIBSVM text, which holds only a label and the features. "
            "Use --target 0 for the label, and neither --id nor --base-margin."
        )
    with open_packed(path, packing) as lines:
        labels, values, indices, ends = map(np.asarray, _parse(lines))
    count, last = len(forest.features), indices.max(initial=0)
    # XGBoost counts from 0. A file that reaches one index too far, and has no 0, counts from 1.
    if last == count and indices.all():
        indices -= 1
    elif last >= count:
        raise InputError(
            f"{path.name} has the index {last}, but the model's features are "
            f"numbered 0 to {count - 1}. Give the features that were used in training."
        )
    matrix = csr_array((values, indices, ends), shape=(len(labels), count))
    y = labels if options.target else None
    return read_object(matrix, y, forest, replace(options, target=()))


def _parse(lines: Iterable[bytes]) -> tuple[array[Any], ...]:
    """scikit-learn has a reader too, but the command does without it, and without pandas."""
    labels, values, indices, ends = array("d"), array("d"), array("I"), array("q", [0])
    for number, line in enumerate(lines, 1):
        if not (words := line.partition(b"#")[0].split()):
            continue
        try:
            pairs = [word.split(b":") for word in words[1:] if not word.startswith(b"qid:")]
            row = {int(index): float(value) for index, value in pairs}
            labels.append(float(words[0]))
            indices.extend(row)
        except ValueError, OverflowError:
            raise InputError(
                f"Line {number} is not LIBSVM text, as the lines above it are. "
                "Give it a label and then index:value pairs, or delete it."
            ) from None
        if len(row) < len(pairs):
            raise InputError(f"Line {number} has an index twice. Give each feature one value.")
        values.extend(row.values())
        ends.append(len(values))
    return labels, values, indices, ends
