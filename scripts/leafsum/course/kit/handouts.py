"""The course as a book, the worksheet and the answer key."""

from collections.abc import Sequence
from functools import partial

from bs4 import BeautifulSoup
from markupsafe import Markup
from playwright.sync_api import Browser

from leafsum.course.kit.chapters import Chapter, words
from leafsum.course.kit.cited import Library
from leafsum.course.kit.excerpts import anchor, excerpt, without_loose_links
from leafsum.course.kit.pdf import Bookmark, print_pdf
from leafsum.text.locale import Locale


def print_handouts(
    browser: Browser,
    locale: Locale,
    chapters: Sequence[Chapter],
    imprint: Sequence[str],
    credit: str,
    names: Sequence[str] = ("course", "worksheet", "answers"),
) -> dict[str, bytes]:
    """File name -> PDF."""
    lessons = [chapter for chapter in chapters if chapter.number]
    contents = [_bookmark(chapter) for chapter in chapters]
    answers = Bookmark(locale.t("kit.answers"), "answers")
    contents.insert(chapters.index(lessons[-1]) + 1, answers)
    by_lesson = [Bookmark(lesson.title, anchor(lesson.name, "top")) for lesson in lessons]
    render = partial(
        locale.html,
        chapters=chapters,
        lessons=lessons,
        imprint=imprint,
        credit=credit,
        styles=_styles(lessons[0]),
        library=Library(locale, chapters),
        anchor=anchor,
        excerpt=excerpt,
        words=words,
        css_string=_css_string,
    )
    bookmarks = {"course": contents, "worksheet": by_lesson, "answers": by_lesson}
    documents = {name: without_loose_links(render(f"kit/{name}.html")) for name in names}
    return {f"{name}.pdf": print_pdf(browser, documents[name], bookmarks[name]) for name in names}


def _bookmark(chapter: Chapter) -> Bookmark:
    sections = [
        Bookmark(words(heading), anchor(chapter.name, str(heading["id"])))
        for heading in chapter.article.select("h2")
    ]
    return Bookmark(chapter.title, anchor(chapter.name, "top"), sections)


def _styles(chapter: Chapter) -> Markup:
    """The site's own style sheets."""
    page = BeautifulSoup(chapter.file.read_text("utf-8"), "html.parser")
    files = [chapter.file.parent / str(link["href"]) for link in page.select("[rel=stylesheet]")]
    return Markup("\n".join(file.read_text("utf-8") for file in files))


def _css_string(text: str) -> Markup:
    return Markup('"{}"').format("".join(f"\\{ord(character):06x}" for character in text))
