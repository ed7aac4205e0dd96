"""Builds a report on one model and one table: export, render, publish."""

from collections.abc import Callable, Sequence
from pathlib import Path

from leafsum.analysis.ties.store import ANONYMOUS_SIZE
from leafsum.course.publish.quiet import quietly
from leafsum.course.publish.site import publish_edition, publish_entrance
from leafsum.errors import InputError
from leafsum.export.run import Export, ExportOptions, export
from leafsum.model.model import Model
from leafsum.report.pages import render_report
from leafsum.resources import LANGUAGES
from leafsum.table.batch import Table
from leafsum.text.locale import load_locales

_EVERY_ROW = ExportOptions()


def build_report(
    model: Model,
    table: Table,
    folder: Path,
    languages: Sequence[str] = LANGUAGES,
    options: ExportOptions = _EVERY_ROW,
    progress: Callable[[int], None] | None = None,
) -> Export:
    """Fills `folder`. After an error it is incomplete, so write it inside `replacing`."""
    _demand_a_crowd(table, options)
    done = export(model, table, folder / "data", options, progress)
    locales = [locale for language, locale in load_locales().items() if language in languages]
    editions = render_report(model, table, done, locales)
    with quietly():
        for edition in editions:
            publish_edition(edition, folder)
    publish_entrance(locales, editions[0].name, folder)
    return done


def _demand_a_crowd(table: Table, options: ExportOptions) -> None:
    if not options.rows and min(options.sample or table.rows, table.rows) < ANONYMOUS_SIZE:
        raise InputError(
            f"Totals over fewer than {ANONYMOUS_SIZE} rows would give those rows away. "
            "Explain more rows, or leave out --no-rows."
        )
