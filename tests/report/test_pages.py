"""What the pages say, for each kind of model, and the geometry of their charts."""

import re

import numpy as np
import pytest
import xgboost as xgb

import leafsum
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.selection import ALL_OPENABLE
from leafsum.course.render.printed import without_elements
from leafsum.export.run import export
from leafsum.export.study import study
from leafsum.figures.marks import cloud, shortened
from leafsum.report.pages import render_report
from leafsum.table.objects import read_object
from leafsum.text.locale import load_locales
from models import zoo_cases
from reports import PAGES, exported, fitted, hostile, people, text_of

# One case of each name, from the newest version that has it.
CASES = {case.path.parent.name: case for case in zoo_cases()}


def rendered(model, table, folder, **options):
    """Both languages are rendered, and held to each other. Returns the English pages' text."""
    explanation = Explanation(model, table, **options)
    english, _ = render_report(
        explanation, export(explanation, folder), list(load_locales().values())
    )
    return {
        page.path: without_elements(page.text) + "".join(part.html for part in page.fragments)
        for page in english.pages
    }


@pytest.mark.parametrize("name", CASES)
def test_every_kind_of_model_gets_its_pages(name, tmp_path):
    case = CASES[name]
    forest = case.model.forest
    one = forest.objective.startswith(("multi:", "reg:quantile", "reg:normal"))
    y = np.arange(len(case.values))[:, None].repeat(1 if one else forest.outputs, 1) % 2
    table = read_object(case.values, y, forest, base_margin=case.base_margin)
    pages = rendered(case.model, table, tmp_path)
    assert list(pages) == [f"{page}.md" for page in PAGES]
    assert f"<code>{forest.objective.replace('_', '&#95;')}</code>" in pages["index.md"]
    assert not re.search(r"\b(nan|inf|None)\b", " ".join(pages.values()))
    unscored = forest.objective.startswith(("rank:", "survival:"))
    assert ('id="table-metrics"' in pages["index.md"]) != unscored
    assert ("counts only rows with every label right" in pages["index.md"]) == (
        name == "multi_label"
    )


@pytest.mark.parametrize("rows", [True, False])
@pytest.mark.parametrize("name", ["multi_softmax", "single_leaf", "categorical_partition"])
def test_pages_without_a_target(name, rows, tmp_path):
    case = CASES[name]
    pages = rendered(
        case.model, read_object(case.values, None, case.model.forest), tmp_path, private=not rows
    )
    assert "No target was given" in pages["index.md"]
    assert ("<leafsum-row-table" in pages["rows.md"]) == rows
    assert "<leafsum-explorer" in pages["rows.md"]


@pytest.mark.parametrize("rows", [[0], [1, 1]])
def test_a_table_of_one_distinct_row(rows, tmp_path):
    X, score = people()
    made = study("one", fitted(xgb.XGBRegressor, X, score), X.iloc[rows], score[rows])
    pages = rendered(made.explanation.model, made.explanation.table, tmp_path)
    assert "different leaves: 0 of 6" in pages["rows.md"]
    assert ("All get the same one" in pages["ties.md"]) == (len(rows) == 2)


def test_a_large_table_states_its_sample(tmp_path):
    X, score = people(ALL_OPENABLE + 1)
    model = study("large", fitted(xgb.XGBRegressor, X[:200], score[:200]), X[:1]).model
    pages = rendered(model, read_object(X, score, model.forest), tmp_path)
    assert "of its 50,001 explained rows: a random sample of 10,000" in pages["rows.md"]
    assert "ties.parquet" in pages["ties.md"]


def test_the_pages_state_the_exported_numbers(tmp_path):
    X, score = people()
    model = fitted(xgb.XGBRegressor, X, score, max_depth=2)
    leafsum.explain(model, X, score, tmp_path, lang="en")
    index, _, features, _, ties = (text_of(tmp_path / f"en/{page}.html") for page in PAGES)

    error = model.predict(X) - score
    assert f"RMSE {np.sqrt((error**2).mean()):.4g}" in index
    mean = exported(tmp_path, "contributions")[X.columns].abs().mean()
    assert f"Over these rows, {mean.idxmax()} moves" in features
    assert features.endswith("never change a prediction. constant")
    groups = exported(tmp_path, "ties")
    assert f"{groups['size'].sum()} of the 200 rows share" in ties
    assert f"{groups['size'][0]} rows {np.float32(groups.prediction[0])!s} Same leaves" in ties


def test_hostile_text_is_never_run_as_a_template_or_a_formula(tmp_path):
    booster, X, y, ids = hostile()
    leafsum.explain(booster, X, y, tmp_path, id=ids)
    for page in tmp_path.glob("??/*.html"):
        html = page.read_text("utf-8")
        assert "<img src=x" not in html
        assert 'href="javascript:' not in html
        assert "1337" not in re.findall(r"[\d.,]+", text_of(page))
    assert not exported(tmp_path).id.str.startswith("=").any()


def test_a_cloud_holds_each_rounded_point_once():
    x, y = np.random.default_rng(0).uniform(0, 30, (2, 500))
    steps = np.array(re.findall(r"m(-?\d+) (-?\d+)h0", cloud(x, y)), int)
    assert list(map(tuple, steps.cumsum(axis=0))) == sorted(
        {*zip(x.round(), y.round(), strict=True)}
    )
    assert cloud(x[:0], y[:0]) == ""


def test_long_names_keep_both_ends():
    assert shortened("short", 100) == "short"
    assert re.fullmatch(r"occ\w*…\w*_17", shortened("occupation_machine_operator_17", 100))
