import csv
import json

import numpy as np
import pyarrow.parquet
import pytest

from leafsum.analysis.explanation import Explanation
from leafsum.errors import InputError
from leafsum.model.load import load_model
from leafsum.table.batch import Batch, Table
from models import random_model

pytestmark = pytest.mark.usefixtures("small_batches")


def listed(folder):
    return json.loads((folder / "manifest.json").read_text("utf-8"))["files"]


def read(path):
    if path.suffix == ".parquet":
        table = pyarrow.parquet.read_table(path)
        return table.column_names, np.array(list(table.to_pydict().values()), object).T
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    return header, np.array(rows, object)


@pytest.mark.parametrize("format", ["csv", "parquet"])
@pytest.mark.parametrize("seed", range(10))
def test_tables_hold_every_number_to_the_last_bit(run, tmp_path, seed, format):
    model, values = random_model(seed)
    run(model, values, format=format)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(listed(tmp_path))
    referee, rows, outputs = model.referee, np.arange(len(values)), model.forest.outputs
    wanted = {
        "predictions": np.c_[rows, referee.margin(values), referee.prediction(values)],
        "leaves": np.c_[rows, referee.leaves(values)],
        "contributions": np.c_[
            rows.repeat(outputs),
            np.tile(np.arange(outputs), len(rows)),
            np.vstack(referee.contributions(values)),
        ],
    }
    for name, numbers in wanted.items():
        assert np.array_equal(read(tmp_path / f"{name}.{format}")[1].astype(np.float32), numbers)


def test_columns_and_manifest(run, tmp_path):
    model, values = random_model(5)  # multi:softmax has four margins and one prediction
    steps = []
    done = run(model, values, progress=steps.append, recorded={"missing": float("nan")})
    assert len(steps) > 2 and sum(steps) == pytest.approx(len(values))
    margins = [f"margin_{output}" for output in range(4)]
    assert read(tmp_path / "predictions.csv")[0] == ["row", *margins, "prediction"]
    assert read(tmp_path / "leaves.csv")[0][:3] == ["row", "tree_0", "tree_1"]
    assert read(tmp_path / "contributions.csv")[0] == ["row", "output", *model.forest.names, "bias"]
    assert (tmp_path / "trees.txt").read_text("utf-8") == model.referee.dump()
    assert (tmp_path / "model.json").read_bytes() == model.saved
    manifest = json.loads((tmp_path / "manifest.json").read_text("utf-8"))
    assert manifest["format_version"] == 1
    assert manifest["inputs"]["model"]["sha256"] == model.sha256
    assert manifest["options"]["missing"] == "nan"
    assert manifest["checks"] == [vars(check) for check in done.checks]
    assert [check.rows for check in done.checks] == [len(values)] * 4


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_two_runs_give_the_same_bytes(run, line, tmp_path, format):
    model, values, _ = line
    for folder in ("one", "two"):
        run(model, np.tile(values, (3, 1)), to=folder, format=format)
    for name in listed(tmp_path / "one"):
        assert (tmp_path / "one" / name).read_bytes() == (tmp_path / "two" / name).read_bytes()


