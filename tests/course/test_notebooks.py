"""Each notebook runs in a real kernel, from its page's downloads alone."""

import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from leafsum.resources import LANGUAGES
from pages import LESSONS, article


def printed(notebook):
    cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    return ["".join(output.text for output in cell.outputs) for cell in cells]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", [*LESSONS, "walkthrough"])
def test_a_notebook_prints_what_its_page_shows(site, name, language, tmp_path):
    for link in article(site, language, name).select("a[download]"):
        if "/" not in link["href"]:
            shutil.copy((site / language / name).parent / link["href"], tmp_path)
    (file,) = tmp_path.glob("*.ipynb")
    notebook = nbformat.read(file, 4)
    nbformat.validate(notebook)
    assert not [cell for cell in notebook.cells if "<!--" in cell.source or "{#" in cell.source]
    shown = printed(notebook)

    notebook.cells.insert(0, nbformat.v4.new_code_cell("import sys; sys.modules['leafsum'] = None"))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert printed(notebook)[1:] == shown
