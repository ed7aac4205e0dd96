"""open.html, used as a reader would. tests/model/test_reader.py holds its reader to the zoo."""

import io
import json
import pickle
import re

import numpy as np
import pandas as pd
import pytest
import xgboost
from playwright.sync_api import expect

from accessibility import Audit
from models import ZOO, ZooCase, edited

SAID, PASTE = "[data-part=said]", "[data-part=paste]"


def choose(page, path):
    with page.expect_file_chooser() as chooser:
        page.click("[data-part=choose]")
    chooser.value.set_files(path)
    page.wait_for_function(
        """name => { const text = document.querySelector("[data-part=said]").textContent;
                     return text.includes(name) && !text.endsWith("…") }""",
        arg=path.name,
    )


def shown(page, name):
    outputs = page.locator(f"leafsum-explorer output[name={name}]")
    return outputs.evaluate_all("all => all.map((output) => Number(output.dataset.value))")


def test_a_model_and_its_rows_are_explained_and_go_nowhere(site, visit, tmp_path):
    hostile = 'a>b "c" &amp; {name}'
    kinds = ["<img src=//a.test/x>", "secret kind"]
    rng = np.random.default_rng(0)
    X = pd.DataFrame({hostile: rng.normal(size=99), "kind": pd.Categorical(rng.choice(kinds, 99))})
    y = X[hostile] + (X["kind"] == kinds[0]) > 0.5
    booster = xgboost.train(
        {"objective": "binary:logistic", "nthread": 1}, xgboost.DMatrix(X, y), 5
    )
    booster.save_model(tmp_path / "mine.ubj")

    page = visit(site / "en/index.html")
    page.click("article a[href='open.html']")
    page.wait_for_load_state("networkidle")
    kept = """JSON.stringify([location.href, history.length, history.state, document.cookie,
                              {...localStorage}, {...sessionStorage}])"""
    before, requests = page.evaluate(kept), []
    page.context.on("request", lambda request: requests.append(request.url))
    page.on("websocket", lambda socket: requests.append(socket.url))

    choose(page, tmp_path / "mine.ubj")
    fields = page.locator("leafsum-explorer .field [name]")
    assert fields.evaluate_all("all => all.map((field) => field.name)") == list(X)
    fields.first.fill("0.7654321")
    typed = X[:1].assign(**{hostile: 0.7654321, "kind": pd.Categorical([None], kinds)})
    assert shown(page, "prediction") == pytest.approx(booster.predict(xgboost.DMatrix(typed)), 1e-6)

    page.fill(PASTE, X[:6].assign(note="x").iloc[:, ::-1].to_csv(sep="\t", index=False))
    expect(page.locator("[data-part=pasted]")).to_contain_text("Rows read: 6")
    page.click("[data-part=predictions] [value='4']")
    matrix = xgboost.DMatrix(X[4:5])
    assert shown(page, "margin") == pytest.approx(booster.predict(matrix, output_margin=True), 1e-6)

    page.locator("leafsum-explorer .entry a").nth(2).click()
    leaf = int(booster.predict(matrix, pred_leaf=True)[0, 2])
    expect(page.locator("leafsum-tree-browser .about")).to_contain_text("Tree 2")
    expect(page.locator("leafsum-tree-browser .outcome")).to_contain_text(f"leaf {leaf}")

    page.select_option("leafsum-importances select", "weight")
    lines = page.locator("leafsum-importances tbody tr").evaluate_all(
        "all => all.map(({cells}) => [cells[0].textContent, Number(cells[2].textContent)])"
    )
    assert dict(lines) == booster.get_score(importance_type="weight")

    page.wait_for_timeout(300)  # other pages write their address this late
    assert not requests
    assert page.evaluate(kept) == before
    links = page.locator("leafsum-open [href]").evaluate_all("all => all.map((a) => a.search)")
    assert not any(links)

    page.fill(PASTE, f"{hostile}\tkind\n1\tplum")
    expect(page.locator("[data-part=pasted]")).to_contain_text("“plum” is not one of")
    assert not page.locator("[data-part=predictions] tr").count()


