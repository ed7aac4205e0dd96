"""The browser's reader of models and of pasted rows, run in Node with XGBoost as the referee."""

import gzip
import json
import pickle
import random
import subprocess
from pathlib import Path

import numpy as np
import orjson
import pandas as pd
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal

from leafsum.analysis.tolerance import sum_tolerance
from leafsum.errors import InputError
from leafsum.figures.assets import scripts
from leafsum.figures.live.open_model import tasks
from leafsum.model.load import load_model
from leafsum.text.locale import load_locales
from models import ZOO, ZooCase, edited, every_zoo_case, fields, random_booster, random_model, walk

HERE = Path(__file__).parent
PLAIN, SETS = "3.5/reg_squarederror", "3.5/categorical_partition"
ROWS = slice(-24, None)  # the last rows include those on a threshold
pytestmark = [
    pytest.mark.xdist_group("reader"),
    pytest.mark.filterwarnings("ignore:.*(deprecated|old encoding):UserWarning"),
]


def read(*jobs):
    labels = json.dumps(dict(load_locales()["en"].labels))
    code = scripts(["base/text", "engine/*", "engine/read/*"]).values()
    given = {
        "code": "\n".join([f"globalThis.Leafsum = {{labels: {labels}}};", *code]),
        "tasks": tasks(),
        "jobs": jobs,
    }
    done = subprocess.run(
        ["node", HERE / "reader.js"],
        input=orjson.dumps(given, str, orjson.OPT_SERIALIZE_NUMPY),
        stdout=subprocess.PIPE,
        check=True,
        timeout=120,
    )
    results = orjson.loads(done.stdout)
    assert not any("undefined" in result.get("message", "") for result in results)
    return results


def written(folder, contents):
    paths = [folder / f"{number}.bin" for number in range(len(contents))]
    for path, data in zip(paths, contents, strict=True):
        path.write_bytes(data)
    return paths


def outputs(result, key):
    return np.array([row[key] for row in result["rows"]])


def assert_as_xgboost(result, model, values, start=None):
    """The referee itself is held to the zoo's recorded outputs by test_referee.py."""
    forest, referee = model.forest, model.referee
    allowed = sum_tolerance(forest, start)
    assert_array_equal(outputs(result, "leaf"), referee.leaves(values))
    assert (np.abs(outputs(result, "margin") - referee.margin(values, start)) <= allowed).all()
    assert_allclose(outputs(result, "prediction"), referee.prediction(values, start), 2e-6, 1e-7)
    error = np.abs(outputs(result, "contribs") - referee.contributions(values, start))
    assert (error <= allowed[..., None]).all()
    assert_array_equal(result["treeNumber"], forest.tree_number)
    assert_array_equal(result["treeRound"], forest.tree_round)


@pytest.fixture(scope="module")
def zoo():
    jobs = [
        {
            "file": case.path,
            "allRounds": True,
            "values": case.values[ROWS],
            "starts": None if case.base_margin is None else case.base_margin[ROWS],
        }
        for case in every_zoo_case()
    ]
    return dict(zip(every_zoo_case(), read(*jobs), strict=True))


def test_every_zoo_case_is_right_or_refused_for_the_commands_reason(zoo, subtests):
    for case, result in zoo.items():
        with subtests.test(case.id):
            if case.refusal:
                assert case.refusal in result["message"]
                continue
            start = None if case.base_margin is None else case.base_margin[ROWS]
            assert_as_xgboost(result, case.model, case.values[ROWS], start)
            assert_array_equal(outputs(result, "leaf"), case.expected["leaf"][ROWS])
            lost = case.id < ("3.4" if "unicode" in case.id else "3.1")
            names = case.categories["f0"] if case.categories and not lost else None
            assert result["features"][0]["categories"] == names


def test_ubjson_of_random_models_on_and_beside_thresholds(tmp_path):
    seeds = range(20)
    files = written(tmp_path, [random_booster(seed)[0].save_raw("ubj") for seed in seeds])
    jobs = [{"file": files[seed], "values": random_model(seed)[1][60:]} for seed in seeds]
    for seed, result in enumerate(read(*jobs)):
        model, values = random_model(seed)
        assert_as_xgboost(result, model, values[60:])
        assert [feature["name"] for feature in result["features"]] == list(model.forest.names)


