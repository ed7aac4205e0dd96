"""`leafsum.explain`, which the command calls too.

Its steps are imported lazily, so that a refused input is answered before the rest has loaded.
"""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

lazy from tqdm import tqdm

from leafsum.errors import InputError
from leafsum.export.folder import replacing
from leafsum.outcome import Outcome
from leafsum.resources import LANGUAGES
lazy from leafsum.analysis.results import Export
lazy from leafsum.export.run import ExportOptions
lazy from leafsum.inputs import open_model, open_table, with_headings
lazy from leafsum.report.build import build_report

FilePath = str | os.PathLike[str]


def explain(
    model: Any,
    X: Any,
    y: Any = None,
    out: FilePath = "report",
    *,
    target: str | Sequence[str] | None = None,
    id: Any = None,
    lang: Literal["en", "zh"] | None = None,
    rounds: Literal["best", "all"] | int = "best",
    missing: float | None = None,
    base_margin: Any = None,
    categories: Mapping[str, Sequence[str]] | FilePath | None = None,
    encoding: str | None = None,
    format: Literal["csv", "parquet"] | None = None,
    sample: int | None = None,
    no_rows: bool = False,
) -> Outcome:
    """Write a report on what `model` predicts for the rows of `X` into the folder `out`.

    `model` is a Booster, a fitted scikit-learn wrapper, or the path of a saved model. `X` is a
    pandas or polars frame, an array, a sparse matrix, or the path of a table. `y` holds the
    targets, unless `target` names their columns in `X`. `id` and `base_margin` take either
    column names or values. The other keywords are the options of `leafsum explain`.

    Raises InputError, a ValueError, for what it cannot use, and leaves `out` as it was.
    """
    if lang not in (None, *LANGUAGES):
        raise InputError(f"The language {lang!r} is unknown. Choose en or zh, or neither for both.")
    if sample is not None and not (isinstance(sample, Integral) and sample > 0):
        raise InputError(f"Cannot sample {sample!r} rows. Ask for a whole number, at least 1.")
    files = [Path(each) for each in (model, X, categories) if isinstance(each, str | os.PathLike)]
    with replacing(Path(out), files) as folder:
        loaded = open_model(model, X, rounds, categories, missing)
        table, columns = open_table(loaded, X, y, target, id, base_margin, encoding)
        loaded = with_headings(loaded, table)

        recorded = {
            "target": columns.target,
            "id": columns.id,
            "lang": lang,
            "rounds": rounds if isinstance(rounds, str) else int(rounds),
            "missing": loaded.missing,
            "base_margin": columns.base_margin,
            "categories": categories is not None,
            "encoding": encoding,
        }
        options = ExportOptions(format, sample and int(sample), not no_rows, recorded)
        with _progress(table.rows) as advance:
            languages = (lang,) if lang else LANGUAGES
            done = build_report(loaded, table, folder, languages, options, advance)
    outcome = Outcome(
        Path(out), done.checks, done.explained_rows, _row_data(done), done.out_of_range
    )
    print(outcome)
    return outcome


@contextmanager
def _progress(rows: int) -> Iterator[Callable[[int], Any]]:
    class Bar(tqdm):
        monitor_interval = 0  # the monitor is a thread that would outlive the call

    # In a log or a notebook, where a bar cannot be erased, only a long wait earns one.
    with Bar(
        total=rows,
        bar_format="Explaining {percentage:3.0f}% |{bar:24}| {n:,} of {total:,} rows, "
        "{remaining} left",
        delay=0 if sys.stderr.isatty() else 3,
        leave=False,
    ) as bar:
        yield bar.update


def _row_data(done: Export) -> str:
    if done.openable is None:
        return "The report holds no row-level data: only the model, and totals over the rows."
    batch = done.openable.batch
    extras = {"target": batch.target, "id": batch.ids, "base margin": batch.base_margin}
    held = ["features", *(name for name, column in extras.items() if column is not None)]
    listed = " and ".join(filter(None, [", ".join(held[:-1]), held[-1]]))
    which = "every" if len(batch.rows) == done.explained_rows else f"{len(batch.rows):,}"
    return (
        f"The report holds the {listed} of {which} explained row{'s' * (which != 'every')}, and "
        f"each row's {'id, ' * (batch.ids is not None)}prediction, leaves and contributions.\n"
        "To leave all that out, use --no-rows (no_rows=True in Python)."
    )
