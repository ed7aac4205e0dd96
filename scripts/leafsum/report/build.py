"""Writes a report's one page."""

import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from markupsafe import Markup

from leafsum.analysis.explanation import Explanation
from leafsum.analysis.results import Openable
from leafsum.figures.assets import labels_for, page_styles, report_script, scripts
from leafsum.figures.payload import model_payload
from leafsum.model.referee import xgboost_version
from leafsum.report.method import sections
from leafsum.report.packing import pack
from leafsum.report.parts import change, decisions, features, overview, rows, ties, trees
from leafsum.report.report import Report
from leafsum.report.words import Words
from leafsum.resources import LANGUAGES, ROOT, TEMPLATES
from leafsum.text.locale import load_locales
lazy from leafsum.analysis.change.comparison import Comparison

# In the order of the menu, each with the lesson that teaches it.
PARTS = (
    (overview, "predictions"),
    (rows, "leaf-sum"),
    (decisions, "cutoff"),
    (change, "drift"),
    (features, "contributions"),
    (trees, "trees"),
    (ties, "ties"),
)


def build_report(
    explanation: Explanation,
    folder: Path,
    files: Sequence[str],
    languages: Sequence[str] = LANGUAGES,
    *,
    title: str | Mapping[str, str] | None = None,
    included: Openable | None = None,
    course: str | None = None,
    comparison: Comparison | None = None,
) -> int:
    """Returns how many rows the page holds. `files` are those exported to `folder`/data.

    `course` is the way to the course from there, if the report is a part of it. There, `title`
    has a text for each language.
    """
    locales = [locale for language, locale in load_locales().items() if language in languages]
    course = course or _published_course()
    titles = title if isinstance(title, Mapping) else dict.fromkeys(languages, title)
    report = Report(explanation, locales, files, titles, included, course, comparison)
    (folder / "index.html").write_bytes(render(report).encode())
    return len(report.held.rows.margin) if report.held else 0


def render(report: Report) -> str:
    parts, packed, lessons = {}, [], {}
    for part, lesson in PARTS:
        if (data := part.data(report)) is not None:
            name = part.__name__.rpartition(".")[2]
            parts[name], lessons[name] = part, data.get("lesson", lesson)
            packed.append(pack(name, data))
    if report.held:
        packed.append(report.held.packed)
    languages = [Words(locale, report.explanation) for locale in report.locales]
    script = report_script(parts)
    packed.append(pack("given", _given(report, languages, script) | {"lessons": lessons}))

    editions = []
    for words in languages:
        finding = (part for part in parts.values() if hasattr(part, "findings"))
        found = [each for part in finding for each in part.findings(report, words)]
        editions.append((words, found, sections(report, words)))
    return report.locales[0].html(
        "report/page.html",
        titles=report.titles,
        parts=list(parts),
        editions=editions,
        languages=[words.language for words in languages],
        packed=packed,
        versions={"leafsum": version("leafsum"), "xgboost": xgboost_version()},
        leaf=Markup((TEMPLATES / "theme/assets/leaf.svg").read_text("utf-8")),
        styles=Markup(page_styles("report")),
        opening=Markup(scripts(["report/opening"])["report/opening"]),
        script=Markup(script),
    )


def _given(report: Report, languages: Sequence[Words], script: str) -> dict[str, Any]:
    """What every part's script is given."""
    explanation = report.explanation
    return {
        "model": model_payload(explanation.forest),
        "languages": {
            words.language: {
                "labels": labels_for(locale, script),
                "outputs": words.outputs,
                "classes": words.classes,
            }
            for words, locale in zip(languages, report.locales, strict=True)
        },
        "explainedRows": report.summary.explained_rows,
        "features": len(explanation.whole.features),
        "private": explanation.private,
        "targets": explanation.table.targets,
        "used": [each.feature for each in report.ranked],
        "files": report.files,
        "course": report.course,
    }


def _published_course() -> str | None:
    """Read without a YAML library, whose import would take as long as the whole page does."""
    found = re.search(
        r"""(?m)^site_url: *["']?(http[^\s"']+)""", (ROOT / "mkdocs.yml").read_text("utf-8")
    )
    return f"{found[1].rstrip('/')}/latest/" if found else None
