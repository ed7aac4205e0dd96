"""The worksheet, the key and the slides' notes of the whole course, made from the built site."""

import re
from functools import cache

import pytest

from course.kit.reading import edition_of, poppler_pages, squeezed, texts
from leafsum.course.contents import pages_in, read_contents
from leafsum.course.kit.chapters import read_chapters
from leafsum.course.kit.handouts import print_handouts
from leafsum.course.kit.slides import course_slides
from leafsum.course.publish.site import course_release
from leafsum.text.locale import load_locales

pytestmark = pytest.mark.xdist_group("exercises")

LESSONS = [name for name in pages_in(read_contents(load_locales()["en"])) if "lessons/" in name]
NUMBERED = {"en": r"(?:Figure|Table|Formula)\d+", "zh": r"[图表式]\d+"}


class Handouts:
    def __init__(self, site, browser, language):
        edition = edition_of(language, LESSONS)
        self.lessons = read_chapters(site, edition, course_release())
        names = ["worksheet", "answers"]
        files = print_handouts(browser, edition.locale, self.lessons, [], "", names)
        self.sheets, self.keys = (self._by_lesson(files[f"{name}.pdf"]) for name in names)
        slides = course_slides(edition.locale, self.lessons, [], lambda _: {})
        self.notes = squeezed("".join(note for slide in slides for note in slide.notes))

    def _by_lesson(self, pdf):
        text, parts = "".join(poppler_pages(pdf)), {}
        for lesson in reversed(self.lessons):
            text, found, parts[lesson.name] = text.rpartition(squeezed(lesson.title))
            assert found, lesson.title
        return parts


@pytest.fixture(scope="session")
def printed(site, browser):
    return cache(lambda language: Handouts(site, browser, language))


def test_every_solution_reaches_the_key_and_the_notes_whole(site, printed, language):
    handouts = printed(language)
    for name in LESSONS:
        for block in texts(site, language, name, ".solution > :not(summary)"):
            assert block in handouts.keys[name]
            assert block in handouts.notes
            assert block not in handouts.sheets[name]


@pytest.mark.parametrize(("slug", "answer"), [("predictions", 0), ("leaf-sum", 71), ("ties", 36)])
def test_an_answer_that_is_a_bare_count_is_printed(printed, language, slug, answer):
    handouts = printed(language)
    lesson = handouts.lessons[LESSONS.index(f"lessons/{slug}")]
    opening = squeezed(lesson.exercises[1].solution[0].get_text())
    assert re.search(r"\d+", opening)[0] == str(answer)
    assert opening in handouts.keys[lesson.name] and opening in handouts.notes


def test_a_handout_carries_each_figure_table_and_formula_that_it_names(printed, language):
    handouts = printed(language)
    for lesson in handouts.lessons:
        for text in (handouts.sheets[lesson.name], handouts.keys[lesson.name]):
            for link in lesson.article.select(
                ":is(.exercise, figcaption) a[href^='#']:not(.number)"
            ):
                name = squeezed(link.get_text())
                if re.fullmatch(NUMBERED[language], name) and squeezed(link.parent.text) in text:
                    target = lesson.article.find(id=link["href"][1:])
                    label = target.select_one("figcaption") or target.select_one(".number")
                    assert squeezed(label.get_text()) in text, (lesson.name, name)


def test_a_sheet_carries_a_formula_from_another_lesson_and_the_code_that_is_named(printed):
    sheets = printed("en").sheets
    borrowed = f"Fromlesson{LESSONS.index('lessons/predictions') + 1}:sigmoid"
    assert borrowed in sheets["lessons/contributions"]
    assert borrowed not in sheets["lessons/predictions"]
    assert "missing=2" in sheets["lessons/missing-and-categories"]  # the dump, by a link
    assert "parallel=xgb.train(" in sheets["lessons/objectives"]
