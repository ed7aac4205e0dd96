import io
import zipfile
from compression import bz2, gzip, lzma, zstd

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from leafsum.errors import InputError
from leafsum.table.files import read_file
from leafsum.table.options import TableOptions

FRAME = pd.DataFrame({"b": [2, 4], "a": [1.5, None]})
VALUES = [[1.5, 2], [None, 4]]
TEXT = FRAME.to_csv(index=False).encode()


def written(write):
    content = io.BytesIO()
    write(content)
    return content.getvalue()


def stream(file):
    table = pa.table(FRAME)
    with pa.ipc.new_stream(file, table.schema) as writer:
        writer.write(table)


def zipped(file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("data.csv", TEXT)


@pytest.mark.parametrize("name", ["x.csv", "x.xlsx", "x.parquet", "x"])
def test_the_content_decides_and_not_the_suffix(read, forest_of, name):
    packed = [module.compress(TEXT) for module in (gzip, bz2, zstd)]
    binary = map(written, [FRAME.to_parquet, FRAME.to_feather, FRAME.to_excel, stream])
    for content in [TEXT, *packed, *binary]:
        assert read(content, forest_of("a", "b"), name).values == VALUES


def test_compressed_text(read, forest_of):
    content = gzip.compress("甲\n1\n".encode("gbk"))
    assert read(content, forest_of("甲"), encoding="gbk").values == [[1]]
    long = gzip.compress(b"a\n" + b"1\n" * 100_000)
    for cut in (long[:20], long[:-9]):
        with pytest.raises(InputError, match="cut short"):
            read(cut, forest_of("a"))
    for content in (lzma.compress(TEXT), written(zipped), gzip.compress(FRAME.to_parquet())):
        with pytest.raises(InputError, match="Unpack it first"):
            read(content, forest_of("a", "b"))


def test_a_folder_of_parquet_files(tmp_path, gather, forest_of):
    frame = pd.DataFrame({"a": range(12), "b": [*range(11), 2], "city": ["北京 x/y", None] * 6})
    frame.to_parquet(tmp_path, partition_cols=["b", "city"])
    (tmp_path / "_SUCCESS").touch()
    got = gather(read_file(tmp_path, forest_of("a", "b"), TableOptions(id="city")))
    order = [0, 1, 10, 2, 11, *range(3, 10)]
    assert got.values == frame.loc[order, ["a", "b"]].to_numpy().tolist()
    assert got.ids == frame.city[order].fillna("").tolist()
    frame[["b"]].to_parquet(tmp_path / "other.parquet")
    with pytest.raises(InputError, match=r"other.parquet has no column 'a'"):
        read_file(tmp_path, forest_of("a", "b"), TableOptions())


@pytest.mark.parametrize("named", [True, False])
def test_an_array_column_holds_the_features(read, forest_of, named):
    forest = forest_of("f0", "f1", named=named)
    frame = pd.DataFrame({"y": [7, 8], "features": VALUES, "tags": [["x"], []]})
    got = read(frame.to_parquet(), forest, target=("y",))
    assert (got.values, got.target, got.table.matched_by) == (VALUES, [[7], [8]], "position")
    with pytest.raises(InputError, match=r"'x', row 1 .* not an array of 2 numbers"):
        read(pd.DataFrame({"x": [[1, 2], [3]]}).to_parquet(), forest)
    with pytest.raises(InputError, match="any of 'x', 'z'"):
        read(pd.DataFrame({"x": VALUES, "z": VALUES}).to_parquet(), forest)


@pytest.mark.parametrize(
    "text",
    [
        b"7 0:1.5 1:0\n8 1:4\n9\n",
        b"# from one\n7 qid:1 1:1.5 2:0 # first\r\n\r\n8 qid:1 2:4e0\r\n9 qid:2",
        gzip.compress(b"+7\t1:0\t0:1.5\n8 1:4\n9\n", mtime=0),
    ],
)
def test_in_libsvm_absent_means_missing(read, forest_of, text):
    got = read(text, forest_of("f0", "f1", named=False), target=("0",))
    assert got.values == [[1.5, 0], [None, 4], [None, None]]
    assert got.target == [[7], [8], [9]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1 2:1", "index 2"),
        ("1 0:x", "Line 2 is not"),
        ("1 -1:1", "Line 2"),
        ("1 1:1 1:2", "twice"),
    ],
)
def test_faulty_libsvm(read, forest_of, line, message):
    with pytest.raises(InputError, match=message):
        read(f"1 0:1\n{line}\n", forest_of("a", "b"))


def test_without_a_header_a_column_goes_by_position(read, forest_of):
    forest = forest_of("f0", named=False)
    got = read("0,5,7\n1,0,8\n", forest, target=("0",), id="2")
    assert (got.values, got.target, got.ids) == ([[5], [0]], [[0], [1]], ["7", "8"])
    for name in ("y", "2"):
        with pytest.raises(InputError, match="position, from 0 to 1"):
            read("0,5\n1,0\n", forest, target=(name,))


@pytest.mark.parametrize("header", ["f2,f0,y,f1", "F3,F1,y,F2"])
def test_numbered_headings_place_a_nameless_models_features(read, forest_of, header):
    got = read(f"{header}\n3,1,9,2\n", forest_of("f0", "f1", "f2", named=False))
    assert (got.values, got.table.matched_by) == ([[1, 2, 3]], "name")


def test_spaces_stand_for_underscores_where_that_is_unambiguous(read, forest_of):
    forest = forest_of("hours_per_week", "capital-gain")
    assert read("Title\nCapital Gain,Hours Per Week\n1,2\n", forest).values == [[2, 1]]
    assert read("a b,a_b\n1,2\n", forest_of("a_b", "a b")).values == [[2, 1]]
    with pytest.raises(InputError, match="no column 'a_b'"):
        read("a b,c\n1,2\n", forest_of("a_b", "a b"))
    with pytest.raises(InputError, match="more than once"):
        read("a b,a-b\n1,2\n", forest_of("a_b"))
    with pytest.raises(InputError, match="no column 'lag_1'"):
        read("lag_-1,c\n1,2\n", forest_of("lag_1", "c"))
    assert np.array_equal(read("a b\n1\n", forest_of("a_b")).values, [[1]])
