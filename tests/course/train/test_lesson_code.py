import pytest

from leafsum.course.train.needs import install_command
from leafsum.course.train.run import run_lesson
from leafsum.errors import BuildError


@pytest.fixture
def run(tmp_path):
    def lesson(code):
        (tmp_path / "given.json").write_text("{}")
        first = '# %% first\nfrom pathlib import Path\ngiven = Path("given.json")\n'
        (tmp_path / "lesson.py").write_text(f"{first}# %% second\n{code}\n")
        return run_lesson(tmp_path, (tmp_path / "given.json",))

    return lesson


@pytest.mark.parametrize(
    "code",
    [
        "Path('model.json').touch()",
        "Path('model.json').touch(); Path('model.json').unlink()",
        "given.write_text('{}')",
        "given.unlink()",
        "Path('out').mkdir()",
    ],
)
def test_a_cell_may_not_write_beside_its_notebook(run, code):
    with pytest.raises(BuildError, match=r"lesson\.py:5: this cell writes in the reader's folder"):
        run(code)


def test_a_cell_may_read_there_and_write_in_a_folder_of_its_own(run):
    code = "import tempfile\nwith tempfile.TemporaryDirectory() as own: given.copy_into(own)"
    assert run(f"{code}\nprint(given.read_text())").cells["second"].output == "{}\n"


def test_the_install_command_follows_the_imports(run):
    code = "import json\ndef later():\n    import numpy.linalg\n    from scipy.special import expit"
    command = install_command(run(code))
    assert command == 'pip install "xgboost>=3.5" numpy pandas scikit-learn scipy'


def test_a_shared_module_is_imported_afresh_and_is_not_installed(tmp_path):
    (tmp_path / "lesson.py").write_text("# %% only\nfrom book import rows\nprint(rows)\n")
    shared = tmp_path / "book.py"
    for rows in (1, 2):
        shared.write_text(f"rows = {rows}\n")
        ran = run_lesson(tmp_path, (shared,))
        assert ran.cells["only"].output == f"{rows}\n"
    assert ran.inputs == (shared,) and "book" not in install_command(ran)
