"""Holds the languages of one page to one structure and one set of numbers."""

from collections.abc import Sequence
from itertools import permutations

from leafsum.course.render.page import Page
from leafsum.course.render.prose import locate
from leafsum.errors import BuildError
from leafsum.resources import shown


def check_twins(pages: Sequence[Page]) -> None:
    for page, twin in permutations(pages, 2):
        if lacking := [anchor for anchor in page.anchors if anchor not in twin.anchors]:
            where, name = _place(page, lacking[0]), lacking[0]
            raise BuildError(f"{where}: {name!r} is not in {shown(twin.source)}. Translate it.")
    for page, twin in permutations(pages, 2):
        for ours, theirs in zip(page.anchors, twin.anchors, strict=True):
            if ours != theirs:
                raise BuildError(
                    f"{_place(page, ours)} has {ours!r} where {_place(twin, theirs)} has "
                    f"{theirs!r}. Keep one order in every language."
                )
        if extra := [number for number in page.numbers if number not in twin.numbers]:
            raise BuildError(
                f"{shown(page.source)}:{page.numbers[extra[0]]}: this line shows {extra[0]}, and "
                f"{shown(twin.source)} does not. Show the same values in every language."
            )


def _place(page: Page, anchor: str) -> str:
    bare = anchor.removeprefix("fig-").removeprefix("table-").removeprefix("eq-")
    return locate(page.source, f"{{#{anchor}}}" if bare == anchor else f'"{bare}"')
