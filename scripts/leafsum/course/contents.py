"""docs/contents.toml: which pages there are, in which order, and so each lesson's number."""

import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from markupsafe import Markup

from leafsum.errors import BuildError, InputError
from leafsum.resources import DOCS, LANGUAGES, shown
from leafsum.text.authored import place_of, place_of_key, read_toml
from leafsum.text.locale import Locale

Contents = Mapping[str, Sequence[str]]  # menu section -> the pages in it

_FILE = DOCS / "contents.toml"


def read_contents(locale: Locale) -> Contents:
    contents, seen = read_toml(_FILE), set()
    for key, names in contents.items():
        if not (names and isinstance(names, list) and all(isinstance(n, str) for n in names)):
            raise BuildError(f'{place_of_key(_FILE, key)}: list its pages, as in {key} = ["faq"].')
        if key != "home" and f"menu.{key}" not in locale.labels:
            raise BuildError(
                f"{place_of_key(_FILE, key)}: this section has no title. "
                f"Add {key!r} to menu.toml, in each folder of templates/labels/."
            )
        for name in names:
            quoted = f"[\"']{re.escape(name)}[\"']"
            if name in seen:
                again = place_of(_FILE, rf"{quoted}[\s\S]*?{quoted}")
                raise BuildError(f"{again}: {name!r} is listed twice.")
            if not _exists(name):
                raise BuildError(f"{place_of(_FILE, quoted)}: {_no_such_page(name)}")
            seen.add(name)
    return contents


def demand_all_listed(contents: Contents) -> None:
    sources = {source_of(name, language) for name in pages_in(contents) for language in LANGUAGES}
    written = (file for file in DOCS.glob("*/**/*.md") if ".ipynb_checkpoints" not in file.parts)
    if strays := sorted(set(written) - sources):
        raise BuildError(f"{shown(strays[0])} is in no menu. List it in docs/contents.toml.")


def draft_contents(only: Sequence[str]) -> Contents:
    if unknown := [name for name in only if not _exists(name)]:
        raise InputError(f"--only: {_no_such_page(unknown[0])} Name it as contents.toml does.")
    return {"home": list(dict.fromkeys(name.rstrip("/") for name in only))}


def pages_in(contents: Contents) -> list[str]:
    return [name for section in contents.values() for name in section]


def source_of(name: str, language: str) -> Path:
    if (DOCS / name).is_dir():
        return DOCS / name / f"{language}.md"
    return DOCS / language / f"{name}.md"


def lesson_functions(contents: Contents, page: str) -> dict[str, Callable[[str], object]]:
    """For the template of `page`: lesson_number("ties") is 7, and lesson("ties") links it too."""
    lessons = [name for name in pages_in(contents) if name.startswith("lessons/")]

    def lesson_number(slug: str) -> int:
        if f"lessons/{slug}" not in lessons:
            raise BuildError(f"docs/contents.toml lists no lesson {slug!r}.")
        return lessons.index(f"lessons/{slug}") + 1

    def lesson(slug: str) -> Markup:
        path = posixpath.relpath(f"lessons/{slug}.md", posixpath.dirname(page) or ".")
        return Markup(f"[{lesson_number(slug)}]({path})")

    return {"lesson": lesson, "lesson_number": lesson_number}


def _exists(name: str) -> bool:
    return any(source_of(name, language).is_file() for language in LANGUAGES)


def _no_such_page(name: str) -> str:
    return f"there is no page {name!r}: neither docs/{name}/en.md nor docs/en/{name}.md."
