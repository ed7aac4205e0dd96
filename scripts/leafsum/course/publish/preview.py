"""Serves a folder, and reloads the browser after each rebuild. A failed one shows its error."""

import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from mkdocs.livereload import LiveReloadServer

from leafsum.errors import InputError, LeafsumError
from leafsum.resources import DOCS, ROOT, TEMPLATES
from leafsum.text.locale import html_environment

log = logging.getLogger("leafsum")

_FAILURE = "build-failed.html"


class _Preview(LiveReloadServer):
    def __init__(self, site: Path, rebuild: Callable[[], object], port: int) -> None:
        super().__init__(self.attempt, "127.0.0.1", port, str(site))
        self.rebuild = rebuild
        self.failure = site / _FAILURE
        self.building = threading.Lock()

    def attempt(self) -> None:
        with self.building:
            self.failure.unlink(missing_ok=True)
            try:
                self.rebuild()
            except InputError:
                raise  # the command itself is wrong, and no edit will mend it
            except LeafsumError as error:
                log.error("%s", error)
                self._show(str(error))
            except Exception as error:  # left to MkDocs, it would freeze every page
                log.exception("The build failed.")
                self._show(f"{type(error).__name__}: {error}")
            else:
                log.info("Up to date.")

    def serve_request(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        with self.building:
            if environ["PATH_INFO"].endswith(("/", ".html")) and self.failure.exists():
                environ["PATH_INFO"] = f"/{_FAILURE}"
        return super().serve_request(environ, start_response)

    def _show(self, message: str) -> None:
        page = html_environment().get_template("page/failure.html").render(message=message)
        self.failure.write_text(page, "utf-8")


def preview(site: Path, rebuild: Callable[[], object], port: int) -> None:
    server = _Preview(site, rebuild, port)
    try:
        server.attempt()
        for path in (DOCS, TEMPLATES, ROOT / "mkdocs.yml"):
            server.watch(str(path))
        log.info("Open %s and edit. Ctrl+C stops.", server.url)
        server.serve()
    except OSError as error:
        raise InputError(
            f"Cannot serve on port {port} ({error}). Choose one with --port."
        ) from error
    finally:
        server.shutdown()
