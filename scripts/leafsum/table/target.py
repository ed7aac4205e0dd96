"""Fit the target columns to the model's objective."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.cells import Converter, Numbers, as_numbers, by_name, distinct, reject
from leafsum.table.source import Column
from leafsum.table.spelling import Notation, fold, is_missing, listed, quoted


@dataclass(frozen=True)
class Target:
    convert: Converter
    classes: tuple[str, ...] | None = None


def check_target_count(forest: Forest, count: int) -> None:
    wanted = forest.task.targets(forest.outputs)
    bounds = forest.task.kind == "duration" and count == 2
    if count not in (0, wanted) and not bounds:
        raise InputError(
            f"This {forest.objective} model has {wanted} target column{'s' * (wanted > 1)}, "
            f"not {count}. Give the target as it was in training, or leave it out."
        )


def plan_target(
    forest: Forest,
    name: str,
    chunks: Iterable[Column],
    classes: tuple[str, ...] | None,
    notation: Notation,
) -> Target:
    """`chunks` is the first target column. It is read only for a classifier."""
    count = forest.task.classes(forest.outputs)
    if not count:
        return Target(_in_range(forest, notation))
    binary = forest.task.kind == "binary"
    if classes is not None and len(classes) != count:
        raise InputError(
            f"The model has {count} classes, but {len(classes)} class names were given. "
            "Give one name for each class, in the order of their codes."
        )

    labels = _labels(chunks, count, notation)
    known = [label for label in labels if not is_missing(label)]
    numbers = [number for label in known if (number := notation.read(label)) is not None]
    numeric = len(numbers) == len(known)
    # A binary model may be trained on probabilities.
    codes = numeric and all(0 <= n <= 1 if binary else n in range(count) for n in numbers)
    if codes and all(notation.read(label) is None for label in classes or ()):
        return Target(_in_range(forest, notation), classes)

    if classes is None:
        if numeric:
            spellings = dict(zip(numbers, known, strict=True))
            classes = tuple(spellings[number] for number in sorted(spellings))
        else:
            classes = _sorted_names(labels, count)
        if len(classes) != count:
            raise InputError(
                f"The model has {count} classes, but the target {quoted(name)} has "
                f"{'more' if len(classes) > count else 'fewer'}: {listed(classes)}. Check that it "
                "is the right column. Then name all the classes in code order with --classes, or "
                f"write them as the codes 0 to {count - 1} that were used in training."
            )
    return Target(by_name(classes, "classes", notation), classes)


def _labels(chunks: Iterable[Column], count: int, notation: Notation) -> Counter[str]:
    """Reads until `count` classes have shown up. A stray label further down is refused there."""
    labels: Counter[str] = Counter()
    for column in chunks:
        texts, indices = distinct(column)
        for index, rows in zip(*np.unique(indices[indices >= 0], return_counts=True), strict=True):
            labels[texts[index].strip()] += int(rows)
        known = {fold(label): notation.read(label) for label in labels if not is_missing(label)}
        if len({name if number is None else number for name, number in known.items()}) >= count:
            break
    return labels


def _sorted_names(labels: Counter[str], count: int) -> tuple[str, ...]:
    """The order of scikit-learn's LabelEncoder."""
    names = [label for label in labels if not is_missing(label)]
    # A capital sorts first, so one "Yes" among "yes" must not name the class.
    usual = {fold(name): name for name in sorted(names, key=lambda name: (labels[name], name))}
    if len(names) > count or len(usual) == 1:
        names = list(usual.values())
    if len(names) < count:
        # Among "Mild" and "Severe", a third label "None" is the class that is left.
        names += [label for label in labels if fold(label) == "none"]
    return tuple(sorted(names))


def _in_range(forest: Forest, notation: Notation) -> Converter:
    low, high = forest.task.target_range
    problem = (
        f"cannot be a target of {forest.objective}. "
        "Check that this is the right column, and write it as it was in training."
    )

    def convert(column: Column) -> Numbers:
        values = as_numbers(column, notation).astype(np.float64)
        reject((values < low) | (values > high) | np.isinf(values), values, problem)
        return values

    return convert
