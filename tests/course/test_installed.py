"""Outside the checkout, a wheel and a git URL give the same package and the same site."""

import os
import shutil
import subprocess
import sys

import pytest

from leafsum.resources import ROOT
from pages import differing

pytestmark = pytest.mark.xdist_group("installed")

UV = [sys.executable, "-m", "uv"]
SOURCES = ["scripts", "templates", "docs"]
FILES = ["pyproject.toml", "mkdocs.yml", "README.md", "LICENSE", "LICENSE-CONTENT.md", ".gitignore"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr


def install(requirement, target):
    options = ["--no-deps", "--no-build-isolation", "--no-cache", "--python", sys.executable]
    run(*UV, "pip", "install", *options, "--target", target, requirement)
    return target


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        run("git", *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=repository)
    return install(next(folder.glob("*.whl")), folder / "installed")


def test_a_git_url_installs_what_the_wheel_does(repository, from_wheel, tmp_path):
    from_git = install(f"git+{repository.as_uri()}", tmp_path)
    assert (from_git / "leafsum" / "_data" / "mkdocs.yml").is_file()
    assert differing(from_git / "leafsum", from_wheel / "leafsum") == []


def test_the_installed_package_builds_the_same_bytes(from_wheel, site, tmp_path):
    script = "import leafsum.cli as c; assert 'installed' in c.__file__; exit(c.main(['build']))"
    settings = {"PYTHONPATH": str(from_wheel), "PYTHONDONTWRITEBYTECODE": "1", "TZ": "Asia/Tokyo"}
    run(sys.executable, "-c", script, cwd=tmp_path, env=os.environ | settings)
    assert differing(tmp_path / "site", site) == []
