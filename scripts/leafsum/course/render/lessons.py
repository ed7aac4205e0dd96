"""A lesson's page, with its notebook and the list of its downloads."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from leafsum.course.render.notebooks import notebook
from leafsum.course.render.page import Page
from leafsum.course.render.prose import render_page, with_cells
from leafsum.course.train.needs import install_command
from leafsum.course.train.run import Run
from leafsum.text.locale import Locale


def render_lesson(
    folder: Path, locale: Locale, run: Run, exports: Mapping[str, Sequence[str]]
) -> Page:
    """`exports` gives the file names in each data/NAME/ that the lesson uses."""
    path = f"lessons/{folder.name}.md"
    page = render_page(folder / f"{locale.language}.md", path, locale, run.values, run.cells)
    beside = {f"{folder.name}.ipynb": notebook(page, locale, run).encode()}
    beside |= {file.name: file.read_bytes() for file in run.inputs}
    install = install_command(run)
    downloads = locale.html(
        "page/downloads.md", beside=list(beside), install=install, exports=exports
    )
    page = with_cells(page, run.cells)
    return replace(
        page,
        text=f"{page.text}\n{downloads}\n",
        files={
            **page.files,
            **{posixpath.join("lessons", name): content for name, content in beside.items()},
        },
        anchors=(*page.anchors, "downloads"),
    )


def render_notebook(folder: Path, locale: Locale, run: Run) -> Page:
    """A page that stays a notebook, for mkdocs-jupyter to render."""
    path = f"{folder.name}.ipynb"
    page = render_page(folder / f"{locale.language}.md", path, locale, run.values, run.cells)
    text = notebook(page, locale, run)
    files = {path: text.encode()} | {file.name: file.read_bytes() for file in run.inputs}
    return replace(page, text=text, files=files)
