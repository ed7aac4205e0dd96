"""What each slide says. The slides and their notes are in the pages' own words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from bs4 import Tag

from leafsum.course.kit.chapters import Chapter, Exercise, words
from leafsum.course.kit.ledger import plain_ledger
from leafsum.course.kit.pictures import Picture
from leafsum.course.kit.runs import Paragraph
from leafsum.text.locale import Locale

Pictures = Mapping[str, Picture]  # by the id of the figure or formula

_MOST_ROWS = 14  # of a table that the back of a room can read, with its header
_LEDGER_LESSON = "lessons/leaf-sum"  # its explorer's picture is of contributions, which come later
_WIDE = 1.9  # a picture of this shape is larger above its caption than beside it


@dataclass(frozen=True)
class Slide:
    layout: str  # a name in templates/kit/layouts.toml
    title: str
    kicker: str  # the small line that goes with the title
    body: Sequence[Paragraph]
    notes: list[str]
    exhibit: Picture | Tag | None = None  # a tag is a table


def course_slides(
    locale: Locale,
    chapters: Sequence[Chapter],
    imprint: Sequence[str],
    draw: Callable[[Chapter], Pictures],
) -> Iterator[Slide]:
    title, subtitle = locale.t("kit.title"), locale.t("kit.subtitle")
    yield Slide("cover", title, subtitle, imprint, [locale.t("kit.deck_notes")])
    home = next((chapter for chapter in chapters if chapter.name == "index"), None)
    if home:
        yield from _exhibits(locale, home, *_sections(home)[0], draw(home))[0]
    lessons = [chapter for chapter in chapters if chapter.number]
    for part, group in groupby(lessons, lambda lesson: lesson.part):
        members = list(group)
        if part:
            questions = [lesson.title for lesson in members]
            yield Slide("part", part, "", questions, [locale.t("kit.part_notes")])
        for lesson in members:
            yield from _lesson_slides(locale, lesson, draw(lesson))
    if home:
        for heading in home.article.select("#credits"):
            paragraphs = heading.find_next_siblings("p")
            yield Slide("prose", words(heading), title, paragraphs, [*imprint])


def _lesson_slides(locale: Locale, lesson: Chapter, pictures: Pictures) -> list[Slide]:
    question, answer = words(lesson.heading), lesson.article.select(".short-answer > p")
    kicker = locale.t("kit.lesson", number=lesson.number)
    topics = lesson.article.select("h2:not(#takeaways, #exercises)")
    outline = [locale.t("kit.covers"), *(f"• {words(topic)}" for topic in topics)]
    slides = [Slide("question", question, kicker, answer, outline)]
    for heading, blocks in _sections(lesson):
        title = words(heading)
        if heading["id"] == "takeaways":
            points = [point for block in blocks for point in block.select("li")]
            recap = [question, *map(words, answer)]
            slides.append(Slide("points", title, lesson.title, points, recap))
        elif heading["id"] == "exercises":
            questions = [exercise.question for exercise in lesson.exercises]
            answers = [_answer(exercise) for exercise in lesson.exercises]
            slides.append(Slide("prose", title, lesson.title, questions, answers))
        else:
            shown, unshown = _exhibits(locale, lesson, heading, blocks, pictures)
            if unshown:  # told over the slide before
                slides[-1].notes.extend(["", title, *unshown])
            slides += shown
    return slides


def _sections(chapter: Chapter) -> list[tuple[Tag, list[Tag]]]:
    sections: list[tuple[Tag, list[Tag]]] = []
    for block in chapter.article.select(":scope > *"):
        if block.name in ("h1", "h2"):
            sections.append((block, []))
        else:
            sections[-1][1].append(block)
    return sections


def _exhibits(
    locale: Locale, chapter: Chapter, heading: Tag, blocks: Sequence[Tag], pictures: Pictures
) -> tuple[list[Slide], list[str]]:
    """A slide for each figure, formula and small table, with the prose as notes. Or just prose."""
    slides: list[Slide] = []
    prose: list[str] = []
    kicker = chapter.title
    if heading is chapter.heading:  # the slide's title already says it
        kicker = locale.t("kit.lesson", number=chapter.number) if chapter.number else "leafsum"
    for block in blocks:
        exhibit: Picture | Tag | None
        if chapter.name == _LEDGER_LESSON and (ledger := block.select_one("table.ledger")):
            layout, exhibit = "table", plain_ledger(ledger)
            prose += map(words, block.select("figcaption"))
        elif exhibit := pictures.get(str(block.get("id"))):
            layout = "wide" if exhibit.width > _WIDE * exhibit.height else "figure"
            prose.append(exhibit.alt)
        elif block.css.match("figure.table") and len(block.select("tr")) <= _MOST_ROWS:
            layout, exhibit = "table", block.table
            prose += map(words, block.select("figcaption"))
        else:
            (slides[-1].notes if slides else prose).extend(_spoken(block))
            continue
        if block.select(".drawing[role=group]"):
            address = f"{locale.language}/{chapter.name}.html#{block['id']}"
            label = "kit.live_online" if chapter.url else "kit.live"
            prose.append(locale.t(label, address=address, url=f"{chapter.url}#{block['id']}"))
        caption = _spoken(block) or block.select("figcaption")
        slides.append(Slide(layout, words(heading), kicker, caption, prose, exhibit))
        prose = []
    return slides, prose


def _answer(exercise: Exercise) -> str:
    return " ".join(map(words, [exercise.question.select(".number")[0], *exercise.solution]))


def _spoken(block: Tag) -> list[str]:
    """Prose as it stands, and a formula as it is read aloud."""
    if block.css.match(".formula"):
        return [str(block.select("[role=img]")[0]["aria-label"])]
    if block.name in ("ul", "ol"):
        return [f"• {words(item)}" for item in block.select("li")]
    return [words(block)] if block.name in ("p", "h3") else []
