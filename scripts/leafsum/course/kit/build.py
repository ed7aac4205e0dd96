"""Adds the kit to a built site."""

import logging
from collections.abc import Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from leafsum.course.kit.archive import write_offline_copy
from leafsum.course.kit.chapters import read_chapters
from leafsum.course.kit.deck import write_deck
from leafsum.course.kit.handouts import print_handouts
from leafsum.course.kit.pictures import draw_pictures
from leafsum.course.kit.slides import course_slides
from leafsum.course.kit.tools import chromium
from leafsum.course.render.citations import Release
from leafsum.course.render.page import Edition
from leafsum.errors import BuildError
from leafsum.model.referee import xgboost_version

log = logging.getLogger("leafsum")


def build_kit(site: Path, editions: Sequence[Edition], release: Release) -> None:
    versions = {"leafsum": version("leafsum"), "xgboost": xgboost_version()}
    with chromium() as browser:
        for edition in editions:
            locale, chapters = edition.locale, read_chapters(site, edition, release)
            if not any(chapter.number for chapter in chapters):
                raise BuildError("A kit is made from lessons. Name at least one after --only.")
            imprint = [locale.t("page.made_with", **versions), locale.t("page.terms")]
            credit = locale.t("kit.credit", **versions)
            if address := release.url(locale.language, ""):
                imprint.insert(0, locale.t("kit.online", address=address))
                credit = f"{credit} · {address}"
            log.info("Printing the kit in %s", locale.language)
            files = print_handouts(browser, locale, chapters, imprint, credit)
            slides = list(course_slides(locale, chapters, imprint, partial(draw_pictures, browser)))
            files["slides.pptx"] = write_deck(locale, slides, credit)
            folder = site / locale.language / "kit"
            folder.mkdir()
            for name, content in files.items():
                (folder / f"leafsum-{locale.language}-{name}").write_bytes(content)
    write_offline_copy(site, f"leafsum-{versions['leafsum']}")
