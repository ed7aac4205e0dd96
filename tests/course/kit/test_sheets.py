"""The worksheet and its answer key."""

import pytest

from course.kit.reading import LESSONS, printed, texts

pytestmark = pytest.mark.xdist_group("kit")

ANSWERS = ".solution > :not(summary)"


@pytest.mark.parametrize("name", LESSONS)
def test_a_lessons_exercises_are_on_one_sheet_without_answers(kit, language, name):
    sheets = printed(kit, language, "worksheet")
    assert len(sheets.pages) == len(LESSONS)
    for words in texts(kit, language, name, "h1, .exercise"):
        assert words in sheets.pages[LESSONS.index(name)]
    for answer in texts(kit, language, name, ANSWERS):
        assert answer not in sheets.text


def test_a_sheet_shows_the_figure_that_an_exercise_names(kit, language):
    assert texts(kit, language, "lessons/model", ".exercise a[href='#fig-data']")
    [caption] = texts(kit, language, "lessons/model", "#fig-data figcaption")
    assert caption in printed(kit, language, "worksheet").pages[0]


def test_the_key_has_each_answer_after_its_question(kit, language):
    key = printed(kit, language, "answers")
    unread = key.text
    for name in LESSONS:
        for words in texts(kit, language, name, f"h1, .exercise, {ANSWERS}"):
            _, found, unread = unread.partition(words)
            assert found, words
    assert key.orphaned_headings() == []
