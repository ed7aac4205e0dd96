"""A second process, which publishes one language while the first renders the next."""

import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from leafsum.course.publish.site import publish_edition
from leafsum.course.render.page import Edition
from leafsum.errors import blame_templates


class Press:
    def __init__(self) -> None:
        # Not forked, since XGBoost's threads may be running.
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        self._pool.submit(_load)

    def publish(self, edition: Edition, site: Path) -> Future[None]:
        return self._pool.submit(_publish, edition, site.resolve())


def _prepare() -> None:
    """The first process answers Ctrl-C, and this one ends with it, however it ends."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
    gc.set_threshold(100_000)


def _load() -> None:
    """While the lessons run."""
    import_module("mkdocs_jupyter.plugin")


def _publish(edition: Edition, site: Path) -> None:
    with blame_templates():  # a traceback does not cross to the other process
        publish_edition(edition, site)
