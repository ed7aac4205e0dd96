"""One small kit, built as a user would build it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from course.kit.reading import DRAFT


@pytest.fixture(scope="session")
def twins(leafsum, browser, tmp_path_factory):
    """The same kit twice, built side by side. Without a browser it is skipped, loudly."""

    def build(out):
        done = leafsum("build", "--kit", "--out", out, "--only", *DRAFT)
        assert done.returncode == 0, done.stderr
        return out

    folders = [tmp_path_factory.mktemp("kit") / name for name in ("site", "again")]
    with ThreadPoolExecutor() as pool:
        return list(pool.map(build, folders))


@pytest.fixture(scope="session")
def kit(twins):
    return twins[0]


@pytest.fixture(scope="session", params=["en", "zh"])
def language(request):
    return request.param
