"""The notebooks as readers get them: saved from the page, run in a kernel, read in JupyterLab."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from importlib.metadata import packages_distributions

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel
from playwright.sync_api import expect

from leafsum.resources import LANGUAGES
from pages import LESSONS, article, contents_of

pytestmark = pytest.mark.xdist_group("notebooks")

NOTEBOOKS = [*LESSONS, "walkthrough"]
PICTURE = re.compile(r"data:image/svg\+xml;base64,\S+")
DECODE = "all => Promise.all(all.map((src) => Object.assign(new Image(), { src }).decode()))"


def read(site, language, name):
    return nbformat.read(site / language / f"{name}.ipynb", 4)


def cells(notebook, kind):
    return [cell for cell in notebook.cells if cell.cell_type == kind]


def prose(notebook):
    return "\n".join(cell.source for cell in cells(notebook, "markdown"))


@pytest.fixture(scope="module")
def execute():
    """Runs code in one kernel, since importing the libraries takes longer than most lessons."""
    manager, client = start_new_kernel()

    def run(code):
        messages = []
        reply = client.execute_interactive(code, output_hook=messages.append, timeout=300)
        assert reply["content"]["status"] == "ok", reply["content"]
        return "".join(each["content"]["text"] for each in messages if each["msg_type"] == "stream")

    run("import sys; sys.modules['leafsum'] = None; sys.dont_write_bytecode = True")
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def packages():
    return packages_distributions()


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_prints_what_its_page_shows_and_touches_no_file(site, name, execute, tmp_path):
    for link in article(site, "en", name).select("a[download]"):
        if "/" not in link["href"]:
            shutil.copy((site / "en" / name).parent / link["href"], tmp_path)
    for own in ("model.json", "trees.txt", "penguins.json"):
        (tmp_path / own).write_text("the reader's own")
    before = contents_of(tmp_path)
    (file,) = tmp_path.glob("*.ipynb")
    code = cells(nbformat.read(file, 4), "code")
    assert code == cells(read(site, "zh", name), "code")

    execute(f"import os; os.chdir({str(tmp_path)!r})\n%reset -f")
    for cell in code:
        assert execute(cell.source) == "".join(output.text for output in cell.outputs), cell.id
    assert contents_of(tmp_path) == before


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_has_its_figures_and_says_what_to_install(site, name, packages):
    for language in LANGUAGES:
        notebook = read(site, language, name)
        nbformat.validate(notebook)
        text = prose(notebook)
        assert not re.findall(r"<!--|\{#|<data|<leafsum|attachment:", text)
        assert len(PICTURE.findall(text)) >= len(
            article(site, language, name).select(".drawing:has(svg.chart)")
        )

        first = notebook.cells.index(cells(notebook, "code")[0])
        command = re.search("pip install (.*)", notebook.cells[first - 1].source)[1]
        named = set(re.findall(r"[a-z][\w-]+", command))
        code = "\n".join(cell.source for cell in cells(notebook, "code"))
        for module in (
            set(re.findall(r"(?m)^(?:from|import) (\w+)", code)) - sys.stdlib_module_names
        ):
            assert f"`{module}.py`" in text or named & set(packages[module]), module


def test_every_download_saves_its_file_from_a_folder(visit, site):
    page = visit(site / "zh/lessons/ties.html")
    links = page.locator("article a[download]").all()
    assert {link.inner_text().split(".")[-1] for link in links} == {"ipynb", "json", "csv", "txt"}
    for link in links:
        with page.expect_download() as saved:
            link.click()
        file = site / "zh/lessons" / link.get_attribute("href")
        assert saved.value.suggested_filename == file.name
        assert saved.value.path().read_bytes() == file.read_bytes()

    # What holds for those links must hold for every page's, and every picture must be sound.
    for language in LANGUAGES:
        for name in NOTEBOOKS:
            for link in article(site, language, name).select("a[download]"):
                file = ((site / language / name).parent / link["href"]).resolve()
                assert (site / "downloads" / f"{file.relative_to(site)}.js").is_file()
            pictures = PICTURE.findall(prose(read(site, language, name)))
            page.evaluate(DECODE, pictures)


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab that serves tmp_path, and asks no other host for news."""
    home = tmp_path / "jupyter"
    folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
        f"--ServerApp.root_dir={tmp_path}",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, env=os.environ | folders) as server:
        try:
            # It writes this page once its address is on file.
            while not list(home.glob("jpserver-*-open.html")):
                assert server.poll() is None
                time.sleep(0.1)
            found = json.loads(next(home.glob("jpserver-*.json")).read_text("utf-8"))
            yield f"{found['url']}doc/tree/{{}}?token={found['token']}"
        finally:
            server.terminate()


def test_jupyterlab_shows_the_figures(browser, site, lab, tmp_path):
    shutil.copy(site / "zh/lessons/leaf-sum.ipynb", tmp_path)
    wanted = len(PICTURE.findall(prose(read(site, "zh", "lessons/leaf-sum"))))
    # It draws only the cells in view.
    with browser.new_context(viewport={"width": 1100, "height": 9000}) as context:
        page = context.new_page()
        page.goto(lab.format("leaf-sum.ipynb"))
        pictures = page.locator(".jp-RenderedMarkdown img")
        expect(pictures).to_have_count(wanted, timeout=120_000)
        widths = "all => Promise.all(all.map((it) => it.decode().then(() => it.naturalWidth)))"
        assert min(pictures.evaluate_all(widths)) > 100
        expect(page.locator(".jp-RenderedMarkdown", has_text="pip install")).to_be_visible()
