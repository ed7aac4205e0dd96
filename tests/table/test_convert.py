import pytest

from leafsum.errors import InputError
from leafsum.model.forest import Feature


def category(*names):
    return Feature("c", categorical=True, categories=names or None)


@pytest.mark.parametrize(
    ("names", "cells", "codes"),
    [
        (("上海", "北京"), ["北京", " 上海 ", "NA", '""'], [1, 0, None, None]),
        (("NA", "None", "EU"), ["None", "NA", "eu", "null"], [1, 0, 2, None]),
        (("50", "-3", "7"), ["7.0", "-3", "5e1"], [2, 1, 0]),
        (("1.0", "2.5"), ["1", "2.50"], [0, 1]),
        (("01", "1"), ["1", "01"], [1, 0]),
        (("a", "A"), ["A", "a"], [1, 0]),
        ((" Private", " State"), ["State", " Private"], [1, 0]),
        (("False", "True"), ["TRUE", "false"], [1, 0]),
        ((), ["3", "0.0", "NA"], [3, 0, None]),
    ],
)
def test_categories(read, forest_of, names, cells, codes):
    got = read("\n".join(["c", *cells]), forest_of(category(*names)))
    assert got.values == [[code] for code in codes]


@pytest.mark.parametrize(
    ("names", "cell", "message"),
    [
        (("fig", "date"), "banana", r"'c', line 2 .*'banana' is not one of .*'fig', 'date'"),
        (("fig", "date"), "1", "'1' is not one of"),
        (("Rome", "ROME"), "rome", "'rome' is not one of"),
        (("Na", "K"), "NA", "'NA' is not one of"),
        (("9007199254740992",), "9007199254740993", "is not one of"),
        ((), "fig", "--categories"),
        ((), "1.5", "whole numbers"),
        ((), "-1", "--missing"),
    ],
)
def test_unknown_categories(read, forest_of, names, cell, message):
    with pytest.raises(InputError, match=message):
        read(f"c\n{cell}\n", forest_of(category(*names)))


def test_the_sentinel_is_compared_in_float32(read, forest_of):
    forest = forest_of("a", category("x"))
    got = read("a,c,y\n-999.00001,-999,-999\n-999.1,x,1\n", forest, missing=-999, target=("y",))
    assert got.values == [[None, None], [pytest.approx(-999.1), 0]]
    assert got.target == [[-999], [1]]


def test_true_and_false_are_numbers(read, forest_of):
    assert read("a\nTRUE\nfalse\n2\n", forest_of("a")).values == [[1], [0], [2]]


def test_other_columns_are_set_aside_before_counting(read, forest_of):
    forest = forest_of("f0", "f1", named=False)
    text = "key,p,Y,q,offset\n007,1,5,2,0.5\n,3,NA,4,-1\n"
    got = read(text, forest, id="key", target=("y",), base_margin=("offset",))
    assert (got.values, got.ids) == ([[1, 2], [3, 4]], ["007", ""])
    assert (got.target, got.base_margin) == ([[5], [None]], [[0.5], [-1]])
    assert got.table.targets == ("Y",)
    with pytest.raises(InputError, match="has 2 features, but the table has 4 columns"):
        read(text, forest, id="key")


def test_a_base_margin_is_complete(read, forest_of):
    with pytest.raises(InputError, match=r"'m', line 2 .*base margin is missing"):
        read("a,m\n1,\n", forest_of("a"), base_margin=("m",))
    with pytest.raises(InputError, match="outputs: 3, not 1"):
        read("a,m\n1,2\n", forest_of("a", outputs=3), base_margin=("m",))


def test_names_that_differ_only_in_case_match_exactly(read, forest_of):
    assert read("A,a\n1,2\n", forest_of("a", "A")).values == [[2, 1]]
    assert read("AGE,age\n1,2\n", forest_of("age")).values == [[2]]
    with pytest.raises(InputError, match="no column 'A'"):
        read("a,b\n1,2\n", forest_of("a", "A"))
    with pytest.raises(InputError, match="more than once"):
        read("AGE,Age\n1,2\n", forest_of("age"))
