"""Builds a costly folder once in a test run, however many pytest-xdist workers want it."""

import os

from filelock import FileLock


def built_once(tmp_path_factory, name, build):
    """The path that `build(path)` filled. Other workers read it too, so no test may change it."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    home = shared / f"once-{name}"
    home.mkdir(exist_ok=True)
    with FileLock(home / "lock"):
        if not (home / "done").exists():
            build(home / name)
            (home / "done").touch()
    return home / name
