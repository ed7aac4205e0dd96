"""Holds the languages of one page to one structure and one set of numbers."""

from collections.abc import Sequence
from itertools import permutations, zip_longest

from leafsum.errors import BuildError
from leafsum.render.page import Page
from leafsum.render.prose import locate
from leafsum.resources import shown


def check_twins(pages: Sequence[Page]) -> None:
    for page, twin in permutations(pages, 2):
        if lacking := [anchor for anchor in page.anchors if anchor not in twin.anchors]:
            name = lacking[0]
            bare = name.removeprefix("fig-").removeprefix("table-").removeprefix("eq-")
            where = locate(page.source, f"{{#{name}}}" if bare == name else f'"{bare}"')
            raise BuildError(f"{where}: {name!r} is not in {shown(twin.source)}. Translate it.")
    for page, twin in permutations(pages, 2):
        for ours, theirs in zip_longest(page.anchors, twin.anchors):
            if ours != theirs:
                raise BuildError(
                    f"{shown(page.source)} has {ours!r} where {shown(twin.source)} has "
                    f"{theirs!r}. Keep one order in every language."
                )
        if extra := sorted(page.numbers - twin.numbers):
            raise BuildError(
                f"{shown(page.source)} shows {', '.join(extra[:5])}, and {shown(twin.source)} "
                "does not. Show the same values in every language."
            )
