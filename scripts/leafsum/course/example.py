"""The example report, on the models and rows that docs/example/lesson.py makes."""

from pathlib import Path

from leafsum.analysis.explanation import Explanation
from leafsum.baseline import Current, compare
from leafsum.course.publish.site import publish_former_pages
from leafsum.course.train.run import Run
from leafsum.export.run import export
from leafsum.inputs import open_model, open_table
from leafsum.report.build import build_report
from leafsum.text.locale import load_locales

_CUTOFF = 0.2


def write_example(run: Run, folder: Path) -> None:
    """As `explain` would, but with a title in each language, and links into this course."""
    pipeline, earlier = run.values["current"], run.values["earlier"]
    X, before = (run.values[name].drop(columns="true_probability") for name in ("after", "before"))
    model = open_model(pipeline, X, "best", None, None)
    table, columns = open_table(model, X, None, "default", "id", None, None)
    explanation = Explanation(model, table, cutoff=_CUTOFF)
    comparison = compare(Current(pipeline, X, model, columns, explanation), before, earlier)
    recorded = {"target": columns.target, "id": columns.id}
    files = export(explanation, folder / "data", recorded=recorded, comparison=comparison)
    titles = {language: each.t("page.example") for language, each in load_locales().items()}
    build_report(explanation, folder, files, title=titles, course="../", comparison=comparison)
    publish_former_pages(folder)
