"""Fixtures for every test: the course, built once, and a real browser."""

import os
import signal
import subprocess
import sys
import warnings
from contextlib import ExitStack
from pathlib import Path

import pytest

from leafsum.course.kit.tools import chromium
from leafsum.errors import BuildError
from once import built_once
from watching import watched_page

pytest_plugins = ["exporting"]

# XGBoost's idle threads otherwise spin, and starve the browser and the builds beside them.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")

# Under nohup or in a background job, children would inherit deafness to the signals that tests
# send them. A handler that does nothing is not inherited.
for sign in signal.Signals:
    if sign.name in ("SIGHUP", "SIGINT") and signal.getsignal(sign) is signal.SIG_IGN:
        signal.signal(sign, lambda *_: None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a worker, and so their module's fixtures."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))


@pytest.fixture(scope="session")
def leafsum():
    """Runs the installed command, as a user would."""

    def run(*arguments, **options):
        command = [Path(sys.executable).with_name("leafsum"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=600, **options)

    return run


@pytest.fixture(scope="session")
def site(leafsum, tmp_path_factory):
    """The whole course. LEAFSUM_TEST_SITE names one that is already built, to save the wait."""
    if built := os.environ.get("LEAFSUM_TEST_SITE"):
        return Path(built).resolve()

    def build(out):
        done = leafsum("build", "--out", out)
        assert done.returncode == 0, done.stderr

    return built_once(tmp_path_factory, "site", build)


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            started = stack.enter_context(chromium())
        except BuildError:
            if os.environ.get("CI"):
                raise
            message = "NO BROWSER, SO NO PAGE WAS TESTED. Install Chromium and run the tests again."
            warnings.warn(message, stacklevel=1)
            pytest.skip(message)
        yield started


@pytest.fixture
def visit(browser):
    """Opens a file or an address. A script error, a 404 or an outside request fails the test."""
    pages, faults = [], []

    def open_page(target, suffix="", **settings):
        pages.append(watched_page(browser, faults, **settings))
        pages[-1].goto((target.as_uri() if isinstance(target, Path) else target) + suffix)
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
    assert not faults
