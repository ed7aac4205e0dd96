"""Builds the course: train, export, render, publish."""

import json
import logging
import shutil
from collections.abc import Callable, Hashable, Iterable, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any, NamedTuple

from leafsum.analysis.results import Summary
from leafsum.course.contents import (
    Contents,
    demand_all_listed,
    draft_contents,
    lesson_functions,
    pages_in,
    read_contents,
    source_of,
)
from leafsum.course.publish.links import check_links
from leafsum.course.publish.press import Press
from leafsum.course.publish.site import (
    course_release,
    publish_draft_home,
    publish_edition,
    publish_entrance,
)
from leafsum.course.render.downloads import pack_downloads
from leafsum.course.render.finished import check_numbers
from leafsum.course.render.lessons import render_lesson, render_notebook
from leafsum.course.render.page import Edition, Page, Section
from leafsum.course.render.prose import render_page
from leafsum.course.render.twins import check_twins
from leafsum.course.train.run import Run, run_lesson
from leafsum.errors import BuildError, blame, blame_templates
from leafsum.export.run import export
from leafsum.export.study import Study
from leafsum.model.model import Model
from leafsum.resources import DOCS, LANGUAGES, ROOT, TEMPLATES
from leafsum.text.authored import read_text
from leafsum.text.locale import Locale, load_locales
lazy from leafsum.course.example import write_example
lazy from leafsum.course.kit.build import build_kit
lazy from leafsum.course.kit.tools import demand_tools

log = logging.getLogger("leafsum")

_SHARED_INPUTS = (DOCS / "walkthrough" / "walkthrough.json", DOCS / "loan_book.py")
_BENCHMARKS = DOCS / "benchmarks.json"  # from `make bench`
_FIT_RATES = DOCS / "fit.json"  # from tests/benchmarks/fit_rates.py


class Exported(NamedTuple):
    files: tuple[str, ...]
    summary: Summary
    model: Model


