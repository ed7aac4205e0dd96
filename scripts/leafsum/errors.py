"""Failures that a user can act on. The command prints their message and no traceback."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from leafsum.resources import TEMPLATES, shown


class LeafsumError(Exception):
    """The message names the cause and the remedy."""


class InputError(LeafsumError, ValueError):
    """A model, table or option that leafsum cannot use."""


class CheckError(LeafsumError):
    """One of our numbers disagrees with XGBoost's."""


class BuildError(LeafsumError):
    """A lesson, template, translation or link is at fault."""


@contextmanager
def blame(source: Path) -> Iterator[None]:
    """Turns any failure of an author's file into a message that names the line."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if frame.filename == str(source)]
        line = ours[-1].lineno if ours else getattr(error, "lineno", None)
        if isinstance(error, AssertionError) and ours:
            cause = f"this claim no longer holds: {ours[-1].line} {error}".rstrip()
        elif isinstance(error, LeafsumError):
            cause = str(error)
        else:
            cause = f"{type(error).__name__}: {error}"
        where = f"{shown(source)}:{line}" if line else shown(source)
        raise BuildError(f"{where}: {cause}") from error


@contextmanager
def blame_templates() -> Iterator[None]:
    """The same for whichever template failed. Jinja lists its lines among the frames."""
    try:
        yield
    except Exception as error:
        files = (Path(frame.filename) for frame in traceback.extract_tb(error.__traceback__))
        if templates := [file for file in files if file.is_relative_to(TEMPLATES)]:
            with blame(templates[-1]):
                raise
        raise
