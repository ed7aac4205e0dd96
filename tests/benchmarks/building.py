"""The course beside plain MkDocs: a whole build, one edit, and the weight of a page."""

import gzip
import os
import shutil
import socket
import statistics
import subprocess
import sys
import threading
import time
import urllib.request
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from leafsum.course.build import Course
from leafsum.course.kit.tools import chromium
from leafsum.resources import LANGUAGES, ROOT

THEME = "site_name: plain\ntheme: {name: material, font: false}\nsite_dir: site\n"
NOTEBOOKS = "plugins: [search, mkdocs-jupyter: {execute: true, cache: false, allow_errors: false}]"
MARKDOWN = "markdown_extensions: [attr_list, md_in_html, tables, pymdownx.superfences]"
BUILD = """
import sys
from mkdocs.commands.build import build
from mkdocs.config import load_config
for config in sys.argv[1:]:
    build(load_config(config))
"""


def plain_build(folder, settings, editions):
    """The command that builds each set of files with MkDocs alone, in one process."""
    configs = []
    for index, files in enumerate(editions):
        for path, content in files.items():
            (file := folder / str(index) / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        configs.append(folder / str(index) / "mkdocs.yml")
        configs[-1].write_text(THEME + settings)
    return [sys.executable, "-c", BUILD, *configs]


def alternatives(folder):
    """Builds the course. Gives the commands that build its notebooks, and its bare Markdown."""
    editions = Course(folder / "site").update()
    lessons = [(folder / "site" / language / "lessons").iterdir() for language in LANGUAGES]
    notebooks = [
        {file.name: file.read_bytes() for file in files if file.suffix != ".html"}
        for files in lessons
    ]
    markdown = [
        {page.path: page.text.encode() for page in edition.pages if page.path.endswith(".md")}
        for edition in editions
    ]
    return (
        plain_build(folder / "notebooks", NOTEBOOKS, notebooks),
        plain_build(folder / "markdown", MARKDOWN, markdown),
    )


def edit_seconds(folder, runs):
    """From saving a lesson's prose until the server gives the new page."""
    for name in ("scripts", "templates", "docs"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def wait_for(text):
        for _ in range(6000):
            try:
                with urllib.request.urlopen(
                    f"http://127.0.0.1:{port}/en/lessons/ties.html"
                ) as page:
                    if text in page.read().decode():
                        return
            except OSError:
                pass
            time.sleep(0.02)
        raise TimeoutError(text)

    command = [Path(sys.executable).with_name("leafsum"), "serve", "--port", str(port)]
    settings = os.environ | {"PYTHONPATH": str(folder / "scripts")}
    server = subprocess.Popen(command, env=settings, stderr=subprocess.DEVNULL)
    try:
        wait_for("<h1")
        times = []
        for run in range(runs):
            time.sleep(1.3)
            start = time.perf_counter()
            with (folder / "docs/lessons/ties/en.md").open("a") as prose:
                prose.write(f"\nEdit number {run}.\n")
            wait_for(f"Edit number {run}.")
            times.append(time.perf_counter() - start)
        return statistics.median(times)
    finally:
        server.terminate()
        server.wait()


class _Counting(SimpleHTTPRequestHandler):
    def copyfile(self, source, output):
        content = source.read()
        self.server.sent.append(len(gzip.compress(content)))
        output.write(content)

    def log_message(self, *_):
        pass


def page_kilobytes(folder):
    """All that a browser fetches, gzipped: for the heaviest lesson, and for an empty page."""
    subprocess.run(plain_build(folder / "empty", "", [{"index.md": b"# Empty"}]), check=True)
    handler = partial(_Counting, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, chromium() as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def weigh(file):
            server.sent = []
            address = f"http://127.0.0.1:{server.server_port}/{file.relative_to(folder).as_posix()}"
            with browser.new_context() as context:
                context.new_page().goto(address, wait_until="networkidle")
            return sum(server.sent) / 1000

        heaviest = max(map(weigh, (folder / "site").glob("*/lessons/*.html")))
        return heaviest, weigh(folder / "empty/0/site/index.html")