@pytest.mark.parametrize("name", ["pruned", "multi_softprob", "vector_leaf", "dart"])
def test_importances_are_get_scores(zoo, name):
    case = ZooCase(ZOO / "3.5" / name / "model.json")
    for kind, ours in zoo[case]["importances"].items():
        theirs = xgboost.Booster(model_file=case.path).get_score(importance_type=kind)
        assert ours == pytest.approx([theirs.get(f"f{at}", 0) for at in range(4)], rel=1e-5)


def test_old_files_best_rounds_and_awkward_names(tmp_path):
    early = ZooCase(ZOO / "3.5/early_stopping/model.json")
    old = [
        ZooCase(HERE / "old/1.0" / name / "model.json") for name in ("dart", "forest_multiclass")
    ]
    frame = pd.DataFrame({r"cost\unit, NaN": pd.Categorical(np.uint16([7, 40000]).repeat(9))})
    booster = xgboost.train({"nthread": 1}, xgboost.DMatrix(frame, np.arange(18)), 1)
    files = written(tmp_path, [booster.save_raw("ubj"), b"\xef\xbb\xbf" + booster.save_raw("json")])
    cases = [early, *old]
    results = read(
        *({"file": c.path, "values": c.values} for c in cases), *({"file": f} for f in files)
    )
    for case, result in zip(cases, results, strict=False):
        assert_as_xgboost(result, load_model(case.path), case.values)
    assert results[0]["rounds"] == early.meta["iteration_range"][1]
    for result in results[3:]:
        feature = {"name": frame.columns[0], "categorical": True, "categories": ["7", "40000"]}
        assert result["features"] == [feature]


def test_other_files_and_damage_are_named(tmp_path):
    booster = xgboost.Booster(model_file=ZOO / PLAIN / "model.json")
    whole = bytes(booster.save_raw("ubj"))

    def change(changes, case=PLAIN):
        return edited(tmp_path, case, changes).read_bytes()

    causes = [
        *((pickle.dumps(booster, protocol), "pickle") for protocol in (0, 2, 5)),
        ("".join(booster.get_dump()).encode(), "dump"),
        (json.dumps(booster.get_dump(dump_format="json")).encode(), "dump"),
        (gzip.compress(whole), "archive"),
        ((HERE / "old/binary_header.bin").read_bytes(), "binary"),
        ((HERE / "old/1.0/binary_logitraw/model.json").read_bytes(), "old_logitraw"),
        *(
            (data, "not_a_model")
            for data in (b"", b"a,b\n1,2", b"{}", booster.save_config().encode())
        ),
        *((whole[:end], "malformed") for end in range(2, len(whole), 211)),
        (b'{"a":' * 100_000, "malformed"),
        (b'{"a":"' + b'\\"' * 500_000, "malformed"),
        (b"{i\1a" * 100_000, "malformed"),
        (b"{i\1a[$d#L\x7f" + b"\xff" * 7, "malformed"),
        (change({"0/left_children/1": 0, "0/right_children/1": 1}), "damaged"),  # a cycle
        (change({"0/left_children/3": 1, "0/right_children/3": 2}), "damaged"),
        (change({"2/left_children/1": 999, "2/right_children/1": 1000}), "damaged"),
        (change({"0/split_indices/0": 4}), "damaged"),
        (change({"tree_info/0": 1}), "damaged"),
        (change({"0/categories_sizes/0": 10**9}, SETS), "damaged"),
        (change({"0/sum_hessian/1": 0}), "no_cover"),
        (change({"objective/name": "constructor"}), "objective"),
        (change({"learner_model_param/num_feature": "4000000000"}), "many_features"),
        (change({"num_target": "1001"}), "many_outputs"),
        (change({"trees": [{}] * 20_001, "num_trees": "20001"}), "many_trees"),
        (change({"0/categories/0": 2**24}, SETS), "damaged"),
        (change({"enc/0": {"type": 13, "values": [*range(20_001)]}}, SETS), "many_categories"),
    ]
    results = read(*({"file": file} for file in written(tmp_path, [data for data, _ in causes])))
    assert [result.get("refused") for result in results] == [cause for _, cause in causes]


NONSENSE = [-1, 0, 1, 2, 7, 2**31, 0.5, 1e39, "", "0", "2", "c", "[]", None, True, [], [0], {}]


