"""`leafsum.explain`, which the command calls too.

Its steps are imported lazily, so that a refused input is answered before the rest has loaded.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from numbers import Integral
from pathlib import Path
from typing import Any, Literal

lazy from tqdm import tqdm

from leafsum.errors import InputError
from leafsum.export.folder import replacing
from leafsum.resources import LANGUAGES
lazy from leafsum.analysis.explanation import Explanation
lazy from leafsum.analysis.included import included_rows
lazy from leafsum.baseline import Current, compare
lazy from leafsum.export.run import export
lazy from leafsum.inputs import open_model, open_table, with_headings
lazy from leafsum.report.build import build_report
lazy from leafsum.result.result import Result

type FilePath = str | os.PathLike[str]


def explain(
    model: Any,
    X: Any,
    y: Any = None,
    out: FilePath | None = "report",
    *,
    target: str | Sequence[str] | None = None,
    id: Any = None,
    lang: Literal["en", "zh"] | None = None,
    rounds: Literal["best", "all"] | int = "best",
    missing: float | None = None,
    base_margin: Any = None,
    categories: Mapping[str, Sequence[str]] | FilePath | None = None,
    classes: Sequence[object] | None = None,
    as_is: bool = False,
    cutoff: float | None = None,
    baseline_data: Any = None,
    baseline_model: Any = None,
    include: object = None,
    title: str | None = None,
    encoding: str | None = None,
    baseline_encoding: str | None = None,
    format: Literal["csv", "parquet"] | None = None,
    sample: int | None = None,
    no_rows: bool = False,
) -> Result:
    """Explain what `model` predicts for the rows of `X`, and write a report into the folder `out`.

    With `out=None` nothing is written, and the result does its work when it is first asked for.

    `model` is a Booster, a fitted scikit-learn wrapper, or the path of a saved model. `X` is a
    data frame, an array, a sparse matrix, or the path of a table. `y` holds the targets, unless
    `target` names their columns in `X`. `id` and `base_margin` take either column names or values.
    `baseline_data` and `baseline_model` are an earlier `X` and `model`, to compare with.
    The other keywords are the options of `leafsum explain`.

    Raises InputError, a ValueError, for what it cannot use, and leaves `out` as it was.
    """
    if lang not in (None, *LANGUAGES):
        raise InputError(f"The language {lang!r} is unknown. Choose en or zh, or neither for both.")
    if sample is not None and not (isinstance(sample, Integral) and sample > 0):
        raise InputError(f"Cannot sample {sample!r} rows. Ask for a whole number, at least 1.")
    inputs = model, X, categories, baseline_data, baseline_model
    files = [Path(each) for each in inputs if isinstance(each, str | os.PathLike)]
    path = None if out is None else Path(out)
    with replacing(path, files) if path else nullcontext() as folder:
        loaded = open_model(model, X, rounds, categories, missing)
        table, columns = open_table(loaded, X, y, target, id, base_margin, encoding, classes)
        loaded = with_headings(loaded, table)
        explanation = Explanation(
            loaded,
            table,
            sample=sample and int(sample),
            private=no_rows,
            as_is=as_is,
            cutoff=cutoff,
        )
        comparison, rows = None, explanation.rows.count
        if baseline_data is not None or baseline_model is not None:
            reading = rounds, categories, missing, base_margin, as_is, baseline_encoding
            current = Current(model, X, loaded, columns, explanation, *reading)
            comparison = compare(current, baseline_data, baseline_model)
            rows += comparison.baseline.explanation.rows.count
        held = 0
        if folder:
            included = included_rows(explanation, keys) if (keys := _keys(include)) else None
            recorded = {
                "target": columns.target,
                "id": columns.id,
                "lang": lang,
                "rounds": rounds if isinstance(rounds, str) else int(rounds),
                "missing": loaded.missing,
                "base_margin": columns.base_margin,
                "categories": categories is not None,
                "classes": classes is not None,
                "as_is": bool(as_is),
                "encoding": encoding,
            }
            with _progress(rows) as advance:
                written = export(
                    explanation, folder / "data", format, recorded, advance, comparison
                )
                languages = (lang,) if lang else LANGUAGES
                held = build_report(
                    explanation,
                    folder,
                    written,
                    languages,
                    title=title,
                    included=included,
                    comparison=comparison,
                )
    result = Result(explanation, _index_of(X), path, lang or LANGUAGES[0], held, comparison)
    if path:
        print(result)
    return result


def _keys(include: object) -> list[str]:
    """One id or several, as text."""
    if isinstance(include, Iterable) and not isinstance(include, str):
        return [str(key) for key in include]
    return [] if include is None else [str(include)]


def _index_of(X: Any) -> Any:
    # Whoever holds a pandas frame has imported pandas already.
    pandas = sys.modules.get("pandas")
    return X.index if pandas and isinstance(X, pandas.DataFrame) else None


@contextmanager
def _progress(rows: int) -> Iterator[Callable[[float], Any]]:
    class Bar(tqdm):
        monitor_interval = 0  # the monitor is a thread that would outlive the call
        _lock = threading.RLock()  # tqdm's own starts another process

    # In a log or a notebook, where a bar cannot be erased, only a long wait earns one.
    with Bar(
        total=rows * (1 + 1e-9),  # the shares are rounded, and tqdm warns if they exceed it
        smoothing=0.02,
        bar_format="Explaining {percentage:3.0f}% |{bar:24}| {n:,.0f} of {total:,.0f} rows, "
        "{remaining} left",
        delay=0 if sys.stderr.isatty() else 3,
        leave=False,
    ) as bar:
        yield bar.update
