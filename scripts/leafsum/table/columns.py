"""Decide which of a table's columns are the features, the target, the id and the base margin."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from leafsum.errors import InputError
from leafsum.model.forest import Forest
from leafsum.table.arrow import matches
from leafsum.table.options import TableOptions
from leafsum.table.source import Source
from leafsum.table.spelling import fold, heading_key, listed, quoted


@dataclass(frozen=True)
class Selection:
    """Positions among the source's columns."""

    features: list[int]
    target: list[int]
    id: list[int]  # one or none
    base_margin: list[int]
    matched_by: Literal["name", "position"]


def select_columns(source: Source, forest: Forest, options: TableOptions) -> Selection:
    target, ids, margin = set_aside(source, options)
    if forest.named and source.header is not None:
        return Selection(
            _find(source, forest.names, "the model needs"), target, ids, margin, "name"
        )

    aside = {*target, *ids, *margin}
    features = [position for position in range(source.width) if position not in aside]
    wanted = len(forest.features)
    if len(features) > wanted:
        unread = set(map(heading_key, options.unread))
        names = source.header or list(map(str, range(source.width)))
        features = [at for at in features if heading_key(names[at]) not in unread]
    if numbered := _by_number(source, features, wanted):
        return Selection(numbered, target, ids, margin, "name")
    if source.header is not None or len(features) > wanted:
        features = _without_padding(source, features)
    if len(features) != wanted:
        nameless = "The table has no column names" if forest.named else "The model has no names"
        raise InputError(
            f"{nameless}, so columns are matched by position. The model has {wanted} features, "
            f"but the table has {len(features)} columns{' left for them' if aside else ''}. "
            "Give exactly the columns used in training, in the same order. If there is a header, "
            "each needs a heading. "
            "Name a target or id column with --target or --id to set it aside"
            f"{'' if source.header else ', by its position from 0'}."
        )
    return Selection(features, target, ids, margin, "position")


def set_aside(source: Source, options: TableOptions) -> tuple[list[int], list[int], list[int]]:
    """The positions of the targets, the id and the base margins."""
    find = _find if source.header is not None else _by_position
    return (
        find(source, options.target, "--target names"),
        find(source, () if options.id is None else (options.id,), "--id names"),
        find(source, options.base_margin, "--base-margin names"),
    )


def _by_position(source: Source, names: Sequence[str], asker: str) -> list[int]:
    for name in names:
        if not (name.isdecimal() and int(name) < source.width):
            raise InputError(
                f"The table has no column {quoted(name)}, which {asker}. It has no header, so "
                f"give the column's position, from 0 to {source.width - 1}."
            )
    return list(map(int, names))


def _by_number(source: Source, positions: list[int], count: int) -> list[int] | None:
    """XGBoost calls nameless features f0, f1, …, and such headings say where each belongs."""
    if source.header is None:
        return None
    found = ((re.fullmatch(r"f([0-9]{1,9})", fold(source.header[at])), at) for at in positions)
    numbered = sorted((int(match[1]), at) for match, at in found if match)
    numbers = [number for number, _ in numbered]
    complete = numbers == list(range(count))
    from_one = numbers == list(range(1, count + 1))
    return [at for _, at in numbered] if complete or from_one else None


def _without_padding(source: Source, positions: list[int]) -> list[int]:
    """A frame's index, or a separator at each line's end, leaves a column without a heading."""
    if source.header is not None:
        return [position for position in positions if source.header[position].strip()]
    if source.delimiter is None:
        return positions
    last = (chunk.columns[0] for chunk in source.read(positions[-1:]))
    return positions if any(matches(column, r"\S").any() for column in last) else positions[:-1]


def _is_spread(heading: str, names: Sequence[str]) -> bool:
    """Whether several of the names look like this column's one-hot columns."""
    return sum(name.rpartition("__")[2].startswith(f"{heading}_") for name in names) > 1


def _find(source: Source, names: Sequence[str], asker: str) -> list[int]:
    if not names:
        return []
    header = source.header or ()
    if len(set(header)) == len(header) and tuple(names) == header:
        return list(range(len(header)))
    exact: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    joined: dict[str, list[int]] = {}
    for position, heading in enumerate(header):
        joined.setdefault(heading_key(heading), []).append(position)
        exact.setdefault(heading.strip(), []).append(position)
        loose.setdefault(fold(heading), []).append(position)
    rivals, joined_rivals = Counter(map(fold, names)), Counter(map(heading_key, names))

    positions, absent = [], []
    taken: set[int] = set()
    for name in names:
        found = exact.get(name.strip(), [])
        if rivals[fold(name)] > 1:
            # Names such as "a" and "A" are told apart only by their exact spelling.
            found = [position for position in found if header[position] == name] or found
        elif not found:
            found = loose.get(fold(name), [])
        if not found and joined_rivals[heading_key(name)] == 1:
            found = joined.get(heading_key(name), [])
        if len(found) > 1 or (found and found[0] in taken):
            numbers = " and ".join(str(position + 1) for position in found)
            raise InputError(
                f"The name {quoted(name)} is used more than once (column {numbers}). "
                "Give each column a name of its own, or remove the copy."
            )
        positions += found
        taken.update(found)
        if not found:
            absent.append(name)
    if absent:
        others = [heading for position, heading in enumerate(header) if position not in taken]
        near = get_close_matches(absent[0], others, n=1, cutoff=0.75)
        if asker.startswith("--"):
            hint = f"Did you mean {quoted(near[0])}?" if near else "Name one of its headings."
        elif spread := [each for each in others if _is_spread(each, absent)]:
            hint = (
                f"The model seems to take {listed(spread)} one-hot encoded. Encode the table as in "
                "training, as with pandas.get_dummies, or give the whole Pipeline in Python."
            )
        else:
            hint = f"Is {quoted(near[0])} meant to be {quoted(absent[0])}? " if near else ""
            hint += "Add the column, or correct its name in the header."
        raise InputError(f"The table has no column {listed(absent)}, which {asker}. {hint}")
    return positions
