"""What the page says without scripts, for each kind of model, and which rows it holds."""

import re

import numpy as np
import pytest
import xgboost as xgb

import leafsum
from leafsum.analysis.explanation import Explanation
from leafsum.figures.marks import cloud, shortened
from leafsum.report.build import build_report
from leafsum.table.objects import read_object
from models import zoo_cases
from reports import exported, fitted, hostile, people, text_of, unpacked

# One case of each name, from the newest version that has it.
CASES = {case.path.parent.name: case for case in zoo_cases()}


def rendered(model, table, folder, **options):
    build_report(Explanation(model, table, as_is=True, **options), folder, ["ties.csv"])
    return folder / "index.html"


@pytest.mark.parametrize("name", CASES)
def test_every_kind_of_model_gets_its_overview(name, tmp_path):
    case = CASES[name]
    forest = case.model.forest
    y = np.arange(len(case.values))[:, None].repeat(forest.task.targets(forest.outputs), 1) % 2
    table = read_object(case.values, y, forest, base_margin=case.base_margin)
    text = text_of(rendered(case.model, table, tmp_path))
    assert f"Objective {forest.objective}" in text and f"目标函数 {forest.objective}" in text
    assert f"Trees {len(forest.file_trees)}" in text
    assert not re.search(r"\b(nan|inf|None)\b|[{}`]|\*\*", text)
    assert ("The measures" in text) != forest.objective.startswith(("rank:", "survival:"))


@pytest.mark.parametrize("rows", [True, False])
@pytest.mark.parametrize("name", ["multi_softmax", "single_leaf", "categorical_partition"])
def test_a_page_without_a_target(name, rows, tmp_path):
    case = CASES[name]
    table = read_object(case.values, None, case.model.forest)
    page = rendered(case.model, table, tmp_path, private=not rows)
    assert "No target was given" in text_of(page)
    assert ("held" in unpacked(page)) == rows


def test_the_overview_states_the_exported_numbers(tmp_path):
    X, score = people()
    model = fitted(xgb.XGBRegressor, X, -score, max_depth=2)
    leafsum.explain(model, X, -score.rename("debt"), tmp_path, lang="en")
    text = text_of(tmp_path / "index.html")

    error = model.predict(X) + score
    assert "The model predicts debt" in text
    assert f"RMSE {np.sqrt((error**2).mean()):.4g}" in text
    mean = exported(tmp_path, "contributions")[X.columns].abs().mean()
    assert f"{mean.idxmax()} moves the score most, with {mean.max() / mean.sum():.0%}" in text
    assert "income↓ higher values lower it" in text and re.search(r"city↑ \w+ ↓ Lima", text)
    sizes = exported(tmp_path, "ties")["size"]
    assert f"{sizes.sum()} of the 200 rows share" in text
    assert f"The largest group is {sizes[0] / 200:.1%} of all rows" in text
    assert unpacked(tmp_path / "index.html")["ties"]["pairs"] == (sizes * (sizes - 1) // 2).sum()


def test_hostile_text_is_never_run_as_a_template_or_a_formula(tmp_path):
    booster, X, y, ids = hostile()
    leafsum.explain(booster, X, y, tmp_path, id=ids)
    html = (tmp_path / "index.html").read_text("utf-8")
    assert "<img src=x" not in html
    assert 'href="javascript:' not in html
    assert "1337" not in re.findall(r"[\d.,]+", text_of(tmp_path / "index.html"))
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
