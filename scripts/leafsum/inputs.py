"""What a user hands to `explain`, as files or as objects, read into a Model and a Table."""

import csv
import json
import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from leafsum.errors import InputError
from leafsum.model.document import parse
from leafsum.model.features import CATEGORICAL
from leafsum.model.learner import read_learner
from leafsum.model.load import Rounds, load_model
from leafsum.model.model import Model
from leafsum.model.source import is_wrapped, read_source
from leafsum.table.batch import Table
from leafsum.table.options import TableOptions
from leafsum.table.spelling import listed
lazy from leafsum.model.pipeline.load import load_pipeline
lazy from leafsum.table.files import read_file
lazy from leafsum.table.objects import frame_categories, read_object
lazy from leafsum.table.piped import read_piped


def open_model(source: Any, X: Any, rounds: Rounds, categories: Any, missing: Any) -> Model:
    """The model, with `missing` in place of its own if that is given.

    A pipeline's Model is made for `X`. For other rows, open it again.
    """
    if is_wrapped(source):
        if missing is not None or categories is not None:
            raise InputError(
                f"A {type(source).__name__} reads its rows itself, as in training. "
                "Leave out missing and categories."
            )
        return load_pipeline(source, X, rounds)
    if missing is not None and not isinstance(missing, Real):
        raise InputError(f"missing must be a number, such as -999, and not {missing!r}.")
    if isinstance(categories, str | os.PathLike):
        categories = _read_categories(Path(categories))
    if not isinstance(X, str | os.PathLike) and isinstance(categories, Mapping | None):
        categories = {**categories_for(source, frame_categories(X)), **(categories or {})}
    model = load_model(source, rounds=rounds, categories=categories)
    return model if missing is None else replace(model, missing=float(missing))


def open_table(
    model: Model,
    X: Any,
    y: Any,
    target: Any,
    id: Any,
    base_margin: Any,
    encoding: str | None,
    classes: Any = None,
    unread: tuple[str, ...] = (),
) -> tuple[Table, TableOptions]:
    if isinstance(y, str):
        raise InputError(f"y takes the targets themselves. To name a column, use target={y!r}.")
    if isinstance(target, Integral):  # a position, in a table without a header
        target = str(target)
    if target is not None and (y is not None or not _columns(target)):
        raise InputError("Give the targets either as values in y, or as column names in target.")
    options = TableOptions(
        target=_columns(target),
        id=id if isinstance(id, str) else None,
        base_margin=_columns(base_margin),
        unread=unread,
        missing=model.missing,
        encoding=encoding,
        classes=_classes(model, y) if classes is None else _given_classes(model, classes),
    )
    ids = id if options.id is None else None
    margins = None if options.base_margin else base_margin
    if piped := model.pipeline:
        return read_piped(piped, X, y, model.forest, options, ids=ids, base_margin=margins), options
    if not isinstance(X, str | os.PathLike):
        return read_object(X, y, model.forest, options, ids=ids, base_margin=margins), options
    if any(values is not None for values in (y, ids, margins)):
        raise InputError(
            "X is a file, so the target, id and base margin must be columns of it. "
            "Name them with target=, id= and base_margin=."
        )
    return read_file(Path(X), model.forest, options), options


def with_headings(model: Model, table: Table) -> Model:
    """A model without names calls its features by the table's headings, in place of f0, f1, …"""
    if not table.headings:
        return model
    pairs = zip(model.forest.features, table.headings, strict=True)
    features = tuple(replace(feature, name=heading) for feature, heading in pairs)
    return replace(model, forest=replace(model.forest, features=features))


def _columns(value: Any) -> tuple[str, ...]:
    """The column names that `value` gives: none, if it holds anything else."""
    names = value if isinstance(value, list | tuple) else [value]
    return tuple(names) if all(isinstance(name, str) for name in names) else ()


def _given_classes(model: Model, classes: Any) -> tuple[str, ...]:
    """Names in code order: a sequence, or one text with commas between them."""
    if isinstance(classes, str):
        line = " ".join(classes.replace("，", ",").splitlines())
        classes = next(csv.reader([line], skipinitialspace=True))
    if isinstance(classes, Set) or not isinstance(classes, Iterable):
        raise InputError(f"classes takes a list of names in code order, and not {classes!r}.")
    names = tuple(str(name).strip() for name in classes)
    count = model.forest.task.classes(model.forest.outputs)
    if not count:
        raise InputError(f"A {model.forest.objective} model has no classes. Leave out --classes.")
    if len(names) != count or len(set(names) - {""}) != count:
        raise InputError(
            f"The model has {count} classes, but --classes gives {listed(names) or 'none'}. "
            "Name each class once, in the order of their codes, with commas between them."
        )
    return names


def _classes(model: Model, y: Any) -> tuple[str, ...] | None:
    """A classifier's own names. Most know only 0, 1, …, and a categorical `y` may know more."""
    if model.classes and model.classes != tuple(map(str, range(len(model.classes)))):
        return model.classes
    forest = model.forest
    if hasattr(y, "to_frame") and forest.task.kind in ("binary", "multiclass"):
        for names in frame_categories(y.to_frame()).values():
            coded = set(names) == set(map(str, range(len(names))))
            if len(names) == max(2, forest.outputs) and not coded:
                return tuple(names)
    return None


def categories_for(source: Any, found: Any) -> dict[str, list[str]]:
    """Of some category names, or of a file of them, those for the model's categorical features."""
    if isinstance(found, str | os.PathLike):
        found = _read_categories(Path(found))
    if not found:
        return {}
    learner = read_learner(parse(read_source(source).data))
    kinds = dict(zip(learner.feature_names, learner.feature_types, strict=False))
    return {name: names for name, names in found.items() if kinds.get(name) in CATEGORICAL}


def _read_categories(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(
            f"Cannot read the category names in {path}: {getattr(error, 'strerror', error)}. "
            'Give a JSON file in UTF-8, such as {"colour": ["blue", "green", "red"]}.'
        ) from error
