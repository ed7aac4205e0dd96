import numpy as np
import pandas as pd
import pytest

from leafsum.errors import InputError
from leafsum.table import convert, delimited

CLEAN = [[1.5, 2], [None, -4000]]


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1.5,2\n,-4000\n",
        "b,note,a\n2,x,1.5\n-4000,y,",
        "a;b\r\n1,5;2\r\n;-4.000\r\n",
        "a;b\n1.5;2\n;-4000\n",
        "a\tb\r1,5\t2\nNA\t-4 000\r\n",
        '\ufeff"a","b"\n1.5,2\nn/a,"-4,000"\n',
        "sep=;\nSales, 2024\n\na;b\n1,5;2\nnull;−4000\n",
        '"A title\non two lines",\n,\na,b\n1.5,2\n,-4e3\n',
        " A , B \n 1.5 , +2 \n\n   \n , -4000 \n\n",
        'a,b\n1.5,2\n""\n,-4000\n',
        "a b\n1.5 2\n -4000\n",
        "a,b,\n１．５,2,\nNaN,-4000,\n",
        'a,b,note\n1.5,2,"two\nlines"\n,-4000,5" disk\n',
    ],
)
def test_files_as_people_save_them(read, forest_of, text):
    got = read(text, forest_of("a", "b"))
    assert got.values == CLEAN
    assert got.table.matched_by == "name"


@pytest.mark.parametrize(
    "text",
    [
        "1.5,2\n,-4000\n",
        "\ufeff1.5,2,\n,-4000,\n",
        "1,5;2\n;-4000\n",
        "x,y\n1.5,2\n,-4000\n",
        ",x,y\n0,1.5,2\n1,,-4000\n",
        "Title,\n,\n1.5,2\n,-4000\n",
        "Title\n\nx,y\n1.5,2\n,-4000\n",
    ],
)
def test_a_header_is_optional_without_names(read, forest_of, text):
    got = read(text, forest_of("f0", "f1", named=False))
    assert got.values == CLEAN
    assert got.table.matched_by == "position"


def test_a_file_without_a_header_is_matched_by_position(read, forest_of):
    got = read("1.5,2\n,-4000\n", forest_of("a", "b"))
    assert (got.values, got.table.matched_by) == (CLEAN, "position")


def test_a_numbered_header_is_not_data(read, forest_of):
    wide = forest_of("f0", "f1", "f2", "f3", named=False)
    assert read("0,1,2,3\n5,6,7,8\n", wide).values == [[5, 6, 7, 8]]
    with pytest.raises(InputError, match="could be a header or data"):
        read("0,1\n5,6\n", forest_of("f0", "f1", named=False))
    with pytest.raises(InputError, match="no column '2021'"):
        read("2019,2020,2022\n5,6,7\n", forest_of("2019", "2020", "2021"))


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("target", [(), ("y",)])
def test_an_array_saved_through_pandas(read, forest_of, index, target):
    values = [[5, 6, 7, 9], [1, 0, 3, 2]]
    text = pd.DataFrame(values).assign(**dict.fromkeys(target, 1)).to_csv(index=index)
    got = read(text, forest_of("f0", "f1", "f2", "f3", named=False), target=target)
    assert (got.values, got.table.headings) == (values, None)
    # The index must not stand in for a feature that is absent.
    with pytest.raises(InputError, match="has 5 features, but the table has 4"):
        read(text, forest_of("f0", "f1", "f2", "f3", "f4", named=False), target=target)


def test_a_word_does_not_make_the_first_row_a_header(read, forest_of):
    with pytest.raises(InputError, match=r"Column 2, line 1 .*'oops'"):
        read("1,oops\n3,4\n", forest_of("f0", "f1", named=False))


def test_one_column(read, forest_of):
    assert read('a\n1.5\n""\n\n2\n', forest_of("a")).values == [[1.5], [None], [2]]


