"""Replaces an output folder whole or not at all, and only if leafsum made all of it."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from leafsum.errors import InputError
from leafsum.export.scratch import NEW, OLD, scratch_beside

log = logging.getLogger("leafsum")

# Lists the files that leafsum wrote, one to a line.
MARKER = ".leafsum"
_LITTER = {MARKER, ".DS_Store", "Thumbs.db", "desktop.ini"}
_CHECKPOINTS = ".ipynb_checkpoints"  # JupyterLab makes one beside any file that it opens


@contextmanager
def replacing(out: Path, inputs: Sequence[Path] = ()) -> Iterator[Path]:
    """Yields an empty folder, which becomes `out` if the block succeeds."""
    place = out.resolve()
    for file in inputs:
        if file.resolve().is_relative_to(place):
            raise InputError(
                f"{file} lies inside the output folder {out}, which would be replaced. "
                "Choose another folder with --out."
            )
    _demand_ours(out)
    place.parent.mkdir(parents=True, exist_ok=True)
    with scratch_beside(place) as scratch:
        new = scratch / NEW
        new.mkdir()
        if place.exists():
            shutil.copymode(place, new)  # a folder that was made private stays so
        yield new
        (new / MARKER).write_text("".join(f"{name}\n" for name in _files(new)), "utf-8")
        _demand_ours(out)  # a long build leaves time to save something there
        if place.exists():
            _keep_notebook_work(place, new)
            place.rename(scratch / OLD)
        new.rename(place)


def _files(folder: Path) -> list[str]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    names = (path.relative_to(folder) for path in found if path.name not in _LITTER)
    return sorted(name.as_posix() for name in names if _CHECKPOINTS not in name.parts[:-1])


def _keep_notebook_work(old: Path, new: Path) -> None:
    """Checkpoints may hold a reader's work, and so may a notebook saved since we wrote it."""
    for folder in old.rglob(f"{_CHECKPOINTS}/"):
        shutil.copytree(folder, new / folder.relative_to(old), symlinks=True, dirs_exist_ok=True)
    for name in map(Path, _files(old)):
        if name.suffix != ".ipynb":
            continue
        saved = (old / name).stat().st_mtime
        if saved > (old / MARKER).stat().st_mtime:
            day = datetime.fromtimestamp(saved)
            kept = name.parent / _CHECKPOINTS / f"{name.stem}-{day:%Y%m%d-%H%M%S}.ipynb"
            (new / kept).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(old / name, new / kept)
            log.warning("You changed %s. Your copy is now %s.", name, old / kept)


def _demand_ours(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder with --out.")
    marker = out / MARKER
    if not marker.is_file():
        if any(path.name not in {*_LITTER, _CHECKPOINTS} for path in out.iterdir()):
            raise InputError(
                f"leafsum did not make the folder {out}, so it will not replace it. "
                "Name a new or empty folder with --out."
            )
        return
    ours = set(marker.read_text("utf-8").splitlines())
    if foreign := [name for name in _files(out) if name not in ours]:
        raise InputError(
            f"{out} holds {foreign[0]}, which leafsum did not write and will not delete. "
            "Move it elsewhere, or choose another folder with --out."
        )
