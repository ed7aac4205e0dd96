"""The export stage: stream a table through a model, write the files, and sum up for the report."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from leafsum.analysis.checks import merge_checks
from leafsum.analysis.explain import Explainer
from leafsum.analysis.metrics import Scorer
from leafsum.analysis.results import Check, Export
from leafsum.analysis.selection import SEED, KeptRows, even_batches
from leafsum.analysis.summaries import Totals, count_into, importances
from leafsum.analysis.ties.store import TieStore
from leafsum.errors import InputError
from leafsum.export.files import Format, TableFile, feature_columns, row_tables
from leafsum.export.manifest import manifest
from leafsum.model.forest import Forest
from leafsum.model.load import Model
from leafsum.table.batch import Table

CSV_ROWS = 50_000
_BATCH_CELLS = 2**24  # leaves and contributions in memory at one time
_BATCH_ROWS = 2**16


@dataclass(frozen=True)
class ExportOptions:
    format: Format | None = None  # None is CSV up to CSV_ROWS rows, and Parquet above
    sample: int | None = None  # explain only a seeded sample of so many rows
    rows: bool = True  # False writes and returns nothing about any single row
    recorded: Mapping[str, object] = field(default_factory=dict)  # noted in the manifest, as JSON


def export(
    model: Model,
    table: Table,
    folder: Path,
    options: ExportOptions = ExportOptions(),
    progress: Callable[[int], None] | None = None,
) -> Export:
    """Write the exports into `folder`. After an error it holds no manifest, and must be discarded.

    `progress` is told how many more of the table's rows are done; its calls add up to `table.rows`.
    """
    forest = model.forest
    rows = _rows_to_explain(table, options)
    size = _batch_size(forest, rows)
    format = options.format or ("csv" if rows <= CSV_ROWS else "parquet")
    explainer, totals, scorer = Explainer(model, rows, size), Totals(forest), Scorer(model)
    kept = KeptRows(forest, rows) if options.rows else None
    checks: tuple[Check, ...] = ()
    columns: list[str] = []
    reported = done = 0

    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        # Beside the output, because the system's temporary folder may live in memory.
        ties = TieStore(model, rows, Path(stack.enter_context(TemporaryDirectory(dir=folder))))
        names = ("predictions", "leaves", "contributions") if options.rows else ()
        files = {
            name: stack.enter_context(TableFile(folder, name, format)) for name in (*names, "ties")
        }
        writers = stack.enter_context(ThreadPoolExecutor(2))

        for batch in even_batches(table, rows, size):
            explained = explainer.explain(batch)
            columns = columns or feature_columns(forest, ids=batch.ids is not None)
            tables = row_tables(explained, columns)
            writing = [writers.submit(files[name].write, tables[name]) for name in names]
            checks = merge_checks(checks + explained.checks)
            totals.add(explained)
            ties.add(explained)
            loss = scorer.add(explained)
            if kept:
                kept.add(explained, loss)
            for written in writing:
                written.result()
            del explained, tables  # before the next batch's are made
            done += len(batch.rows)
            if progress:
                progress(table.rows * done // rows - reported)
                reported = table.rows * done // rows

        histograms = totals.empty_histograms()
        for records in ties.parts():
            count_into(histograms, records["prediction"], records["count"])
        tie_summary = ties.finish(files["ties"], options.rows)

    result = Export(
        forest=forest,
        table_rows=table.rows,
        explained_rows=rows,
        seed=SEED,
        checks=checks,
        openable=kept.openable() if kept else None,
        plotted=replace(kept.plotted(), checks=checks) if kept else None,
        mean_contributions=totals.mean_contributions(),
        importances=importances(forest),
        histograms=histograms,
        node_rows=totals.node_rows(),
        out_of_range=totals.out_of_range(),
        metrics=scorer.metrics(),
        ties=tie_summary,
        files=(
            *(file.path.name for file in files.values()),
            "trees.txt",
            "model.json",
            "manifest.json",
        ),
    )
    noted = {**options.recorded, "format": format, "sample": options.sample, "rows": options.rows}
    (folder / "trees.txt").write_bytes(model.referee.dump().encode())
    (folder / "model.json").write_bytes(model.saved)
    (folder / "manifest.json").write_bytes(manifest(model, table, result, noted, columns).encode())
    return result


def _rows_to_explain(table: Table, options: ExportOptions) -> int:
    if not table.rows:
        raise InputError("The table has no data rows. Give at least one row to explain.")
    if options.format not in (None, "csv", "parquet"):
        raise InputError(f"The format {options.format!r} is unknown. Choose csv or parquet.")
    if options.sample is not None and options.sample < 1:
        raise InputError(f"A sample of {options.sample} rows is empty. Ask for at least 1.")
    return min(options.sample or table.rows, table.rows)


def _batch_size(forest: Forest, rows: int) -> int:
    """The size of equal batches that are as large as memory allows."""
    # Contributions are added up in float64, and copied on their way to the file.
    cells = forest.trees + 3 * forest.outputs * (len(forest.features) + 1)
    batches = -(-rows // max(1, min(_BATCH_ROWS, _BATCH_CELLS // cells)))
    return -(-rows // batches)
