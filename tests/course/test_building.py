"""An author's edits and mistakes, on a small copy of the project."""

import html
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import pytest

from leafsum.resources import ROOT
from pages import contents_of

pytestmark = pytest.mark.xdist_group("building")

LESSON = "docs/lessons/tiny"
BUILD = [sys.executable, "-c", "from leafsum.cli import main; exit(main())", "build"]
PROSE = """# Question {#top}

The sum is {{ total | num(1) }}. See [home](../index.md#top).

{{ cell("add") }}
"""


class Project:
    def __init__(self, root):
        self.root = root
        for folder in ("scripts", "templates"):
            shutil.copytree(ROOT / folder, root / folder)
        for file in ("mkdocs.yml", "pyproject.toml", "Makefile"):
            shutil.copy(ROOT / file, root)
        self.write("docs/benchmarks.json", "{}")
        self.write("docs/fit.json", "{}")
        shutil.copy(ROOT / "docs" / "search.toml", root / "docs")
        self.write("docs/contents.toml", 'home = ["index"]\nwalkthrough = [\n"lessons/tiny"\n]\n')
        self.write(f"{LESSON}/lesson.py", "# %% add\ntotal = 1.5 + 1\nprint(total)\n")
        self.write(f"{LESSON}/facts.py", "from lesson import total\n\nassert total > 2\n")
        for language in ("en", "zh"):
            self.write(
                f"docs/{language}/index.md", '# Home {#top}\n\nStart at {{ lesson("tiny") }}.\n'
            )
            self.write(f"{LESSON}/{language}.md", PROSE)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def start(self, *command):
        return subprocess.Popen(
            command,
            cwd=self.root,
            env={**os.environ, "PYTHONPATH": str(self.root / "scripts")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def build(self):
        process = self.start(*BUILD)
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
        ("lesson.py", "print(total)", "1 / 0", "lesson.py:3: ZeroDivisionError"),  # the first stage
        ("en.md", "index.md#top", "gone.md", "en.md:3: the link"),  # and the last
    ],
)
def test_a_mistake_is_named_and_the_old_site_stays(project, built, file, old, new, message):
    project.edit(f"{LESSON}/{file}", old, new)
    said, code = project.build()
    assert code == 1 and message in said and "Traceback" not in said
    assert contents_of(project.root / "site") == contents_of(built)


def test_a_lessons_number_and_link_come_from_the_contents(built):
    assert 'Start at <a href="lessons/tiny.html">1</a>' in (built / "zh/index.html").read_text()


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_build_leaves_the_old_site(project, built, sign):
    project.edit(f"{LESSON}/lesson.py", "print(total)", "import time; time.sleep(100)")
    process = project.start(*BUILD)
    assert process.stdout.readline().startswith("Running")
    process.send_signal(sign)
    assert "Traceback" not in process.communicate(timeout=60)[0] and process.returncode
    assert contents_of(project.root / "site") == contents_of(built)


def test_plain_mkdocs_says_what_to_run(project):
    command = [sys.executable, "-m", "mkdocs", "build"]
    done = subprocess.run(command, cwd=project.root, capture_output=True, text=True)
    assert done.returncode and "make docs" in done.stderr.splitlines()[-1]
    assert (project.root / "site" / "en" / "index.html").is_file()


class Server:
    def __init__(self, project):
        self.project = project
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/"
        self.said = ""

    def wait_for(self, text, language="en"):
        page = ""
        for _ in range(600):
            try:
                with urllib.request.urlopen(f"{self.address}{language}/lessons/tiny.html") as reply:
                    if text in (page := html.unescape(reply.read().decode())):
                        return page
            except OSError:
                pass
            time.sleep(0.05)
        pytest.fail(f"{text!r} never appeared in {page[:1500]}")


@contextmanager
def make_serve(project, options=""):
    server = Server(project)
    installed = [f"VENV={sys.prefix}", f"--old-file={sys.prefix}/.docs"]
    process = project.start("make", "serve", *installed, f"ARGS=--port {server.port} {options}")
    try:
        yield server
    finally:
        process.terminate()
        server.said = process.communicate(timeout=60)[0]
    assert "Traceback" not in server.said
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


