"""A report's interacting pairs, dependence charts and rows at a node, against XGBoost."""

import re

import numpy as np
import pandas as pd
import pytest
import xgboost as xgb
from playwright.sync_api import expect

import leafsum
from readers import cells, download, number, numbers, opened

RANDOM = np.random.default_rng(0)
ROWS = 250  # so that every row is sampled
X = pd.DataFrame(
    {
        "debt": RANDOM.normal(0, 1, ROWS).round(2),
        "years": RANDOM.integers(0, 12, ROWS).astype(float),
        "gain": RANDOM.integers(1, 90, ROWS) * (RANDOM.random(ROWS) < 0.3),
        "branch": pd.Categorical([f"Branch office {n}" for n in RANDOM.integers(0, 30, ROWS)]),
    }
)
# Large enough that gains have eighteen digits.
Y = 1e8 * (12 * (X.debt > 0) * (X.years > 5) + 4 * (X.branch.cat.codes % 2) + 3 * (X.gain > 40))
X.loc[::11, "years"] = np.nan
MATRIX = xgb.DMatrix(X, Y, enable_categorical=True)


@pytest.fixture(scope="module")
def booster():
    return xgb.train({"max_depth": 4, "max_cat_to_onehot": 1, "nthread": 1}, MATRIX, 6)


@pytest.fixture(scope="module")
def report(booster, tmp_path_factory):
    return leafsum.explain(booster, X, Y, tmp_path_factory.mktemp("features")).path


def contributions(booster):
    return pd.DataFrame(booster.predict(MATRIX, pred_contribs=True)[:, :-1], columns=X.columns)


def test_pairs_are_ranked_and_each_opens_its_chart(visit, booster, report):
    page = opened(visit, report, "#features")
    strength = 2 * np.abs(booster.predict(MATRIX, pred_interactions=True)).mean(axis=0)
    lines = [(pair.split(" × "), size) for pair, size in cells(page, "#table-pairs")]
    assert sorted(lines[0][0]) == ["debt", "years"]
    expected = [strength[tuple(X.columns.get_indexer(pair))] for pair, _ in lines]
    assert expected == sorted(expected, reverse=True) and len(lines) == 6
    for (_, size), own in zip(lines, expected, strict=True):
        front, _, power = size.partition("×10")
        power = int(power.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")) or 0)
        assert number(front) * 10**power == pytest.approx(own, rel=0.006)

    dots = pd.read_csv(download(page, "#fig-dependence"), comment="#")
    debt = dots[dots.Feature == "debt"]
    assert set(debt.Partner) == {"years"}
    np.testing.assert_array_equal(debt["Partner's value"].astype(float), X.years)
    np.testing.assert_allclose(debt.Contribution, contributions(booster).debt, atol=1e3)

    feature, partner = lines[-1][0]
    page.locator("#table-pairs tbody a").last.click()
    chart = page.locator("leafsum-dependence svg").first
    expect(chart.locator(".heading")).to_have_text(feature)
    expect(chart).to_contain_text(f"Colour: {partner}")


def test_every_dot_has_a_length_since_a_pdf_drops_square_ones_that_lack_it(visit, report):
    dots = opened(visit, report, "#features").locator(".dots.high")
    assert min(dots.evaluate_all("all => all.map(path => path.getTotalLength())")) > 0


def test_without_rows_the_charts_are_averages_over_crowds(visit, booster, tmp_path):
    page = opened(visit, leafsum.explain(booster, X, Y, tmp_path, no_rows=True).path, "#features")
    assert page.locator(".dots").count() == 0
    named = re.findall(r"Branch office \d+(?=:)", page.inner_html("#fig-dependence"))
    assert named and X.branch.value_counts()[named].min() >= 10
    bins = pd.read_csv(download(page, "#fig-dependence"), comment="#")
    for name in ("debt", "years", "gain"):
        own = bins[bins.Feature == name]
        starts = [number(text) for text in own.Value if text.startswith("≥")]
        place = np.searchsorted(np.float32(starts), X[name].astype(np.float32), "right")
        groups = contributions(booster)[name].groupby(np.where(X[name].isna(), ROWS, place))
        assert len(own) > 1 and groups.size().min() >= 10
        assert own.iloc[:, 2].tolist() == (groups.size() // 10 * 10).tolist()
        np.testing.assert_allclose(own["Mean contribution"], groups.mean(), atol=1e3)


def test_a_nodes_rows_are_those_that_xgboost_sends_there(visit, booster, report):
    page = opened(visit, report, "#trees")
    nodes = booster.trees_to_dataframe().set_index("ID")
    leaves = booster.predict(MATRIX, pred_leaf=True)

    def reaching(key):
        node = nodes.loc[key]
        if node.Feature == "Leaf":
            return leaves[:, node.Tree] == node.Node
        return reaching(node.Yes) | reaching(node.No)

    splits = nodes[nodes.Feature != "Leaf"].groupby("Feature").head(2)
    assert set(splits.Feature) == set(X)
    for key, node in splits.iterrows():
        state = {"tree": node.Tree, "node": node.Node}
        page.evaluate("state => Leafsum.go(Leafsum.href('#trees', 'fig-trees', state))", state)
        sides = {int(number(name)): number(n) for name, n, _ in cells(page, "leafsum-node-rows")}
        assert sides == {nodes.Node[side]: reaching(side).sum() for side in (node.Yes, node.No)}
        bars = page.locator("leafsum-node-rows g > title").all_text_contents()
        bars = [(name, number(n)) for name, _, n in (bar.rpartition(": ") for bar in bars)]
        assert sum(count for _, count in bars) == reaching(key).sum()
        if node.Feature == "branch":
            continue
        assert np.float32(number(page.text_content("text.threshold"))) == np.float32(node.Split)
        values = X[node.Feature][reaching(key)].astype(np.float32)
        bars = dict(bars)
        assert bars.pop("missing", 0) == values.isna().sum()
        for name, count in bars.items():
            limits = np.float32(numbers(name))
            low = limits[0] if "≥" in name else -np.inf
            inside = values[values.between(low, limits[-1] if "<" in name else np.inf, "left")]
            assert len(inside) == count and (inside < np.float32(node.Split)).nunique() == 1


def test_long_category_sets_are_counted_and_gains_are_rounded(visit, booster, report):
    nodes = booster.trees_to_dataframe()
    node = nodes.loc[nodes.Category.dropna().map(len).idxmax()]
    page = opened(visit, report, f"?fig-trees.tree={node.Tree}&fig-trees.node={node.Node}#trees")
    said = page.inner_text("leafsum-node-rows .summary")
    more = int(re.search(r"(\d+) more", said)[1])
    assert said.count("Branch office") + more == len(node.Category)
    drawn = " ".join(page.locator("leafsum-tree-browser text").all_text_contents())
    assert re.search(r"\d+ more", drawn) and re.search(r"gain [\d.]+×10¹[⁶⁷⁸⁹]", drawn)
    assert not re.search(r"gain [\d,]{9}", drawn)


def test_the_text_in_a_tree_keeps_the_size_that_fits_its_box(visit, report):
    page = opened(visit, report, "#trees")
    sizes = page.locator("#trees svg.tree text[font-size]").evaluate_all(
        "all => all.map(text => [text.getAttribute('font-size'), getComputedStyle(text).fontSize])"
    )
    assert sizes and all(shown == f"{fitted}px" for fitted, shown in sizes)