def test_the_example_in_chinese_on_a_phone(site, visit):
    page = visit(site / "zh/open.html", viewport={"width": 390, "height": 800})
    page.click("[data-part=example]")
    expect(page.locator(SAID)).to_contain_text("已打开")
    rows = pd.read_csv(io.StringIO(page.input_value(PASTE)), sep="\t")
    matrix = xgboost.DMatrix(rows.astype({"island": "category", "sex": "category"}))
    wanted = xgboost.Booster(model_file=site / "data/penguins/model.json").predict(matrix)
    assert shown(page, "prediction") == pytest.approx(wanted[0], 1e-5)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not Audit(page).violations()


def test_one_file_after_another(site, visit, tmp_path):
    page = visit(site / "en/open.html")
    early = ZooCase(ZOO / "3.5/early_stopping/model.json")
    page.evaluate(
        """text => { const dataTransfer = new DataTransfer();
                     dataTransfer.items.add(new File([text], "dropped.json"));
                     dispatchEvent(new DragEvent("drop", {dataTransfer})) }""",
        early.path.read_text(),
    )
    page.fill(PASTE, early.path.with_name("data.csv").read_text())
    expect(page.locator("[data-part=pasted]")).to_contain_text("Rows read: 120")
    assert shown(page, "prediction") == pytest.approx(early.expected["prediction_best"][0], 1e-6)
    page.click("[data-part=predictions] [value='1']")
    page.check("[data-part=facts] input")
    assert shown(page, "prediction") == pytest.approx(early.expected["prediction"][1], 1e-6)

    (tmp_path / "model.pkl").write_bytes(pickle.dumps({}))
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(51 * 10**6)
    cycle = edited(
        tmp_path, early.id, {"trees/0/left_children/1": 0, "trees/0/right_children/1": 1}
    )
    for path, cause in [
        (tmp_path / "model.pkl", "is a pickle"),
        (tmp_path / "huge.json", "leafsum explain huge.json data.csv"),
        (cycle, "damaged"),
    ]:
        choose(page, path)
        expect(page.locator(SAID)).to_contain_text(cause)
        expect(page.locator(SAID)).to_contain_text("leafsum explain")
        expect(page.locator("leafsum-explorer")).to_be_hidden()

    # The pasted rows stay, and these models take the same ones.
    names = ["vector_leaf", "reg_normal", "reg_squaredlog1perror", "multi_softmax", "single_leaf"]
    for name in [*names, "quantile_crossing", "survival_cox", "binary_hinge"]:
        case = ZooCase(ZOO / "3.5" / name / "model.json")
        choose(page, case.path.copy(tmp_path / f"{name}.json"))
        assert shown(page, "margin") == pytest.approx(case.expected["margin"][0], 1e-5), name
        assert shown(page, "prediction") == pytest.approx(case.expected["prediction"][0], 1e-5)


def test_trees_with_and_without_vector_leaves_keep_their_numbers(site, visit, tmp_path):
    values = np.random.default_rng(0).normal(size=(50, 2))
    matrix, booster = xgboost.DMatrix(values, values), None
    for strategy in ("multi_output_tree", "one_output_per_tree"):
        parameters = {"multi_strategy": strategy, "max_depth": 1, "nthread": 1}
        booster = xgboost.train(parameters, matrix, 1, xgb_model=booster)
    booster.save_model(tmp_path / "mixed.json")
    page = visit(site / "en/open.html")
    choose(page, tmp_path / "mixed.json")
    page.click("leafsum-explorer .totals button >> nth=1")
    links = page.locator("leafsum-explorer .entry a")
    expect(links).to_have_text(["0", "2"])
    for link, number in zip(links.all(), (0, 2), strict=True):
        link.click()
        about = page.locator("leafsum-tree-browser .about")
        expect(about).to_have_text(re.compile(rf"Tree {number}\b.*output 1"))


def test_other_pages_carry_none_of_it(site):
    shared = "".join(path.read_text("utf-8") for path in site.glob("en/assets/leafsum.*"))
    for trace in ("readDocument", "leafsum-open", json.dumps("open.pickle")):
        assert trace not in shared
    pages = [path for path in site.glob("en/**/*.html") if "engine-read" in path.read_text("utf-8")]
    assert pages == [site / "en/open.html"]
