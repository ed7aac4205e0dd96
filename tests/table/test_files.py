import hashlib
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from leafsum.errors import InputError
from leafsum.model.forest import Feature
from leafsum.table.files import read_file
from leafsum.table.options import TableOptions


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 1, row)
    return content.getvalue()


def test_parquet(read, forest_of):
    frame = pd.DataFrame(
        {
            "c": pd.Categorical(["北京", None, "上海"]),
            "nested": [[1], [2], []],
            "a.b": pd.array([1, None, 3], "Int8"),
            "flag": [True, False, True],
            "key": pd.array([2**60 + 1, None, 7], "Int64"),
        },
        index=[5, 3, 9],
    )
    content = frame.to_parquet(row_group_size=2)
    forest = forest_of("a.b", "flag", Feature("c", True, ("北京", "上海")))
    got = read(content, forest, "data.parquet", id="key")
    assert got.values == [[1, 1, 0], [None, 0, None], [3, 1, 1]]
    assert got.ids == [str(2**60 + 1), "", "7"]
    assert got.table.sha256 == hashlib.sha256(content).hexdigest()
    unnamed = forest_of("f0", named=False)
    assert read(frame[["flag"]].to_parquet(), unnamed, "x.parquet").values == [[1], [0], [1]]
    with pytest.raises(InputError, match="--categories"):
        read(content, forest_of(Feature("c", True)), "data.parquet")
    with pytest.raises(InputError, match="neither numbers nor text"):
        read(content, forest_of("nested"), "data.parquet")


def test_the_sheet_with_the_columns_is_read(read, forest_of):
    rows = [[], ["Title"], ["B", "a", "key"], [True, 0.1, "007"], [], ["1,5", None, 12]]
    got = read(workbook(notes=[["hi"]], data=rows), forest_of("a", "b"), "x.xlsx", id="key")
    assert got.values == [[np.float32(0.1), 1], [None, 1.5]]
    assert (got.ids, got.table.blank_rows) == (["007", "12"], 1)
    with pytest.raises(InputError, match=r"'a', the sheet's row 7 \(row 2,"):
        read(workbook(data=[*rows, [1, "x"]]), forest_of("a", "b"), "x.xlsx")
    with pytest.raises(InputError, match="any of the sheets 'train', 'test'"):
        read(workbook(train=rows, test=rows), forest_of("a", "b"), "x.xlsx")


@pytest.mark.parametrize(
    ("name", "message"),
    [("x.parquet", "damaged"), ("x.xlsx", "damaged"), ("x.pkl", "CSV")],
)
def test_unreadable_files(read, forest_of, name, message):
    with pytest.raises(InputError, match=message):
        read("a\0\n1\n", forest_of("a"), name)


def test_paths_that_are_not_files(tmp_path, forest_of):
    with pytest.raises(InputError, match="is a folder"):
        read_file(tmp_path, forest_of("a"), TableOptions())
    with pytest.raises(InputError, match="Cannot read"):
        read_file(tmp_path / "absent.csv", forest_of("a"), TableOptions())


def test_odd_names_stay_text(read, forest_of):
    names = ['a"; DROP TABLE t; --', "^.*$", "{x}"]
    frame = pd.DataFrame([[1, 2, 3]], columns=names)
    for suffix, content in {"csv": frame.to_csv(), "parquet": frame.to_parquet()}.items():
        assert read(content, forest_of(*names), f"it's [数据].{suffix}").values == [[1, 2, 3]]


def test_files_are_read_without_importing_pandas(tmp_path):
    frame = pd.DataFrame({"a": [1.5, None], "c": ["x", None], "key": [1, 2]})
    frame.to_csv(tmp_path / "t.csv", na_rep="NA")
    frame.to_parquet(tmp_path / "t.parquet")
    (tmp_path / "t.xlsx").write_bytes(workbook(data=[["a", "c", "key"], [1.5, "x", 1]]))
    frame.to_feather(tmp_path / "t.feather")
    frame.to_csv(tmp_path / "t.csv.gz")
    frame.to_parquet(tmp_path / "parts", partition_cols=["key"])
    pd.DataFrame({"x": [[1.5, 0]], "key": [1]}).to_parquet(tmp_path / "arrays.parquet")
    script = """
import sys, pathlib, types
from leafsum.model.forest import Feature
from leafsum.model.task import TASKS
from leafsum.table.files import TableOptions, read_file
features = Feature("a"), Feature("c", True, ("x",))
task = TASKS["reg:squarederror"]
forest = types.SimpleNamespace(features=features, names="ac", named=True, task=task, outputs=1)
for path in pathlib.Path().iterdir():
    print(next(read_file(path, forest, TableOptions(id="key")).batches(1)).values.tolist())
print("pandas" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.splitlines() == ["[[1.5, 0.0]]"] * 7 + ["False"]