def test_a_line_of_bare_separators_is_no_row(read, forest_of):
    forest = forest_of("a", "b")
    assert read("a,b\n,\n1,2\nNA,\n,\n", forest).values == [[1, 2], [None, None]]
    got = read("a,b,note\n,NA,x\n,,\n , , \n1,2,\n", forest)
    assert (got.values, got.table.blank_rows) == ([[None, None], [1, 2]], 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows"),
        ("a,b\n", "no rows"),
        ("a,b\n\n\n", "no rows"),
        ("a,b\n1,2\n3\n", "Line 3 has 1 cell"),
        ("a,b\n1,2,secret\n", "Line 2 has 3 cells"),
        ('a,b,c\n1,2,"secret\n3,4,x\n', "Line 2 has a quotation mark"),
        ('a,b,c\n1,2,"secret\n3,4,"x\n5,6,y\n', "Line 2 has a quotation mark"),
        ('a,b,c\n1,2,"x\nsecret"\n\n,,\n3,four,x\n', r"'b', line 6 \(row 1,.*'four' is not a"),
        ("a,b\n1,-inf\n", r"'b', line 2 .*-inf is beyond"),
        ("a,b\n1,1e39\n", r"1e\+39 is beyond"),
        ("a,b\n1,10²\n", "not a number"),
        ('a,b\n1,"1,234"\n', "'1,234' is ambiguous"),
        ("a\tb\n1,5\t2.174\n2,5\t3.174\n", "'2.174' is ambiguous"),
        ("a;b\n1;1.234\n", "'1.234' is ambiguous"),
        ("a;b\n1,5;2,5\n3,5;4.5\n", "'4.5' is not written like"),
        ("a  b\n1 22\n", "lined up with spaces"),
        ("a,c\n1,secret\n", "no column 'b'"),
        ("a,b,a\n1,2,3\n", "'a' is used more than once"),
    ],
)
def test_refusals_name_the_cause(read, forest_of, text, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(text, forest_of("a", "b"))
    assert "secret" not in str(refusal.value)


def test_one_decimal_comma_does_not_rescale_the_other_cells(read, forest_of):
    got = read('a,b\n1.125,2.375\n3.625,"1,5"\n', forest_of("a", "b"))
    assert got.values == [[1.125, 2.375], [3.625, 1.5]]


@pytest.mark.parametrize("padding", [0, 20_000])
def test_gbk_needs_its_option(read, forest_of, padding):
    content = ("a,note\n" + "1,x\n" * padding + "2,北京\n").encode("gbk")
    with pytest.raises(InputError, match="--encoding gbk"):
        read(content, forest_of("a"))
    assert read(content, forest_of("a"), encoding="gbk", id="note").ids[-1] == "北京"


def test_other_encodings(read, forest_of):
    content = "标题\n甲\t乙\n1\t2\n".encode("utf-16")
    assert read(content, forest_of("甲", "乙"), encoding="utf-16").values == [[1, 2]]
    for name in ("klingon", "undefined", "hex"):
        with pytest.raises(InputError, match=f"--encoding {name} is not known"):
            read(content, forest_of("甲", "乙"), encoding=name)


def test_a_large_file_streams_again_for_each_pass(read, gather, forest_of, monkeypatch):
    monkeypatch.setattr(convert, "KEPT_VALUES", 100)
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 256)
    text = "a;b\n" + "".join(f"{i};{-i}\n" for i in range(500)) + "0,5;1,250\n"
    got = read(text, forest_of("a", "b"))
    assert got.values == [*([i, -i] for i in range(500)), [0.5, 1.25]]
    assert gather(got.table, 1000).values == got.values
    with pytest.raises(InputError, match=r"line 503 \(row 501,"):
        read(text + "x;1\n", forest_of("a", "b"))


@pytest.mark.parametrize("seed", range(12))
def test_values_equal_those_that_pandas_gives(tmp_path, read, forest_of, seed):
    import pandas as pd

    random = np.random.default_rng(seed)
    numbers = random.normal(size=(40, 3)) * 10.0 ** random.integers(-42, 36, (40, 3))
    frame = pd.DataFrame(np.where(random.random((40, 3)) < 0.2, np.nan, numbers), columns=[*"abc"])
    style = [{"sep": ","}, {"sep": ";", "decimal": ","}, {"sep": "\t"}][seed % 3]
    text = frame[random.permutation([*"abc"])].to_csv(na_rep=["", "NA"][seed % 2], **style)
    got = read(text, forest_of(*"abc"))
    wanted = pd.read_csv(tmp_path / "data.csv", **style)[[*"abc"]].to_numpy(np.float32)
    np.testing.assert_array_equal(np.array(got.values, np.float32), wanted)


def test_a_row_of_totals_is_refused(read, forest_of):
    rows = "name,a,b\nw,1.1,2\nx,2.2,\ny,3.3,-7\nz,4.4,1\nq,1,1\n"
    assert read(rows, forest_of("a", "b")).table.rows == 5
    with pytest.raises(InputError, match=r"totals .* in line 8 "):
        read(rows + "\n合计,12,-3\n", forest_of("a", "b"))


@pytest.mark.parametrize("seed", range(30))
def test_small_whole_numbers_are_not_taken_for_totals(read, forest_of, seed):
    generator = np.random.default_rng(seed)
    values = generator.poisson(0.6, size=(generator.integers(2, 9), 3))
    text = "a,b,c\n" + "".join(f"{a},{b},{c}\n" for a, b, c in values)
    assert read(text, forest_of("a", "b", "c")).values == values.tolist()


def test_a_raw_table_for_a_one_hot_model_is_told_to_encode(read, forest_of):
    with pytest.raises(InputError, match=r"take 'city' one-hot encoded.*get_dummies"):
        read("age,city\n1,Lima\n", forest_of("age", "city_Lima", "city_Oslo"))
