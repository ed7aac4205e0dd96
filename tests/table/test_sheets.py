import io
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from leafsum.errors import InputError
from leafsum.table import delimited

DATA = pd.DataFrame(np.random.default_rng(0).normal(5, 9, (12, 3)).round(2), columns=[*"aby"])


def line(label, values):
    return ",".join([label, *map(str, values)])


def with_lines(added):
    lines = ["name,a,b,y", *(line(f"h{row}", DATA.loc[row]) for row in DATA.index)]
    for at, text in added.items():
        lines.insert(at - 1, text)
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("block", [1 << 20, 128])
@pytest.mark.parametrize(
    "added",
    [
        {14: line("", DATA.sum()), 15: ",,,", 16: "Source: finance,,,"},
        {2: line("All", DATA.sum())},
        {7: line("", DATA.sum())},
        {14: line("", DATA.sum()), 15: line("", DATA.mean())},
        {14: line("", DATA.mean())},
        {14: line("Average", DATA.mean().round(2))},
        {2: line("平均值", DATA.mean().round(2))},
        {14: f",,,{DATA.y.sum()}"},
        {14: "Total,1,2,3"},
        {6: line("北区 小计", DATA[:4].sum()), 15: line("南区 小计", DATA[4:].sum())},
        {14: "Source: finance,,,"},
        {5: "华北,,,"},
    ],
)
def test_totals_and_notes_are_refused_by_line(read, forest_of, monkeypatch, added, block):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", block)
    with pytest.raises(InputError, match=f"in line {min(added)} .* Delete that row"):
        read(with_lines(added), forest_of("a", "b"), target=("y",))


@pytest.mark.parametrize(
    "text", ["h12,,,", "Ann,,,3", "Ann,NA,,", "Total,1,2,3", "Average,4,9,1", ",,,4"]
)
def test_rows_that_only_resemble_them_are_data(read, forest_of, text):
    assert read(with_lines({5: text}), forest_of("a", "b"), target=("y",)).table.rows == 13


def test_a_total_is_not_called_a_class(read, forest_of):
    text = DATA.assign(y=["no", "yes"] * 6).to_csv(index=False)
    forest = forest_of("a", "b", objective="binary:logistic")
    with pytest.raises(InputError, match=r"totals .* in line 14 "):
        read(text + f"{DATA.a.sum()},{DATA.b.sum()},Total\n", forest, target=("y",))


def test_ordinary_tables_have_no_totals(read, forest_of):
    random = np.random.default_rng(1)
    for _ in range(60):
        rows, width = random.integers(8, 60), random.integers(2, 5)
        values = random.poisson(random.choice([0.3, 2, 50], width), (rows, width))
        frame = pd.DataFrame(values).add_prefix("x")
        text = frame.assign(grade=random.choice(["Good", "Average"], rows)).to_csv(index=False)
        assert read(text, forest_of(*frame)).table.rows == rows


def workbook(cells, edit=lambda xml: xml):
    """A clean table, and then these cells. A tuple is a formula with its stored value."""
    first, second = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(first) as book:
        sheet = book.add_worksheet("R&D")
        for row, values in enumerate([["a", "b", "other"], [1, 2, 3], [4, 5, 6]], 1):
            sheet.write_row(row, 1, values)
        for place, value in cells.items():
            if isinstance(value, tuple):
                sheet.write_formula(place, value[0], None, value[1])
            else:
                sheet.write(place, value)
    with zipfile.ZipFile(first) as old, zipfile.ZipFile(second, "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)))
    return second.getvalue()


@pytest.mark.parametrize(
    ("cells", "edit", "message"),
    [
        ({"C4": ("=1/0", "#DIV/0!")}, None, "C4 holds the error '#DIV/0!'"),
        ({"B3": ("=X1", "#REF!")}, None, "B3 holds the error '#REF!'"),
        ({"B4": "=2*2"}, None, "B4 holds a formula that was never computed"),
        ({"B4": ("=2*2", 77)}, (rb"<v>77</v>", b"<v/>"), "B4 .* never computed"),
        ({"C5": ("=2*2", 77)}, (rb"<v>77</v>", b""), "C5 .* never computed"),
        ({"XFD1048576": "x"}, None, "XFD1048576 of the sheet 'R&D' lies far outside"),
        ({"ZZ70000": 1}, (rb"<dimension[^>]*>", b""), "ZZ70000 .* far outside"),
        ({"B3": "1,5", "B4": "2,25", "C3": "2.174"}, None, "C3 holds the text '2.174'"),
        ({"H50": 1}, None, "'1' but no feature in the sheet's row 50"),
    ],
)
def test_cells_that_are_not_data(read, forest_of, cells, edit, message):
    content = workbook(cells, lambda xml: re.sub(*edit, xml) if edit else xml)
    with pytest.raises(InputError, match=message):
        read(content, forest_of("a", "b"))


def test_formulas_that_do_no_harm(read, forest_of):
    cells = {"B3": ("=1-1", 0), "B4": ("=2*2", 4), "C3": ("=NA()", "#N/A"), "D3": ("=X", "#REF!")}
    assert read(workbook(cells), forest_of("a", "b")).values == [[0, None], [4, 5]]
    texts = workbook({"B3": "1.125", "B4": 2.375})
    assert read(texts, forest_of("a", "b")).values == [[1.125, 2], [2.375, 5]]
    unused = workbook({"D3": "=1+2", "B1": "=TODAY()"})
    assert read(unused, forest_of("a", "b")).values == [[1, 2], [4, 5]]


def test_subtotals_without_a_label(read, forest_of):
    added = {6: line("", DATA[:4].sum()), 15: line("", DATA[4:].sum())}
    with pytest.raises(InputError, match=r"totals .* in line 6 "):
        read(with_lines(added), forest_of("a", "b"), target=("y",))


def test_an_ods_file(read, forest_of):
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = [map(text.format, "ab"), map(number.format, [1.5, 2])]
    body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
    with zipfile.ZipFile(content := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="S">{body}</table:table>')
    assert read(content.getvalue(), forest_of("a", "b")).values == [[1.5, 2]]


def test_a_web_page_that_is_called_a_workbook(read, forest_of):
    with pytest.raises(InputError, match=r"web page .* save it as xlsx"):
        read(DATA.to_html(), forest_of("a", "b"))
