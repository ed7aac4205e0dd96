"""Runs a lesson once: the code that readers see, then the facts and claims behind its prose."""

import contextlib
import io
import shutil
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from leafsum.course.train.cells import Cell, read_cells
from leafsum.errors import blame


@dataclass(frozen=True, eq=False)
class Run:
    cells: Mapping[str, Cell]
    values: Mapping[str, Any]  # every name that lesson.py and facts.py define
    inputs: tuple[Path, ...]  # the files that the code reads, which its notebook needs too


def run_lesson(folder: Path, shared: tuple[Path, ...] = ()) -> Run:
    """The code runs in an empty folder, with those `shared` files that it names."""
    source, facts = folder / "lesson.py", folder / "facts.py"
    with blame(source):
        code = source.read_text("utf-8")
    inputs = tuple(file for file in shared if f'"{file.name}"' in code)
    lesson = ModuleType("lesson")
    cells, named = {}, {"__name__": "facts"}
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for file in inputs:
            shutil.copyfile(file, file.name)
        for cell in read_cells(source):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                _execute(source, "\n" * (cell.line - 1) + cell.code, vars(lesson))
            cells[cell.name] = replace(cell, output=printed.getvalue())
        if facts.is_file():
            sys.modules["lesson"] = lesson
            try:
                _execute(facts, facts.read_text("utf-8"), named)
            finally:
                del sys.modules["lesson"]
    return Run(cells, {**vars(lesson), **named}, inputs)


def _execute(source: Path, code: str, namespace: dict[str, Any]) -> None:
    with blame(source):
        # Claims are assert statements, which must survive python -O.
        exec(compile(code, source, "exec", optimize=0), namespace)