def test_a_mutated_file_is_refused_or_agrees_with_the_command(tmp_path):
    rng, contents = random.Random(0), []
    for name in rng.choices([SETS, "3.2/dart_multiclass", "3.5/vector_leaf", "1.7/forest"], k=150):
        document = json.loads((ZOO / name / "model.json").read_bytes())
        kinds = {}
        for path, parent, key in fields(document):
            kinds.setdefault(path.strip("0123456789").split("/trees/")[-1][2:], []).append(
                (parent, key)
            )
        parent, key = rng.choice(rng.choice(list(kinds.values())))
        parent[key] = rng.choice(NONSENSE)
        contents.append(json.dumps(document).encode())
    values = ZooCase(ZOO / SETS / "model.json").values[:4]
    files, compared = written(tmp_path, contents), 0
    for file, result in zip(
        files, read(*({"file": f, "values": values} for f in files)), strict=True
    ):
        try:
            forest = load_model(file).forest
        except InputError:
            continue  # it also checks fields that only XGBoost reads
        if "refused" not in result and len(forest.features) == 4:
            assert_allclose(outputs(result, "margin"), walk(forest, values)[1], 1e-6, 1e-6)
            compared += 1
    assert compared > 10


NAN = None  # as JSON carries it
PASTES = [
    (SETS, "f3\tid\tF1\tf0\tf2\r\n1\tx\t-2.5\tfig\t\r\n\t\t\t\t\r\n", [[2, -2.5, NAN, 1]]),
    (
        SETS,
        'f0,f1,f2,f3\nNA,NA,"1,234.5",TRUE\n,１．５,−2,1e3',
        [[3, NAN, 1234.5, 1], [NAN, 1.5, -2, 1000]],
    ),
    (
        SETS,
        '\ufefff0\tf1\tf2\tf3\tnote\npear\t1\t2\t3\t"two\nlines"\nkiwi\t1\t2\t3\t5" nail',
        [[0, 1, 2, 3], [4, 1, 2, 3]],
    ),
    (SETS, "f0\tf1\tf2\tf3\nplum\t1\t2\t3", "“plum”"),
    (SETS, "f0\tf1\tf2\tf3\nfig\t1\t2\t3\nfig\t1,5\t2\t3", "Line 3"),
    (SETS, "f0\tf1\tf2\tf3\nfig\t#DIV/0!\t2\t3", "“#DIV/0!”"),
    (SETS, "f0\tf1\tf2\tf3\nfig\t12%\t2\t3", "“12%”"),
    (SETS, "f0\tf1\tf2\tf3\nfig\t1e39\t2\t3", "“1e39”"),
    (SETS, "f0\tf1\tf2\tf3\nfig\t1\t2", "Line 2 has 3"),
    (SETS, "fig\t1\t1\t\nkiwi\t0\t0\t0", [[2, 1, 1, NAN], [4, 0, 0, 0]]),
    (SETS, "f0\tf2\tf3\nfig\t1\t2", "no column for: f1"),
    (SETS, "f0\tf1\tf1\tf2\tf3\nfig\t1\t1\t2\t3", "Two columns"),
    (SETS, "f0\tf1\tf2\tf3\n", "at least one row"),
    (SETS, "f0\tf1\tf2\tf3\n" + "fig\t1\t2\t3\n" * 1001, "1,000 rows"),
    ("3.5/categorical_integers", "f0;f1;f2;f3\n7.0;1;2;3\n0;1;2;3", [[2, 1, 2, 3], [4, 1, 2, 3]]),
    ("2.1/categorical_partition", "f0,f1,f2,f3\n5,1,2,3", [[5, 1, 2, 3]]),
    ("2.1/categorical_partition", "f0,f1,f2,f3\nfig,1,2,3", "--categories"),
    (PLAIN, "f3,f2,f1,f0\n1,2,3,4", [[4, 3, 2, 1]]),
    (PLAIN, "a,b,c,d\n1,2,3,4", [[1, 2, 3, 4]]),
    (PLAIN, "0,1,2,3\n1,2,3,4", [[1, 2, 3, 4]]),
    (PLAIN, "5,6,,8\n1,2,3,4", [[5, 6, NAN, 8], [1, 2, 3, 4]]),
    (PLAIN, "a,b,c,d,y\n1,2,3,4,5", "exactly 4"),
]


def test_pasted_rows_are_read_or_refused_with_their_place(subtests):
    jobs = [{"file": ZOO / case / "model.json", "text": text} for case, text, _ in PASTES]
    for (_, text, wanted), result in zip(PASTES, read(*jobs), strict=True):
        with subtests.test(text[:60]):
            if isinstance(wanted, str):
                assert wanted in result["message"]
            else:
                assert result["pasted"]["values"] == wanted
