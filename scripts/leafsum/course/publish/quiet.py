"""Keeps MkDocs from showing in, or changing, a process that belongs to someone else."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

_BANNER_OFF = "NO_MKDOCS_2_WARNING"


@contextmanager
def quietly() -> Iterator[None]:
    log = logging.getLogger("mkdocs")
    level, was_set = log.level, _BANNER_OFF in os.environ
    log.setLevel(logging.WARNING)
    try:
        yield
    finally:
        log.setLevel(level)
        if not was_set:
            os.environ.pop(_BANNER_OFF, None)
