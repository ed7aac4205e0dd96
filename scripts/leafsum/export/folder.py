"""Replaces an output folder whole or not at all, and only if leafsum made all of it."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from leafsum.errors import InputError

# Lists the files that leafsum wrote, one to a line.
MARKER = ".leafsum"
_LITTER = {MARKER, ".DS_Store", "Thumbs.db", "desktop.ini"}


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
    # Beside the output, since a rename cannot cross file systems.
    with tempfile.TemporaryDirectory(prefix=f".{place.name}.", dir=place.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        yield new
        (new / MARKER).write_text("".join(f"{name}\n" for name in _files(new)), "utf-8")
        _demand_ours(out)  # a long build leaves time to save something there
        try:
            if place.exists():
                place.rename(old)
            new.rename(place)
        finally:
            if old.exists() and not place.exists():
                old.rename(place)


def _files(folder: Path) -> list[str]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder).as_posix() for path in found if path.name not in _LITTER)


def _demand_ours(out: Path) -> None:
    if not out.exists():
        return
    if not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder with --out.")
    marker = out / MARKER
    if not marker.is_file():
        if any(path.name not in _LITTER for path in out.iterdir()):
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
