"""One small kit, built as a user would build it."""

import pytest

from course.kit.reading import DRAFT
from once import built_once


@pytest.fixture(scope="session")
def kit(leafsum, browser, tmp_path_factory):
    """Without a browser it is skipped, loudly."""

    def build(out):
        done = leafsum("build", "--kit", "--out", out, "--only", *DRAFT)
        assert done.returncode == 0, done.stderr

    return built_once(tmp_path_factory, "kit", build)


@pytest.fixture(scope="session", params=["en", "zh"])
def language(request):
    return request.param
