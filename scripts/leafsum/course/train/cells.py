"""A lesson's code, as the named cells that its pages show."""

import re
from dataclasses import dataclass
from pathlib import Path

from leafsum.errors import BuildError
from leafsum.resources import shown


@dataclass(frozen=True)
class Cell:
    name: str
    code: str
    line: int  # where the code starts in its file, from 1
    output: str = ""


def read_cells(source: Path) -> list[Cell]:
    text = source.read_text("utf-8")
    before, *parts = re.split(r"(?m)^# %% ([\w-]+)\n", text)
    names = parts[::2]
    if before.strip() or len(set(names)) < len(names):
        raise BuildError(f"{shown(source)}: put all code in cells, each under its own '# %% name'.")
    cells, line = [], before.count("\n") + 1
    for name, code in zip(names, parts[1::2], strict=True):
        blank = len(code) - len(code.lstrip("\n"))
        cells.append(Cell(name, code.strip("\n"), line + 1 + blank))
        line += 1 + code.count("\n")
    return cells
