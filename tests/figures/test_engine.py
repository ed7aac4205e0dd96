"""The browser's engine, run in Node, with XGBoost as the referee."""

import json
import subprocess

import numpy as np
import pytest
import xgboost

from leafsum.analysis.explain import explain_rows
from leafsum.analysis.tolerance import link_tolerance, sum_tolerance
from leafsum.figures.assets import pageless_scripts
from leafsum.figures.payload import model_payload, rows_payload
from leafsum.model.load import load_model
from leafsum.model.pipeline.load import load_pipeline
from leafsum.table.batch import Batch
from leafsum.text.locale import load_locales
from models import random_model, zoo_cases
from pipelines import COLUMNWISE, census, fitted

RUN = """([modelName, rowsName]) => {
  const model = Leafsum.model(modelName), rows = Leafsum.rows(rowsName);
  return JSON.stringify(Array.from(rows.numbers, (_, index) => {
    const {values, start} = rows.at(index);
    const {leaves, margin, prediction} = Leafsum.predict(model, values, start);
    const contributions = Array.from(margin, (_, output) =>
      [...Leafsum.contributions(model, values, output, start)]);
    return [[...leaves], [...margin], [...prediction], contributions];
  }));
}"""


PROFILES = """([model, rows]) => JSON.stringify(
  Leafsum.profiles(Leafsum.model(model), Leafsum.rows(rows).at(0).values, 0).map((p) => [...p]))"""
# Each line that it reads is a script, as JSON. It prints that script's value.
SERVER = """globalThis.window = globalThis;
require("readline").createInterface({input: process.stdin})
  .on("line", (line) => console.log(require("vm").runInThisContext(JSON.parse(line))));"""


@pytest.fixture(scope="module")
def engine():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(["node", "-e", SERVER], **pipes) as node:

        def evaluate(*scripts):
            print(json.dumps(";\n".join(scripts)), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        def run(forest, batch, function=RUN):
            payloads = model_payload(forest), rows_payload(batch)
            data = [script.decode() for each in payloads for script in each.scripts.values()]
            found = evaluate(*data, f"({function})({[each.name for each in payloads]})")
            return found if function != RUN else list(map(np.array, zip(*found, strict=True)))

        evaluate(*pageless_scripts(load_locales()["en"]).values(), "0")
        yield run


def batch_of(values, base_margin=None):
    return Batch(np.arange(len(values)), np.float32(values), base_margin=base_margin)


@pytest.mark.parametrize("case", zoo_cases(), ids=lambda case: case.id)
def test_the_zoo(engine, case):
    forest, expected = case.model.forest, case.expected
    leaves, margin, _, contributions = engine(forest, batch_of(case.values, case.base_margin))
    allowed = sum_tolerance(forest, case.base_margin)
    assert np.array_equal(leaves, expected["leaf"].reshape(leaves.shape))
    assert np.all(np.abs(margin - expected["margin"].reshape(margin.shape)) <= allowed)
    error = np.abs(contributions - expected["contribs"].reshape(contributions.shape))
    assert np.all(error <= allowed[..., None])


@pytest.mark.parametrize("seed", range(30))
def test_random_models_on_and_beside_thresholds(engine, seed):
    model, values = random_model(seed)
    expected = explain_rows(model, batch_of(values))
    leaves, margin, prediction, contributions = engine(model.forest, expected.batch)
    assert np.array_equal(leaves, expected.leaves)
    assert np.all(np.abs(margin - expected.margin) <= sum_tolerance(model.forest))
    assert np.all(np.abs(prediction - expected.prediction) <= link_tolerance(expected.prediction))
    error = np.abs(contributions - expected.contributions)
    assert np.all(error <= sum_tolerance(model.forest)[:, None])


@pytest.mark.parametrize("name", ["sparse and filled", "indicators"])
def test_a_pipeline_in_the_users_columns(engine, name):
    X, y = census()
    model = load_pipeline(fitted(COLUMNWISE[name](), X, y), X)
    encoded = model.pipeline.encoded(slice(None))
    leaves, _, _, contributions = engine(model.forest, batch_of(model.pipeline.values))
    assert np.array_equal(leaves, model.referee.leaves(encoded))
    error = np.abs(contributions - model.referee.contributions(encoded))
    assert np.all(error <= sum_tolerance(model.forest)[:, None])


def test_contributions_add_up_in_a_very_deep_tree(engine):
    """Each split peels off one row, on a feature of its own."""
    values = np.eye(60)
    parameters = {"max_depth": 60, "tree_method": "exact", "lambda": 0, "eta": 1, "nthread": 1}
    booster = xgboost.train(parameters, xgboost.DMatrix(values, 1.3 ** np.arange(60)), 1)
    forest = load_model(booster).forest
    assert forest.depth.max() > 30
    _, margin, _, contributions = engine(forest, batch_of(values))
    assert np.all(np.abs(contributions.sum(axis=2) - margin) <= sum_tolerance(forest))


@pytest.mark.parametrize("seed", range(10))
def test_a_profile_is_the_margin_along_one_feature(engine, seed):
    model, values = random_model(seed)
    forest, row = model.forest, values[seed]
    profiles = engine(forest, batch_of([row]), PROFILES)
    for feature, profile in enumerate(profiles):
        if len(cuts := forest.thresholds(feature)):
            varied = np.tile(row, (len(cuts) + 2, 1))
            varied[1:, feature] = np.r_[np.nextafter(cuts[0], -np.inf), cuts]
            margin = explain_rows(model, batch_of(varied)).margin[:, 0]
            assert np.all(np.abs(profile - (margin[1:] - margin[0])) <= sum_tolerance(forest)[0])