def test_a_draft_is_served_through_a_mistake_and_an_edit(project, visit):
    project.edit(f"{LESSON}/zh.md", "total |", "totl |")
    with make_serve(project, "--only lessons/tiny") as server:
        server.wait_for("zh.md:3")
        page = visit(server.address, locale="en")
        assert "'totl' is undefined" in page.get_by_role("alert").inner_text()
        project.edit(f"{LESSON}/zh.md", "totl |", "total |")
        page.get_by_text("The sum is 2.5").wait_for()
        project.edit(f"{LESSON}/en.md", "The sum", "The total")
        page.get_by_text("The total is 2.5").wait_for()
        page.close()
    assert [server.said.count(step) for step in ("Running", "in en", "in zh")] == [1, 2, 1]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with make_serve(Project(tmp_path_factory.mktemp("served"))) as server:
        assert "livereload" in server.wait_for("The sum is", "zh")
        yield server


CONTENTS, LABELS = "docs/contents.toml", "templates/labels/zh/page.toml"
EN, ZH = f"{LESSON}/en.md", f"{LESSON}/zh.md"
# In a message, @ stands for the file and the line that was changed.
MISTAKES = [
    (ZH, "total |", "totl |", "@: UndefinedError: 'totl' is undefined"),
    (ZH, "The sum", "和".encode("gbk"), "@: this is not UTF-8"),
    (ZH, "Question", None, f"{ZH} is missing"),
    (EN, "index.md#top", "index.md#nowhere", "@: the link"),
    (EN, "{{ cell", "## More {#more}\n{{ cell", "@: 'more' is not in"),
    (EN, "{{ cell", "{% call exercise() %}?{% endcall %}\n{{ cell", "@: this exercise needs a"),
    ("docs/en/index.md", '"tiny"', '"huge"', "@: docs/contents.toml lists no lesson 'huge'"),
    (f"{LESSON}/facts.py", "> 2", "> 3", "@: this claim no longer holds: assert total > 3"),
    (CONTENTS, '"lessons/tiny"', '"lessons/tiny" "faq"', "@: this is not valid TOML"),
    (CONTENTS, '"lessons/tiny"', '"lessons/tini"', "@: there is no page 'lessons/tini'"),
    (CONTENTS, '"lessons/tiny"', '"lessons/tiny", "index"', "@: 'index' is listed twice"),
    (CONTENTS, "walkthrough", "stroll", "@: this section has no title"),
    (CONTENTS, '["index"]', "[]", "@: list its pages"),
    ("docs/search.toml", "ignored =", "ignored", "@: this is not valid TOML"),
    ("docs/benchmarks.json", "{}", "{,}", "@: JSONDecodeError"),
    (LABELS, "solution =", "#", "translate 'solution', from templates/labels/en/page.toml:"),
    (LABELS, "solution =", "solution", "@: this is not valid TOML"),
    (LABELS, 'dark = "', 'dark = "{nmber}', "@: cannot fill in this label"),
    ("templates/page/entrance.html", "<h1>{{ name", "<h1>{{ nmae", "@: UndefinedError"),
    ("templates/theme/partials/metadata.html", "{% endif", "{% edif", "@: TemplateSyntaxError"),
    ("mkdocs.yml", "  font:", "   font:", "@: this is not valid YAML"),
    ("mkdocs.yml", "released: ", "released: 2027-02-30 #", "@: there is no such date"),
    ("mkdocs.yml", "site_author: ", "site_author: #", "@: set site_author"),
    ("mkdocs.yml", "- tables", "- tabels", "@: Config value 'markdown_extensions'"),
]


@pytest.mark.parametrize(("name", "old", "new", "message"), MISTAKES)
def test_a_mistake_shows_in_the_browser_with_its_line(server, name, old, new, message):
    file = server.project.root / name
    right = file.read_bytes()
    line = right.count(b"\n", 0, right.index(old.encode())) + 1
    try:
        if new is None:
            file.unlink()
        else:
            wrong = new if isinstance(new, bytes) else new.encode()
            file.write_bytes(right.replace(old.encode(), wrong, 1))
        assert "The build failed" in server.wait_for(message.replace("@", f"{name}:{line}"))
    finally:
        file.write_bytes(right)


def test_make_names_an_old_environment_and_an_old_node(tmp_path):
    (tmp_path / "bin").mkdir()
    for name in ("pyvenv.cfg", "bin/pip", ".docs"):
        (tmp_path / name).touch()
    for program, version in (("python", "Python 3.11.7"), ("node", "v22.1.0")):
        (tmp_path / "bin" / program).write_text(
            f'#!/bin/sh\n[ "$1" = --version ] && echo {version}'
        )
        (tmp_path / "bin" / program).chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    for target, message in (("docs", "has Python 3.11.7.\nDelete it"), ("lint", "found v22.1.0")):
        command = ["make", target, f"VENV={tmp_path}"]
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
        assert done.returncode and message in done.stdout
