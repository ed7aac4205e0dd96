"""Reads mkdocs.yml, and traces a complaint about it to its line."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import yaml
from mkdocs.exceptions import MkDocsException

from leafsum.errors import BuildError
from leafsum.resources import shown
from leafsum.text.authored import place_of, place_of_key, read_text

# MkDocs can do without these, but leafsum builds on them.
_NEEDED = frozendict(
    site_author=str, theme=dict, extra=dict, plugins=dict, markdown_extensions=list
)
_FORMS = frozendict({str: "text", dict: "indented lines of 'name: value'", list: "a list"})


def read_config(file: Path) -> dict[str, Any]:
    try:
        config = yaml.safe_load(read_text(file)) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1
        raise BuildError(
            f"{shown(file)}:{line}: this is not valid YAML ({error.problem}). "
            "Check the indents, colons and brackets here and on the line before."
        ) from error
    except ValueError as error:  # how PyYAML refuses a day that does not exist
        where = place_of(file, r"\d{4}-\d\d-\d\d")
        raise BuildError(f"{where}: there is no such date ({error}).") from error
    for key, kind in _NEEDED.items():
        if not isinstance(config.get(key), kind):
            raise BuildError(f"{place_of_key(file, key)}: set {key}, as {_FORMS[kind]}.")
    return config


@contextmanager
def explaining(file: Path, language: str) -> Iterator[None]:
    """MkDocs logs what is wrong, and then raises only a count."""
    log, heard = logging.getLogger("mkdocs"), BufferingHandler(capacity=10_000)
    heard.setLevel(logging.WARNING)
    log.addHandler(heard)
    try:
        yield
    except MkDocsException as error:
        cause = heard.buffer[0].getMessage() if heard.buffer else str(error)
        if not cause.startswith("Config value"):
            raise BuildError(f"MkDocs could not build {language}: {cause}") from error
        # It quotes the setting, and then the part of it that is wrong, if there is one.
        names = reversed(re.findall(r"""['"]([\w.-]+)['"]""", cause.splitlines()[0]))
        places = (place_of(file, rf"^[^#\n]*?(?<![\w.]){re.escape(name)}\b") for name in names)
        where = next((place for place in places if place != shown(file)), shown(file))
        raise BuildError(f"{where}: {cause}") from error
    finally:
        log.removeHandler(heard)