class Course:
    """Keeps a folder up to date. A second `update` redoes only what an edit has touched."""

    def __init__(self, site: Path, only: Sequence[str] = (), kit: bool = False) -> None:
        self.site = site
        self.only = only
        self.kit = kit
        self._press = None if only else Press()  # a draft is done before it would have started
        self._made: dict[Hashable, tuple[object, Any]] = {}

    def update(self) -> list[Edition]:
        with blame_templates():
            return self._update()

    def _update(self) -> list[Edition]:
        if self.kit:
            demand_tools()
        locales = load_locales()
        whole = read_contents(locales[LANGUAGES[0]])
        if not self.only:
            demand_all_listed(whole)
        contents = draft_contents(self.only) if self.only else whole
        names = pages_in(contents)
        runs = {name: self._train(name) for name in names if (DOCS / name).is_dir()}
        studies = _distinct_studies(runs.values())
        exports = self._export(studies)
        templates = _read(TEMPLATES.rglob("*"))
        editions, publishing = [], []
        try:
            for locale in locales.values():
                pages = {
                    name: self._render(name, locale, runs.get(name), exports, whole, templates)
                    for name in names
                }
                editions.append(_edition(locale, contents, pages))
                publishing.append(self._publish(editions[-1]))
            for twins in zip(*(edition.pages for edition in editions), strict=True):
                check_twins(twins)
            if not self.only and (DOCS / "example").is_dir():
                self._example(self._train("example"), templates)
        finally:
            # After an error the folder is removed, so nothing may still write to it.
            wait(filter(None, publishing))
        for published in filter(None, publishing):
            published.result()
        check_numbers(self.site, editions)
        self._once("downloads", editions, lambda: pack_downloads(self.site, editions))
        publish_entrance(list(locales.values()), "leafsum", self.site)
        if self.kit:
            build_kit(self.site, editions, course_release())
        if not self.only:
            check_links(self.site, editions)
        return editions

    def _train(self, name: str) -> Run:
        def make() -> Run:
            log.info("Running %s", name)
            return run_lesson(DOCS / name, _SHARED_INPUTS)

        return self._once(
            ("run", name), _read([*(DOCS / name).glob("*.py"), *_SHARED_INPUTS]), make
        )

    def _export(self, studies: dict[str, Study]) -> dict[str, Exported]:
        def make() -> dict[str, Exported]:
            log.info("Exporting and checking %d models", len(studies))
            shutil.rmtree(self.site / "data", ignore_errors=True)
            exports = {}
            for name, study in studies.items():
                files = export(study.explanation, self.site / "data" / name)
                exports[name] = Exported(files, study.explanation.summary, study.explanation.model)
            return exports

        return self._once("export", list(studies.values()), make)

    def _render(
        self,
        name: str,
        locale: Locale,
        run: Run | None,
        exports: dict[str, Exported],
        contents: Contents,
        templates: object,
    ) -> Page:
        source = source_of(name, locale.language)

        def make() -> Page:
            if run is None:
                values = page_values(contents, name, exports, self.kit)
                return render_page(source, f"{name}.md", locale, values)
            if name.startswith("lessons/"):
                used = {study.name: exports[study.name].files for study in _studies(run)}
                return render_lesson(DOCS / name, locale, run, used)
            return render_notebook(DOCS / name, locale, run)

        written = source.is_file() and read_text(source)
        cited = (run, list(map(id, exports.values())), contents, _read([_BENCHMARKS, _FIT_RATES]))
        return self._once(source, (written, cited, templates), make)

    def _publish(self, edition: Edition) -> Future[None] | None:
        def make() -> Future[None] | None:
            log.info("Publishing %d pages in %s", len(edition.pages), edition.locale.language)
            if self._press:
                return self._press.publish(edition, self.site)
            publish_edition(edition, self.site)
            if "index" not in self.only:
                publish_draft_home(edition, self.site)
            return None

        inputs = (edition, _read([ROOT / "mkdocs.yml", DOCS / "search.toml"]))
        return self._once(("publish", edition.locale.language), inputs, make)

    def _example(self, run: Run, templates: object) -> None:
        def make() -> None:
            log.info("Writing the example report")
            shutil.rmtree(self.site / "example", ignore_errors=True)
            write_example(run, self.site / "example")

        self._once("example", (run, templates), make)

    def _once[T](self, step: Hashable, inputs: object, make: Callable[[], T]) -> T:
        if step not in self._made or self._made[step][0] != inputs:
            self._made.pop(step, None)
            self._made[step] = (inputs, make())
        return self._made[step][1]


def page_values(
    contents: Contents, name: str, exports: dict[str, Exported], kit: bool
) -> dict[str, Any]:
    """What a page with no code of its own may cite."""
    with blame(_BENCHMARKS):
        benchmarks = json.loads(_BENCHMARKS.read_text("utf-8"))
    with blame(_FIT_RATES):
        fit = json.loads(_FIT_RATES.read_text("utf-8"))
    values = {"exports": exports, "kit": kit, "benchmarks": benchmarks, "fit": fit}
    return values | lesson_functions(contents, name)


def _read(files: Iterable[Path]) -> dict[Path, bytes]:
    return {file: file.read_bytes() for file in files if file.is_file()}


def _studies(run: Run) -> list[Study]:
    return [value for value in run.values.values() if isinstance(value, Study)]


def _distinct_studies(runs: Iterable[Run]) -> dict[str, Study]:
    studies: dict[str, Study] = {}
    for study in (study for run in runs for study in _studies(run)):
        if studies.setdefault(study.name, study).fingerprint != study.fingerprint:
            raise BuildError(f"Two different studies are named {study.name!r}. Rename one.")
    return studies


def _edition(locale: Locale, contents: Contents, pages: dict[str, Page]) -> Edition:
    sections, lessons = [], 0
    for key, names in contents.items():
        numbered = key != "home" and names[0].startswith("lessons/")
        sections.append(
            Section(
                None if key == "home" else locale.t(f"menu.{key}"),
                [pages[name] for name in names],
                lessons + 1 if numbered else None,
            )
        )
        lessons += len(names) if numbered else 0
    return Edition(locale, "leafsum", sections, LANGUAGES)
