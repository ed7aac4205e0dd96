"""Serves a folder, and reloads the browser after each rebuild."""

import logging
from collections.abc import Callable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from leafsum.errors import InputError, LeafsumError
from leafsum.resources import DOCS, TEMPLATES

log = logging.getLogger("leafsum")


def preview(site: Path, rebuild: Callable[[], object], port: int) -> None:
    def attempt() -> None:
        try:
            rebuild()
        except LeafsumError as error:
            log.error("%s", error)
        else:
            log.info("Up to date.")

    server = LiveReloadServer(attempt, "127.0.0.1", port, str(site))
    for folder in (DOCS, TEMPLATES):
        server.watch(str(folder))
    log.info("Open %s and edit. Ctrl+C stops.", server.url)
    try:
        server.serve()
    except OSError as error:
        raise InputError(
            f"Cannot serve on port {port} ({error}). Choose one with --port."
        ) from error
    finally:
        server.shutdown()
