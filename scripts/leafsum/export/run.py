"""Streams an Explanation into the files of a data/ folder."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from leafsum.analysis.explanation import Explanation
from leafsum.errors import InputError
from leafsum.export.files import Format, TableFile
from leafsum.export.manifest import manifest
from leafsum.export.tables import (
    FileColumn,
    change_table,
    decision_table,
    feature_columns,
    row_tables,
)
from leafsum.export.ties import TieFiles
lazy from leafsum.analysis.change.comparison import Comparison

CSV_ROWS = 50_000
CSV_VALUES = 10_000_000  # in the largest table


def export(
    explanation: Explanation,
    folder: Path,
    format: Format | None = None,
    recorded: Mapping[str, object] = frozendict(),
    progress: Callable[[float], object] | None = None,
    comparison: Comparison | None = None,
) -> tuple[str, ...]:
    """Returns the files' names. After an error `folder` holds no manifest, and must be discarded.

    `recorded` is noted in the manifest. `progress` is told how many more rows are done.
    """
    model, private = explanation.model, explanation.private
    format = _format(explanation, format)
    names = [] if private else ["predictions", "leaves", "contributions"]
    cutoff = explanation.cutoff if explanation.decides else None
    if names and cutoff is not None:
        names.append("decisions")
    columns: list[str] = []
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        ties = stack.enter_context(TieFiles(folder))
        totals = ["ties", "change"] if comparison else ["ties"]
        files = {
            name: stack.enter_context(TableFile(folder, name, format)) for name in names + totals
        }
        writers = stack.enter_context(ThreadPoolExecutor(2))
        dump = writers.submit((model.whole or model).referee.dump)
        writing: list[Future[None]] = []
        batches = explanation.batches(ties, ties.add, progress)
        for explained in comparison.follow(batches, progress) if comparison else batches:
            columns = columns or feature_columns(explanation.whole, explained.batch.ids is not None)
            for written in writing:  # the batch before, so that each file stays in order
                written.result()
            tables: dict[str, Sequence[FileColumn]] = {}
            if names:
                tables |= row_tables(explained, columns, explanation.places)
            if names and cutoff is not None:
                tables["decisions"] = decision_table(explained, cutoff)
            writing = [writers.submit(files[name].write, tables[name]) for name in names]
        for written in writing:
            written.result()
        ties.write(files["ties"], len(explanation.summary.histograms), private)
        if comparison:
            files["change"].write(change_table(comparison.change))

    tables_written = [file.path.name for file in files.values()]
    listed = (*tables_written, "trees.txt", "model.json", "manifest.json")
    options = {**recorded, "format": format, "sample": explanation.sample, "rows": not private}
    options["cutoff"] = cutoff
    (folder / "trees.txt").write_bytes(dump.result().encode())
    (folder / "model.json").write_bytes(model.saved)
    record = manifest(explanation, options, columns, listed, comparison)
    (folder / "manifest.json").write_bytes(record.encode())
    return listed


def _format(explanation: Explanation, asked: Format | None) -> Format:
    if asked not in (None, "csv", "parquet"):
        raise InputError(f"The format {asked!r} is unknown. Choose csv or parquet.")
    forest, rows = explanation.whole, explanation.rows.count
    values = rows * max(forest.trees, forest.outputs * (len(forest.features) + 1))
    return asked or ("csv" if rows <= CSV_ROWS and values <= CSV_VALUES else "parquet")
