"""A model's features: their names, which are categorical, and what the categories are called."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set

import numpy as np

from leafsum.errors import InputError
from leafsum.model.document import damaged
from leafsum.model.forest import Feature
from leafsum.model.learner import Learner

Names = tuple[str, ...]

CATEGORICAL = ("c", "categorical")
_NUMERIC = ("float", "int", "i", "q")


def read_features(learner: Learner, supplied: Mapping[str, Names]) -> tuple[Feature, ...]:
    """Names that the model records intact are used, as XGBoost would; `supplied` fills gaps."""
    names = learner.feature_names or [f"f{index}" for index in range(learner.features)]
    if not len(set(names)) == len(names) == learner.features:
        raise damaged("“feature_names” does not give each feature a name of its own")
    needed = _categories_needed(learner)
    _check_supplied(supplied, [names[index] for index in sorted(needed)])

    features = [Feature(name) for name in names]
    for index, least in needed.items():
        name = names[index]
        given = supplied.get(name)
        recorded = _recorded_names(name, learner.cats.names[index], learner.version, given)
        if recorded and not len(set(recorded)) == len(recorded) >= least:
            raise damaged(f"the categories of {name!r} are repeated or too few")
        if not recorded and given is not None and len(given) < least:
            raise InputError(
                f"The model uses at least {least} categories of {name!r}, but {len(given)} names "
                "were given. List every category of the training data, in code order."
            )
        features[index] = Feature(name, True, recorded or given)
    return tuple(features)


def _categories_needed(learner: Learner) -> dict[int, int]:
    """Each categorical feature, with the number of categories that its splits imply."""
    types, nodes = learner.feature_types, learner.nodes
    if len(types) not in (0, learner.features) or set(types) - {*CATEGORICAL, *_NUMERIC}:
        raise damaged("“feature_types” does not give each feature a known type")
    tested = nodes.columns["split_indices"]
    needed = {index: 0 for index, kind in enumerate(types) if kind in CATEGORICAL}
    for position, codes in nodes.category_sets.items():
        index = int(tested[position])
        needed[index] = max(needed.get(index, 0), int(codes[-1]) + 1)
    numeric = set(np.unique(tested[(nodes.left >= 0) & (nodes.columns["split_type"] == 0)]))
    numeric |= {index for index, kind in enumerate(types) if kind in _NUMERIC}
    if both := numeric & needed.keys():
        raise damaged(f"feature {min(both)} is treated both as a number and as a category")
    return needed


def supplied_names(supplied: Mapping[str, Sequence[str]]) -> frozendict[str, Names]:
    if not isinstance(supplied, Mapping) or not all(map(_is_list, supplied.values())):
        raise InputError(
            "Give category names as a list for each feature, in code order: "
            '{"colour": ["blue", "green", "red"]}.'
        )
    return frozendict({feature: tuple(map(str, names)) for feature, names in supplied.items()})


def _check_supplied(supplied: Mapping[str, Names], categorical: list[str]) -> None:
    for feature, names in supplied.items():
        if feature not in categorical:
            raise InputError(
                f"Category names were given for {feature!r}, which is not one of the model's "
                f"categorical features ({', '.join(categorical) or 'it has none'}). "
                "Correct that entry, or remove it."
            )
        if repeated := [name for name, times in Counter(names).items() if times > 1]:
            raise InputError(
                f"The categories given for {feature!r} repeat {repeated[0]!r}. List each name "
                "once, in code order."
            )


def _is_list(names: object) -> bool:
    """Arrays and pandas indexes count; text and unordered collections do not."""
    return isinstance(names, Collection) and not isinstance(names, str | Mapping | Set)


def _recorded_names(
    feature: str, pieces: list[bytes], version: tuple[int, ...], given: Names | None
) -> Names:
    text = b"".join(pieces)
    names = tuple(piece.decode(errors="replace") for piece in pieces)
    # Before 3.4, offsets count characters and the bytes are cut to that count. What is left can
    # still decode, to the wrong names. Saving again under a later version does not mend it.
    if text.isascii() or (version >= (3, 4) and [n.encode() for n in names] == pieces):
        return names
    if given is None:
        raise InputError(
            f"The category names of {feature!r} are incomplete: XGBoost before 3.4 cuts names "
            "that are not ASCII when it saves them. Supply them in code order, as in the training "
            f'data\'s .cat.categories: --categories names.json, holding {{"{feature}": ["…", "…"]}}'
            ", or categories= in Python."
        )
    lengths = [len(piece) for piece in pieces]
    encoded = [name.encode() for name in given]
    if lengths not in (list(map(len, given)), list(map(len, encoded))) or not (
        b"".join(encoded).startswith(text)
    ):
        raise InputError(
            f"The categories given for {feature!r} do not match what is left of the names in the "
            f"model: {len(pieces)} names, which run together as "
            f"{text[:60].decode(errors='ignore')!r}…. List the training data's categories, in "
            "code order."
        )
    return given
