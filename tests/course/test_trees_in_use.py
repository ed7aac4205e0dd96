"""The lessons on splits, leaf features, drift and SQL, as built, with XGBoost as the referee."""

import json
import runpy

import numpy as np
import pandas as pd
import pytest
import xgboost

from leafsum.figures.bridge import engine
from leafsum.resources import DOCS
from leafsum.text.locale import load_locales
from pages import article, table_rows
from searching import addresses


def live(site, lesson, name):
    """A figure's data, and a function from a state to the lines of its CSV."""
    element = article(site, "en", f"lessons/{lesson}").select_one(".instrument")
    given = json.loads(element["data-given"])
    call = engine(load_locales()["en"], [f"figures/{name}"])
    return given, lambda **state: call("Leafsum.still", name, given, state, 360)["table"][1:]


def offered(site, study):
    return xgboost.Booster(model_file=site / "data" / study / "model.json")


@pytest.fixture(scope="module")
def loans():
    """The applicants that no model was trained on."""
    book = runpy.run_path(DOCS / "loan_book.py")
    return book["loan_book"]()[book["FEATURES"]][8000:]


@pytest.mark.parametrize(
    ("gamma", "weight"), [(0, 1), (0.5, 1), (0, 10), (1.5, 4), (9, 1), (0, 13)]
)
def test_the_split_figure_chooses_as_xgboost_does(site, gamma, weight):
    given, table = live(site, "splits", "split_search")
    rows = np.array(given["rows"])
    recipe = {"tree_method": "exact", "max_depth": 1, "eta": 0.5, "base_score": 4, "nthread": 1}
    limits = {"gamma": gamma, "min_child_weight": weight}
    booster = xgboost.train(recipe | limits, xgboost.DMatrix(rows[:, :1], rows[:, 1]), 8)
    for tree, dump in enumerate(booster.get_dump(with_stats=True, dump_format="json")):
        root = json.loads(dump)
        lines = table(tree=tree, gamma=gamma, weight=weight)
        chosen = [number for _, cut, _, _, gain, _, won in lines if won for number in (cut, gain)]
        made = [] if "leaf" in root else [root["split_condition"], root["gain"]]
        assert chosen == pytest.approx(made, rel=1e-4)


def test_the_neighbours_share_the_most_leaves(site, loans):
    _, table = live(site, "leaf-features", "leaf_code")
    booster, rows = offered(site, "loan-leaves"), xgboost.DMatrix(loans[:300])
    leaves, scores = booster.predict(rows, pred_leaf=True), booster.predict(rows)
    for row in (0, loans["years_in_job"].isna().argmax(), 299):
        lines = np.array(table(row=int(row)), float)
        listed, shared = lines[:, 0].astype(int), (leaves == leaves[row]).sum(axis=1)
        assert listed[0] == row and len(set(listed)) == 5
        assert list(lines[:, 1]) == list(shared[listed]) == sorted(shared, reverse=True)[:5]
        np.testing.assert_allclose(lines[:, 2:9], loans.iloc[listed])
        np.testing.assert_allclose(lines[:, 9], scores[listed], atol=0.00051)
        assert (lines[:, 10:] == leaves[listed]).all()


@pytest.mark.parametrize(("name", "step"), [("card_use", 2), ("years_in_job", -3), ("age", 0)])
def test_the_blame_adds_up_to_the_shift_in_xgboosts_margin(site, loans, name, step):
    lines = live(site, "drift", "drift_blame")[1](feature=name, step=step)
    amount, shown = lines[0][1], np.array([line[-1] for line in lines])
    before = loans[:400]
    shifted = (before[name] + amount).clip(loans[name].min(), loans[name].max())
    booster = offered(site, "loan-drift")
    old, new = (
        booster.predict(xgboost.DMatrix(rows), output_margin=True)
        for rows in (before, before.assign(**{name: shifted}))
    )
    assert np.sign(amount) == np.sign(step)
    assert shown[:7].sum() == pytest.approx(new.mean() - old.mean(), abs=1e-5)
    edges = [-np.inf, *np.quantile(old, np.arange(1, 10) / 10), np.inf]
    was, now = (np.histogram(margins, edges)[0] / len(before) for margins in (old, new))
    assert shown[7:17] == pytest.approx(100 * now)
    assert shown[-1] == pytest.approx(((now - was) * np.log(now / was)).sum(), abs=1e-5)


def test_the_sql_that_a_reader_pastes_agrees_around_every_threshold(site, loans, monkeypatch):
    page = article(site, "zh", "lessons/deploy")
    assert table_rows(page, "stages")[-1][1] == "0"
    monkeypatch.syspath_prepend(DOCS)
    pasted = {}
    exec("\n".join(code.get_text() for code in page.select(".highlight:not(.output) code")), pasted)

    booster = pasted["booster"]
    splits = booster.trees_to_dataframe().query("Feature != 'Leaf'")
    nudges = [*(1 + np.linspace(-1.5e-7, 1.5e-7, 14)), 1, np.nan]
    rows = pd.concat(
        loans.sample(len(nudges), random_state=seed).assign(**{name: np.multiply(nudges, cut)})
        for seed, (name, cut) in enumerate(splits[["Feature", "Split"]].drop_duplicates().values)
    )
    names = [f'{at}" < 0 OR "{name}\'; --' for at, name in enumerate(rows)]
    query = pasted["select"](pasted["faithful"], pasted["intercept"], names)
    in_sql = pasted["run"](query, rows.set_axis(names, axis=1))[:, 0]
    margin = booster.predict(xgboost.DMatrix(rows), output_margin=True)
    np.testing.assert_allclose(in_sql, margin, rtol=0, atol=1e-5)


@pytest.mark.xdist_group("search")
@pytest.mark.parametrize(
    ("language", "query", "answers"),
    [
        ("en", "how does xgboost find the best split point", "splits best-split"),
        ("en", "hist vs exact", "splits hist-and-exact"),
        ("en", "what does min_split_loss do", "splits gamma"),
        ("zh", "最佳切分点是怎么找的", "splits best-split"),
        ("zh", "直方图算法和精确贪心的区别", "splits hist-and-exact"),
        (
            "en",
            "use leaf indices as features for logistic regression",
            "leaf-features leaf-one-hot",
        ),
        ("en", "find similar samples", "leaf-features"),
        ("zh", "xgboost+lr 叶子节点 onehot", "leaf-features leaf-one-hot gbdt-lr"),
        ("zh", "GBDT+LR 效果不好", "leaf-features gbdt-lr"),
        ("en", "population stability index", "drift psi"),
        ("en", "which feature caused the score distribution to shift", "drift drift-cause"),
        ("zh", "模型稳定性 PSI 怎么算", "drift psi"),
        ("zh", "分数分布偏移是哪个变量导致的", "drift drift-cause"),
        ("en", "convert model to SQL", "deploy sql"),
        ("en", "database scores differ from python", "deploy sql"),
        ("zh", "模型转成 hive sql 上线", "deploy sql"),
        ("zh", "数据库里打分和 python 对不上", "deploy sql"),
    ],
)
def test_a_natural_question_finds_the_lesson_or_its_faq_entry(site, language, query, answers):
    lesson, *entries = answers.split()
    wanted = (f"lessons/{lesson}.html", *(f"faq.html#{entry}" for entry in entries))
    assert any(each.startswith(wanted) for each in addresses(site, language, query)[:3])
