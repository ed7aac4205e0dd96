"""Builds a report's pages from an Explanation."""

from collections.abc import Sequence
from pathlib import Path

from leafsum.analysis.explanation import Explanation
from leafsum.course.publish.quiet import quietly
from leafsum.course.publish.site import publish_edition, publish_entrance
from leafsum.report.pages import render_report
from leafsum.resources import LANGUAGES
from leafsum.text.locale import load_locales


def build_report(
    explanation: Explanation,
    folder: Path,
    files: Sequence[str],
    languages: Sequence[str] = LANGUAGES,
) -> None:
    """`files` are those exported to `folder`/data."""
    locales = [locale for language, locale in load_locales().items() if language in languages]
    editions = render_report(explanation, files, locales)
    with quietly():
        for edition in editions:
            publish_edition(edition, folder)
    publish_entrance(locales, editions[0].name, folder)
