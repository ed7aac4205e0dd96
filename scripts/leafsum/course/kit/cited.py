"""What exercises cite. A handout is read away from the site, so it must carry those things.

An exercise cites a figure, table or formula by linking to it, in any lesson; a section's printed
output by linking to the section; a cell by naming, as code, a variable that the cell sets; and the
formula eq-NAME by using the word in the label kit.named_NAME.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from bs4 import Tag

from leafsum.course.kit.chapters import Chapter, words
from leafsum.text.locale import Locale

_NUMBERED = "figure, .formula"


@dataclass(frozen=True, eq=False)
class Cited:
    chapter: Chapter
    tag: Tag
    name: str | None = None  # what exercises call it

    @property
    def topic(self) -> str:
        return self.name or words(self.tag.find_previous(["h1", "h2"]) or self.chapter.heading)


class Library:
    def __init__(self, locale: Locale, chapters: Sequence[Chapter]) -> None:
        self._chapters = {chapter.name: chapter for chapter in chapters}
        self._named = [
            (word.casefold(), Cited(chapter, formula, word))
            for chapter in chapters
            for formula in chapter.article.select(".formula")
            if (word := locale.labels.get(f"kit.named_{str(formula['id']).removeprefix('eq-')}"))
        ]

    def for_worksheet(self, lesson: Chapter) -> list[Cited]:
        """Of what a solution cites, only formulas: a figure could give the answer away."""
        questions = [exercise.question for exercise in lesson.exercises]
        solutions = [block for exercise in lesson.exercises for block in exercise.solution]
        shown = [*self._linked(lesson, questions), *_code_of(lesson, questions)]
        formulas = [
            *(Cited(lesson, tag) for tag in lesson.article.select(".formula")),
            *(each for each in self._linked(lesson, solutions) if each.tag.css.match(".formula")),
            *self._by_name([*questions, *solutions]),
        ]
        # Exercises that name nothing still lean on the figure that opens the lesson.
        opening = [Cited(lesson, tag) for tag in lesson.article.select("figure")[:1]]
        return self._completed(lesson, [*(shown or opening), *formulas])

    def for_key(self, lesson: Chapter) -> list[Cited]:
        blocks = [block for each in lesson.exercises for block in (each.question, *each.solution)]
        return self._completed(lesson, [*self._linked(lesson, blocks), *self._by_name(blocks)])

    def _completed(self, lesson: Chapter, wanted: list[Cited]) -> list[Cited]:
        """With what their captions cite in turn. The lesson's own come first, in its order."""
        found: dict[int, Cited] = {}  # by identity, since equal tags are not the same tag
        while wanted:
            each = wanted.pop()
            if id(each.tag) not in found:
                found[id(each.tag)] = each
                wanted += self._linked(each.chapter, each.tag.select("figcaption"))
        return sorted(
            found.values(),
            key=lambda each: (
                each.chapter is not lesson,
                each.chapter.number or 0,
                each.tag.sourceline,
            ),
        )

    def _linked(self, chapter: Chapter, blocks: Sequence[Tag]) -> Iterator[Cited]:
        for link in (link for block in blocks for link in block.select("a[href]")):
            page, anchor = chapter.target_of(str(link["href"]))
            if (owner := self._chapters.get(page)) and anchor:
                target = owner.article.find(id=anchor)
                if target and target.css.match(_NUMBERED):
                    yield Cited(owner, target)

    def _by_name(self, blocks: Sequence[Tag]) -> list[Cited]:
        text = " ".join(map(words, blocks)).casefold()
        return [formula for word, formula in self._named if word in text]


def _code_of(lesson: Chapter, questions: Sequence[Tag]) -> Iterator[Cited]:
    cells = lesson.article.select(":scope > .highlight:not(.output)")
    for question in questions:
        for code in question.select("code"):
            sets = re.compile(rf"(?m)^{re.escape(words(code).split('.')[0])} = ")
            if cell := next((cell for cell in cells if sets.search(cell.get_text())), None):
                yield Cited(lesson, cell)
                if (after := cell.find_next_sibling()) and after.css.match(".output"):
                    yield Cited(lesson, after)
        for link in question.select("a[href^='#']"):
            if heading := lesson.article.find("h2", id=str(link["href"])[1:]):
                section = takewhile(lambda tag: tag.name != "h2", heading.find_next_siblings())
                yield from (Cited(lesson, tag) for tag in section if tag.css.match(".output"))