def test_names_and_ids_stay_text(train, run, tmp_path):
    names = ["=1+1", "row", "row_", "bias", "id", "output", '年龄, "岁"', "'=1+1"]
    ids = ["=cmd()", "+a", "-2+3", "@x", " =1", "\t1", "-5", "007", '张三, "a"\nb', ""]
    values = np.random.default_rng(0).normal(size=(10, 8))
    model = load_model(train(values, values[:, 0] > 0, 1, names))
    run(model, values, ids=ids)

    assert (tmp_path / "contributions.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    header, rows = read(tmp_path / "contributions.csv")
    renamed = ["'=1+1", "row__", "row_", "bias_", "id_", "output_", '年龄, "岁"', "'=1+1_"]
    assert header == ["row", "id", "output", *renamed, "bias"]
    assert rows[:, 1].tolist() == [f"'{text}" for text in ids[:6]] + ids[6:]
    assert not any(rule.startswith("=") for rule in read(tmp_path / "ties.csv")[1][:, 2])
    manifest = json.loads((tmp_path / "manifest.json").read_text("utf-8"))
    assert manifest["renamed_columns"]["row"] == "row__"

    run(model, values, ids=ids, format="parquet")
    assert read(tmp_path / "leaves.parquet")[1][:, 1].tolist() == ids


def test_a_sample_keeps_the_original_row_numbers(run, line, tmp_path):
    model, values, _ = line
    steps = []
    done = run(model, values, sample=100, progress=steps.append)
    written = read(tmp_path / "predictions.csv")[1].astype(np.float32)
    rows = written[:, 0].astype(int)
    assert (done.table_rows, done.explained_rows, len(set(rows)), round(sum(steps))) == (
        400,
        100,
        100,
        100,
    )
    assert rows.max() > 300 and np.array_equal(done.openable.batch.rows, rows)
    assert np.array_equal(written[:, 1:2], model.referee.margin(values[rows]))
    assert run(model, values, sample=999).explained_rows == 400


def test_a_base_margin_replaces_the_intercept(run, line):
    model, values, target = line
    offsets = target[:, None].astype(np.float32)
    done = run(model, values, base_margin=offsets)
    assert np.array_equal(done.openable.margin, model.referee.margin(values, offsets))


def test_a_large_table_gives_parquet_and_a_sample_with_the_extremes(
    monkeypatch, run, line, tmp_path
):
    monkeypatch.setattr("leafsum.export.run.CSV_ROWS", 399)
    for name, value in {
        "OPENABLE_ROWS": 50,
        "EXTREMES": 5,
        "PLOTTED": 20,
    }.items():
        monkeypatch.setattr(f"leafsum.analysis.selection.{name}", value)
    model, values, target = line
    done = run(model, values, target, ids=list(map(str, range(400))))
    assert "leaves.parquet" in listed(tmp_path)

    kept, margin = done.openable, model.referee.margin(values)[:, 0]
    rows = kept.batch.rows
    assert 50 < len(rows) <= 65 and (np.diff(rows) > 0).all()
    assert set(np.argsort(np.abs(target - margin))[-5:]) <= set(rows)
    assert (kept.margin.min(), kept.margin.max()) == (margin.min(), margin.max())
    assert np.array_equal(kept.batch.values, values[rows])
    assert kept.batch.ids.tolist() == list(map(str, rows))
    plotted = done.plotted
    assert len(plotted.batch.rows) == 20
    assert np.array_equal(plotted.leaves, model.referee.leaves(values[plotted.batch.rows]))


@pytest.mark.parametrize("fitting", [40, 399, 400])
def test_openable_rows_never_hold_more_values_than_a_page_can_load(monkeypatch, run, line, fitting):
    model, values, target = line
    monkeypatch.setattr(
        "leafsum.analysis.selection.OPENABLE_VALUES", fitting * (values.shape[1] + 1)
    )
    kept = run(model, values, target).openable
    assert fitting <= len(kept.batch.rows) <= 1.3 * fitting  # the rest are extremes


@pytest.mark.parametrize("seed", [0, 1, 5, 6])
def test_without_rows_only_aggregates_come_out(run, tmp_path, seed):
    model, values = random_model(seed)
    done = run(model, values, ids=["secret"] * len(values), private=True)
    names = ["manifest.json", "model.json", "ties.csv", "trees.txt"]
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(listed(tmp_path)) == names
    assert done.openable is None and done.plotted is None
    header, lines = read(tmp_path / "ties.csv")
    assert "first_row" not in header
    for group, (size, cause, rule, *_) in zip(done.ties.largest, lines, strict=True):
        assert group.size == int(size) >= 10 and not len(group.rows)
        assert cause == "same_leaves" or (rule == "" and group.rule == ())
    assert done.ties.groups == run(model, values, to="all").ties.groups


def test_one_row(run, line, tmp_path):
    model, values, target = line
    done = run(model, values[:1], target[:1])
    assert (done.ties.distinct, done.histograms[0].counts.sum()) == (1, 1)
    assert read(tmp_path / "ties.csv")[0] == ["size", "cause", "rule", "prediction", "first_row"]


def test_refusals(run, line, tmp_path):
    model, values, _ = line
    with pytest.raises(InputError, match="no data rows"):
        run(model, values[:0])
    with pytest.raises(InputError, match="csv or parquet"):
        run(model, values, format="xlsx")
    with pytest.raises(InputError, match="had 399 rows"):
        Explanation(model, Table(399, lambda size: iter([Batch(np.arange(400), values)])))


def test_many_values_in_few_rows_give_parquet(monkeypatch, run, line, tmp_path):
    model, values, _ = line
    for most, format in ((1600, "csv"), (1599, "parquet")):  # 400 rows of 3 features and the bias
        monkeypatch.setattr("leafsum.export.run.CSV_VALUES", most)
        run(model, values, to=format)
        assert f"contributions.{format}" in listed(tmp_path / format)


def test_a_table_that_changes_between_passes_is_refused(line):
    model, values, _ = line
    explanation = Explanation(model, Table(400, lambda _: iter([Batch(np.arange(400), values)])))
    assert explanation.summary.explained_rows == 400
    values[7] += 1
    with pytest.raises(InputError, match="has changed"):
        explanation.interactions()
