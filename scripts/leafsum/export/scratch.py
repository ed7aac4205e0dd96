"""A hidden folder beside an output. If its run is killed, the next run removes it."""

import glob
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

NEW, OLD = "new", "old"  # the output that is being built, and the one that it replaces
_LOCK = "lock"


@contextmanager
def scratch_beside(place: Path) -> Iterator[Path]:
    """Beside it, since a rename cannot cross file systems."""
    prefix = f".{place.name}.leafsum-"
    for other in place.parent.glob(f"{glob.escape(prefix)}*"):
        if _is_abandoned(other):
            _clear(other, place)
    scratch = place.with_name(prefix + secrets.token_hex(4))
    # Not tempfile's: on Windows, what is moved out of those stays readable by its owner only.
    scratch.mkdir()
    try:
        with (scratch / _LOCK).open("wb", buffering=0) as lock:
            with suppress(OSError):  # some network drives have no locks
                _hold(lock)
                lock.write(b"Locked while leafsum works here.\n")
            yield scratch
    finally:
        _clear(scratch, place)


def _hold(file: IO[bytes]) -> None:
    """Raises OSError if another run holds it. The system lets go however a process ends."""
    if sys.platform == "win32":
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _is_abandoned(scratch: Path) -> bool:
    try:
        with (scratch / _LOCK).open("r+b") as lock:
            if not (scratch / _LOCK).stat().st_size:  # its run has yet to lock it, or cannot
                return False
            _hold(lock)
    except OSError:
        return False
    return True


def _clear(scratch: Path, place: Path) -> None:
    if (scratch / OLD).exists() and (scratch / NEW).exists() and not place.exists():
        (scratch / OLD).rename(place)  # the run stopped between its two renames
    # The lock goes last, so that a kill during this leaves something that is still recognised.
    for folder in (scratch / OLD, scratch / NEW, scratch):
        shutil.rmtree(folder, ignore_errors=True)
