"""The built pages against the figures that the article and its model give."""

import csv
import json
import re

import numpy as np
import pytest
import xgboost as xgb

from leafsum.resources import DOCS, LANGUAGES
from pages import article, table_rows

each_language = pytest.mark.parametrize("language", LANGUAGES)


def numbers(rows):
    return np.array(rows, float)


@each_language
def test_metrics_are_perfect(site, language):
    page = article(site, language, "lessons/model")
    assert [row[1] for row in table_rows(page, "metrics")] == ["1.00"] * 5
    assert [row[1:] for row in table_rows(page, "confusion")] == [["13", "0"], ["0", "12"]]


@each_language
def test_the_recipe_today_gives_other_numbers(site, language):
    saved, today, old = table_rows(article(site, language, "lessons/model"), "versions")
    assert saved[1] == old[1] == "0.0000"
    assert 1 / (1 + np.exp(-float(today[1]))) == pytest.approx(0.50667, abs=2e-5)
    assert old[2].replace("、", ", ") == "0.19883, 0.80075"
    # The recipe samples, so these move with the XGBoost in constraints.txt.
    assert today[2].replace("、", ", ") == "0.19955, 0.22216, 0.35258, 0.80645"


@each_language
def test_there_are_two_probabilities(site, language):
    shown = [row[2] for row in table_rows(article(site, language, "lessons/predictions"), "rows")]
    assert shown[:2] == ["0.20081411", "0.80391562"]
    assert (len(shown), shown.count(shown[0]), shown.count(shown[1])) == (25, 13, 12)


@each_language
def test_the_leaf_matrix(site, language):
    matrix = numbers(table_rows(article(site, language, "lessons/leaves"), "matrix"))[:, 1:]
    assert matrix.shape == (25, 100)
    assert (matrix[0] == 1).all() and (matrix[1] == 2).all()


@each_language
def test_the_first_trees(site, language):
    trees = table_rows(article(site, language, "lessons/trees"), "trees")
    assert len(trees) == 100
    assert trees[:3] == [
        ["0", "f3 < 0.75", "-0.0196970", "0.0214286"],
        ["1", "f2 < 2.35", "-0.0212184", "0.0212000"],
        ["2", "f2 < 2.35", "-0.0197404", "0.0197235"],
    ]
    assert len({tree[1] for tree in trees}) == 5 + 2


def test_the_page_shows_the_text_that_to_graphviz_draws(site):
    booster = xgb.Booster(model_file=DOCS / "walkthrough" / "walkthrough.json")
    drawn = xgb.to_graphviz(booster, tree_idx=0).source
    assert drawn.strip() in article(site, "en", "lessons/trees").get_text()


@each_language
def test_the_ledger(site, language):
    page = article(site, language, "lessons/leaf-sum")
    ledger = [row[1:] for row in table_rows(page, "ledger")]
    assert ledger[0] == ["0.000000", "0.000000"]
    assert ledger[-2:] == [["-1.381214", "1.410949"], ["0.20081411", "0.80391562"]]
    assert "1.410950" in page.get_text()  # the article's own sum, of rounded leaves
    assert numbers(ledger[:-2]).sum(axis=0) == pytest.approx(numbers(ledger[-2]), abs=3e-6)


@each_language
def test_the_contributions(site, language):
    table = table_rows(article(site, language, "lessons/contributions"), "contributions")
    assert len(table) == 25
    # The article's -0.41277751 is -0.41277745 in today's XGBoost, so it rounds the other way.
    assert table[0][1:6] == ["0.000000", "0.000000", "-1.014483", "-0.412777", "0.046047"]
    assert table[1][1:6] == ["0.000000", "0.000000", "0.969675", "0.395227", "0.046047"]


@each_language
def test_the_ties(site, language):
    page = article(site, language, "lessons/ties")
    assert table_rows(page, "rules") == [
        ["0.20081411", "13", "< 2.35", "< 0.7"],
        ["0.80391562", "12", "≥ 2.7", "≥ 0.75"],
    ]
    assert "18 18" in page.get_text() and "0.64632964" in page.get_text()


@each_language
@pytest.mark.parametrize(("name", "answer"), [("predictions", 0), ("leaf-sum", 71), ("ties", 36)])
def test_a_whole_number_stays_the_answer(site, language, name, answer):
    solution = article(site, language, f"lessons/{name}").select("details.solution")[1]
    assert re.findall(r"\d+", solution.select_one(".outcome").get_text()) == [str(answer)]
    assert not solution.ol


def test_the_exports(site):
    def read(name):
        with (site / "data" / "walkthrough" / name).open(encoding="utf-8-sig") as file:
            return list(csv.reader(file))

    header, *rows = read("predictions.csv")
    assert header == ["row", "margin", "prediction"]
    assert list(np.float32([rows[0][2], rows[1][2]])) == list(np.float32([0.20081411, 0.80391562]))
    header, *rows = read("contributions.csv")
    assert header == ["row", "output", "f0", "f1", "f2", "f3", "bias"]
    wanted = [[-1.01448286, -0.41277751, 0.04604663], [0.96967536, 0.39522746, 0.04604663]]
    assert numbers(rows)[:2, 4:] == pytest.approx(np.array(wanted), abs=3e-7)
    manifest = json.loads((site / "data" / "walkthrough" / "manifest.json").read_text("utf-8"))
    assert {check["rows"] for check in manifest["checks"]} == {25}
