"""An author's edits and mistakes, on a small copy of the project."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request

import pytest

from leafsum.resources import ROOT
from pages import contents_of

LESSON = "docs/lessons/tiny"
PROSE = """# Question {#top}

The sum is {{ total | num(1) }}. See [home](../index.md#top).

{{ cell("add") }}
"""


class Project:
    def __init__(self, root):
        self.root = root
        for folder in ("scripts", "templates"):
            shutil.copytree(ROOT / folder, root / folder)
        for file in ("mkdocs.yml", "pyproject.toml"):
            shutil.copy(ROOT / file, root)
        self.write("docs/benchmarks.json", "{}")
        self.write("docs/contents.toml", 'home = ["index"]\nwalkthrough = ["lessons/tiny"]')
        self.write(f"{LESSON}/lesson.py", "# %% add\ntotal = 1.5 + 1\nprint(total)\n")
        self.write(f"{LESSON}/facts.py", "from lesson import total\n\nassert total > 2\n")
        for language in ("en", "zh"):
            self.write(f"docs/{language}/index.md", "# Home {#top}\n")
            self.write(f"{LESSON}/{language}.md", PROSE)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def start(self, *arguments):
        return subprocess.Popen(
            [sys.executable, "-c", "from leafsum.cli import main; exit(main())", *arguments],
            cwd=self.root,
            env={**os.environ, "PYTHONPATH": str(self.root / "scripts")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def build(self):
        process = self.start("build")
        return process.communicate(timeout=200)[0], process.returncode


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    said, code = project.build()
    assert code == 0 and said.splitlines()[-1].startswith("Done. Open site"), said
    return project.root / "site"


@pytest.fixture
def project(built, tmp_path):
    shutil.copytree(built, tmp_path / "site")
    return Project(tmp_path)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("zh.md", "total |", "totl |", "zh.md:3: UndefinedError: 'totl' is undefined"),
        ("en.md", "index.md#top", "index.md#nowhere", "en.md:3: the link"),
        ("en.md", "index.md#top", "gone.md", "en.md:3: the link"),
        ("en.md", "{{ cell", "## More {#more}\n{{ cell", "en.md:5: 'more' is not in"),
        ("lesson.py", "print(total)", "1 / 0", "lesson.py:3: ZeroDivisionError"),
        ("facts.py", "> 2", "> 3", "facts.py:3: this claim no longer holds: assert total > 3"),
        ("../../../templates/labels/zh/page.toml", "solution =", "#", "translate 'solution'"),
    ],
)
def test_a_mistake_is_named_and_the_old_site_stays(project, built, file, old, new, message):
    project.edit(f"{LESSON}/{file}", old, new)
    said, code = project.build()
    assert code == 1 and message in said and "Traceback" not in said
    assert contents_of(project.root / "site") == contents_of(built)


def test_a_missing_translation_stops_the_build(project):
    (project.root / LESSON / "zh.md").unlink()
    said, code = project.build()
    assert code == 1 and f"{LESSON}/zh.md is missing" in said


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_build_leaves_the_old_site(project, built, sign):
    project.edit(f"{LESSON}/lesson.py", "print(total)", "import time; time.sleep(100)")
    process = project.start("build")
    assert process.stdout.readline().startswith("Running")
    process.send_signal(sign)
    assert "Traceback" not in process.communicate(timeout=60)[0] and process.returncode
    assert contents_of(project.root / "site") == contents_of(built)


def test_plain_mkdocs_says_what_to_run(project):
    command = [sys.executable, "-m", "mkdocs", "build"]
    done = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    assert done.returncode and "make docs" in done.stderr.splitlines()[-1]
    assert (project.root / "site" / "en" / "index.html").is_file()


def test_serve_shows_an_edit_and_runs_no_lesson_again(project):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def wait_for(text, language):
        address = f"http://127.0.0.1:{port}/{language}/lessons/tiny.html"
        for _ in range(600):
            try:
                with urllib.request.urlopen(address) as response:
                    if text in (page := response.read().decode()):
                        return page
            except OSError:
                pass
            time.sleep(0.1)
        pytest.fail(f"{text!r} never appeared")

    process = project.start("serve", "--port", str(port))
    try:
        assert "livereload" in wait_for("The sum is 2.5", "zh")
        project.edit(f"{LESSON}/en.md", "The sum", "The total")
        wait_for("The total is 2.5", "en")
    finally:
        process.terminate()
        said = process.communicate(timeout=60)[0]
    assert (said.count("Running"), said.count("in en"), said.count("in zh")) == (1, 2, 1)
