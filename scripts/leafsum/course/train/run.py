"""Runs a lesson once: the code that readers see, then the facts and claims behind its prose."""

import contextlib
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from leafsum.course.train.cells import Cell, read_cells
from leafsum.errors import BuildError, blame
from leafsum.resources import shown

_LONG_AGO = 10**9  # seconds after 1970


@dataclass(frozen=True, eq=False)
class Run:
    cells: Mapping[str, Cell]
    values: Mapping[str, Any]  # every name that lesson.py and facts.py define
    inputs: tuple[Path, ...]  # the files that the code reads, which its notebook needs too


def run_lesson(folder: Path, shared: tuple[Path, ...] = ()) -> Run:
    """The code runs in a folder that it may only read, with those `shared` files that it names."""
    source, facts = folder / "lesson.py", folder / "facts.py"
    with blame(source):
        code = source.read_text("utf-8")
    inputs = tuple(file for file in shared if _mention(file) in code)
    lesson = ModuleType("lesson")
    cells, named = {}, {"__name__": "facts"}
    modules = [_module(file) for file in inputs if file.suffix == ".py"]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch), _importable(modules):
        for file in inputs:
            shutil.copyfile(file, file.name)
        untouched = _backdate(Path(scratch))
        for cell in read_cells(source):
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                _execute(source, "\n" * (cell.line - 1) + cell.code, vars(lesson))
            if _dates(Path(scratch)) != untouched:
                raise BuildError(
                    f"{shown(source)}:{cell.line}: this cell writes in the reader's folder, where "
                    "it could replace their files. Write inside a tempfile.TemporaryDirectory()."
                )
            cells[cell.name] = replace(cell, output=printed.getvalue())
        if facts.is_file():
            with _importable([lesson]):
                _execute(facts, facts.read_text("utf-8"), named)
    return Run(cells, {**vars(lesson), **named}, inputs)


def _mention(file: Path) -> str:
    return f"from {file.stem} import " if file.suffix == ".py" else f'"{file.name}"'


def _module(file: Path) -> ModuleType:
    module = ModuleType(file.stem)
    _execute(file, file.read_text("utf-8"), vars(module))
    return module


@contextlib.contextmanager
def _importable(modules: Sequence[ModuleType]) -> Iterator[None]:
    """Only for one run, so that the next sees any edit."""
    sys.modules.update({module.__name__: module for module in modules})
    try:
        yield
    finally:
        for module in modules:
            del sys.modules[module.__name__]


def _backdate(folder: Path) -> dict[Path, int]:
    """Any write now changes a date, even if the file is removed again at once."""
    for path in _dates(folder):
        os.utime(path, (_LONG_AGO, _LONG_AGO))
    return _dates(folder)


def _dates(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in (folder, *folder.iterdir())}


def _execute(source: Path, code: str, namespace: dict[str, Any]) -> None:
    with blame(source):
        # Claims are assert statements, which must survive python -O.
        exec(compile(code, source, "exec", optimize=0), namespace)
