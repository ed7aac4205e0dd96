"""The course as one PDF."""

import re

import pytest

from course.kit.reading import LESSONS, printed, squeezed, texts
from pages import article, table_rows

pytestmark = pytest.mark.xdist_group("kit")


@pytest.fixture
def book(kit, language):
    return printed(kit, language, "course")


def headings(kit, language):
    """The anchor of each chapter and section, with its words."""
    for name in ["index", *LESSONS]:
        ids = [tag["id"] for tag in article(kit, language, name).select("h1, h2")]
        for anchor, words in zip(ids, texts(kit, language, name, "h1, h2"), strict=True):
            if anchor != "downloads":
                yield f"{name.replace('/', '-')}--{anchor}", words


def bookmarks(outline):
    for entry in outline:
        yield from bookmarks(entry) if isinstance(entry, list) else [entry]


def test_the_contents_give_the_page_of_every_heading(book, kit, language):
    unread = book.pages[1]
    for anchor, words in headings(kit, language):
        number = book.page_of(anchor)
        assert words in book.pages[number - 1]
        _, found, unread = unread.partition(f"{words}{number}")
        assert found, f"{words} is on page {number}"


def test_every_page_but_the_cover_has_its_number(book):
    for number, page in enumerate(book.pages[1:], 2):
        assert f"{number}leafsum" in page
    assert "·" not in book.pages[0]


def test_bookmarks_lead_to_every_heading_and_to_the_answers(book, kit, language):
    *marks, answers = bookmarks(book.reader.outline)
    for mark, (anchor, words) in zip(marks, headings(kit, language), strict=True):
        assert squeezed(mark.title).endswith(words)
        assert book.reader.get_destination_page_number(mark) + 1 == book.page_of(anchor)
    assert squeezed(answers.title) in book.pages[book.reader.get_destination_page_number(answers)]


@pytest.mark.parametrize("name", LESSONS)
def test_the_text_can_be_selected(book, kit, language, name):
    for words in texts(kit, language, name, ".short-answer, #takeaways + ul li"):
        assert words in book.text


def test_chinese_copies_as_characters_and_not_as_their_radicals(kit):
    text = printed(kit, "zh", "course").text
    assert {"一", "长", "页"} <= set(text)
    assert re.findall("[\u2e80-\u2fdf]", text) == []


def test_a_link_to_another_lesson_gives_its_page(book, kit, language):
    links = texts(kit, language, "index", "a[href='lessons/model.html']")
    number = book.page_of("lessons-model--top")
    note = {"en": f"(p.{number})", "zh": f"（{number}页）"}[language]
    assert links[0] + note in book.text
    assert not re.search(r"\(p\.\)|（页）", book.text)


@pytest.mark.parametrize("name", LESSONS)
def test_the_answers_are_at_the_back_where_the_lesson_says(book, kit, language, name):
    prefix = name.replace("/", "-")
    number = book.page_of(f"{prefix}--answers")
    pointer = {"en": f"areonpage{number}.", "zh": f"答案见第{number}页"}[language]
    assert pointer in book.pages[book.page_of(f"{prefix}--exercises") - 1]
    back = re.sub(r"\(p\.\d+\)|（\d+页）", "", "".join(book.pages[number - 1 :]))
    for answer in texts(kit, language, name, ".solution > :not(summary)"):
        assert answer in back
        assert answer not in "".join(book.pages[: number - 1])


def test_no_figure_is_cut_in_two(book):
    assert book.cut_figures() == []


def test_no_page_ends_in_a_heading(book):
    assert book.orphaned_headings() == []


def test_each_row_of_the_leaf_matrix_is_one_line(book, kit, language):
    page = book.reader.pages[book.page_of("lessons-leaves--table-matrix") - 1]
    lines = list(map(squeezed, page.extract_text().splitlines()))
    rows = table_rows(article(kit, language, "lessons/leaves"), "matrix")
    assert len(rows) == 25
    assert ["".join(row) for row in rows if "".join(row) not in lines] == []


def test_only_a_live_figure_sends_the_reader_to_the_site(book, kit, language):
    live = [article(kit, language, name).select(".drawing[role=group]") for name in LESSONS]
    note = {"en": "Tryitonthesite", "zh": "此图可在网站上动手操作"}[language]
    assert book.text.count(note) == sum(map(len, live)) > 0
