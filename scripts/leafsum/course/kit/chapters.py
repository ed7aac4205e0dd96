"""The built pages that the kit is made from."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import urldefrag, urljoin

from bs4 import BeautifulSoup, Tag

from leafsum.course.render.citations import Release
from leafsum.course.render.page import Edition

_BESIDE_THE_LESSONS = ("index", "faq", "glossary")
_SCREEN_ONLY = "script, template, .headerlink, .controls, .web-only, #downloads, #downloads ~ *"


@dataclass(frozen=True)
class Exercise:
    question: Tag
    solution: list[Tag]


@dataclass(frozen=True)
class Chapter:
    name: str  # as in contents.toml, such as lessons/ties
    file: Path
    part: str | None  # its section of the menu
    number: int | None  # only lessons have one
    article: Tag
    url: str | None  # where this version of it is published

    @cached_property
    def heading(self) -> Tag:
        return self.article.select("h1")[0]

    @cached_property
    def title(self) -> str:
        """With the lesson's number."""
        return f"{self.number}. {words(self.heading)}" if self.number else words(self.heading)

    @cached_property
    def exercises(self) -> list[Exercise]:
        questions, solutions = map(self.article.select, (".exercise", "details.solution"))
        return [
            Exercise(question, solution.select(":scope > :not(summary)"))
            for question, solution in zip(questions, solutions, strict=True)
        ]

    def target_of(self, href: str) -> tuple[str, str]:
        """The page and the anchor that a link in this chapter leads to."""
        page, anchor = urldefrag(urljoin(self.name, href))
        return page.removesuffix(".html"), anchor


def read_chapters(site: Path, edition: Edition, release: Release) -> list[Chapter]:
    """In the menu's order."""
    chapters, lessons = [], 0
    for section in edition.sections:
        for page in section.pages:
            name = page.path.removesuffix(".md")
            is_lesson = name.startswith("lessons/")
            if is_lesson or name in _BESIDE_THE_LESSONS:
                lessons += is_lesson
                file = site / edition.locale.language / f"{name}.html"
                number = lessons if is_lesson else None
                article = _article(file, edition.locale.t("kit.still"))
                url = release.url(edition.locale.language, f"{name}.html")
                chapters.append(Chapter(name, file, section.title, number, article, url))
    return chapters


def words(tag: Tag) -> str:
    return re.sub(r"\s+", " ", tag.get_text()).strip()


def _article(file: Path, still: str) -> Tag:
    article = BeautifulSoup(file.read_text("utf-8"), "html.parser").select("article")[0]
    for tag in article.select(_SCREEN_ONLY):
        tag.extract()
    # Such a caption may ask the reader to drag or choose, so it must say where that can be done.
    for caption in article.select("figure:has(.drawing[role=group]) > figcaption"):
        caption.append(still)
    return article
