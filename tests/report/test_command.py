"""`leafsum explain` as a process: its refusals, and what it writes and leaves alone."""

import json
import os
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb

from pages import contents_of
from reports import everything, exported, fitted, people, text_of, unpacked

SECRET, ODD_INCOME, ODD_TARGET = "salary-of-the-boss", 61.73219, 12.904417


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a model, and a table that has more columns than the model needs."""
    folder = tmp_path_factory.mktemp("private-home")
    X, score = people()
    fitted(xgb.XGBRegressor, X, score).save_model(folder / "secret-model.json")
    X.loc[0, "income"], score[0] = ODD_INCOME, ODD_TARGET
    table = X.assign(y=score, who=[f"person-{n}" for n in X.index], private_column=SECRET)
    table.to_csv(folder / "secret-table.csv", index=False)
    (folder / "model.pkl").write_bytes(pickle.dumps({}))
    table.assign(age=["old", *X.age[1:]]).to_csv(folder / "text.csv", index=False)
    return folder


@pytest.fixture(scope="module")
def explain(leafsum, home):
    def run(out, *options, model="secret-model.json", table="secret-table.csv", **settings):
        return leafsum("explain", home / model, home / table, "--out", out, *options, **settings)

    return run


@pytest.fixture(scope="module")
def report(explain, home):
    done = explain(home / "report", "--target", "y", "--id", "who")
    assert done.returncode == 0, done.stderr
    assert "holds the features, target and id of every explained row" in done.stdout
    assert f"Open {home / 'report' / 'index.html'}" in done.stdout
    return home / "report"


def traces(folder):
    """Which of the first row's own values are anywhere in a report."""
    found = everything(folder)
    numbers = np.float32(ODD_INCOME), np.float64(ODD_TARGET)
    held = (str(number).encode() in found or number.tobytes() in found for number in numbers)
    return [b"person-0" in found, *held]


def test_no_other_column_and_no_local_path_is_written(report, home):
    found = everything(report)
    private = (SECRET, "private_column", "secret-model", "secret-table", home.name, sys.prefix)
    assert [text for text in private if text.encode() in found] == []
    assert str(home.parent).encode() not in found


def test_no_rows_leaves_out_every_row(explain, report, tmp_path):
    done = explain(tmp_path, "--target", "y", "--id", "who", "--no-rows")
    assert "no row-level data" in done.stdout
    assert all(traces(report))
    assert not any(traces(tmp_path))
    names = sorted(path.name for path in (tmp_path / "data").iterdir())
    assert names == ["manifest.json", "model.json", "ties.csv", "trees.txt"]
    assert "held" not in unpacked(tmp_path / "index.html")


def test_two_builds_give_the_same_bytes(explain, report, tmp_path):
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}}
    explain("again", "--target", "y", "--id", "who", **elsewhere)
    assert contents_of(tmp_path / "again") == contents_of(report)


def test_options_reach_the_report(explain, tmp_path):
    options = ["--sample", 20, "--rounds", 2, "--format", "parquet", "--lang", "en"]
    assert explain(tmp_path, *options, "--missing", -999).returncode == 0
    leaves = pd.read_parquet(tmp_path / "data/leaves.parquet")
    assert (len(leaves), list(leaves)) == (20, ["row", "tree_0", "tree_1"])
    assert "20 rows, a random sample of the table's 200" in text_of(tmp_path / "index.html")
    noted = json.loads((tmp_path / "data/manifest.json").read_bytes())["options"]
    assert (noted["missing"], noted["rounds"], noted["lang"]) == (-999, 2, "en")
    assert "概览" not in text_of(tmp_path / "index.html")


@pytest.mark.parametrize(
    ("files", "options", "status", "message"),
    [
        ({"model": "model.pkl"}, [], 1, "leafsum.explain(model, X)"),
        ({"model": "absent.json"}, [], 1, "Cannot read the model"),
        ({"table": "text.csv"}, [], 1, "Column 'age'"),
        ({}, ["--target", "nothing"], 1, "no column 'nothing'"),
        ({}, ["--rounds", "some"], 1, "Choose best, all"),
        ({}, ["--sample", "-1"], 1, "at least 1"),
        ({}, ["--lang", "fr"], 2, "--lang"),
    ],
)
def test_a_refusal_leaves_the_old_report_whole(explain, report, files, options, status, message):
    before, beside = contents_of(report), set(report.parent.iterdir())
    done = explain(report, *options, **files)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert (contents_of(report), set(report.parent.iterdir())) == (before, beside)


@pytest.mark.parametrize("option", ["model", "table", "categories"])
def test_an_input_inside_the_output_is_not_touched(explain, report, option):
    before, inside = contents_of(report), report / "data" / "model.json"
    if option == "categories":
        done = explain(report, "--categories", inside)
    else:
        done = explain(report, **{option: inside})
    assert done.returncode == 1
    assert "lies inside the output folder" in done.stderr
    assert contents_of(report) == before


def test_a_late_failure_leaves_the_old_report_whole(report, home, monkeypatch):
    import leafsum.report.build

    def full_disk(*_):
        raise OSError("No space left on device")

    before = contents_of(report)
    monkeypatch.setattr(leafsum.report.build, "render", full_disk)
    with pytest.raises(OSError, match="No space"):
        leafsum.explain(home / "secret-model.json", home / "secret-table.csv", out=report)
    assert contents_of(report) == before
    assert len(exported(report)) == 200


@pytest.mark.parametrize(
    ("model", "unwanted"),
    [
        ("model.pkl", {"xgboost", "mkdocs", "pyarrow"}),
        (
            "secret-model.json",
            {"sklearn", "pandas", "matplotlib", "mkdocs", "markdown", "quickjs", "yaml"},
        ),
    ],
)
def test_the_command_imports_only_what_it_needs(home, tmp_path, model, unwanted):
    script = (
        "import sys; from leafsum.cli import main; main(sys.argv[1:]);"
        "print(*(name for name, module in sys.modules.items() if module))"
    )
    arguments = ["explain", model, "secret-table.csv", "--out", tmp_path, "--lang", "en"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], cwd=home, capture_output=True)
    imported = set(done.stdout.decode().splitlines()[-1].split())
    assert "leafsum.inputs" in imported
    assert not imported & unwanted
