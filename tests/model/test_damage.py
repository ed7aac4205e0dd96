"""XGBoost crashes on many damaged files, so a gap in the checks can end the whole test run."""

import json
import math
import random

import numpy as np
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal

from leafsum.errors import InputError
from leafsum.model.limits import LIMITS
from leafsum.model.link import apply_link
from leafsum.model.load import load_model
from models import ZOO, ZooCase, edited, fields, walk, zoo_cases

PLAIN, SETS = "3.2/reg_squarederror", "3.2/categorical_partition"
VECTOR = "3.5/vector_leaf"


@pytest.mark.parametrize(
    ("case", "changes", "cause"),
    [
        (PLAIN, {"2/left_children/1": 999}, "node 1 of tree 2 has a child that does not exist"),
        (PLAIN, {"0/left_children/1": 0}, "child that does not exist"),
        (PLAIN, {"0/left_children/3": 1, "0/right_children/3": 2}, "belongs to another node"),
        (PLAIN, {"0/left_children/0": 2, "0/right_children/0": 1}, "not neighbours"),
        (PLAIN, {"0/left_children/1": -1, "0/right_children/1": -1}, "cannot be reached"),
        (PLAIN, {"0/left_children/1": 3.5}, "fractional"),
        (PLAIN, {"0/parents/4": 10**6}, "parent that does not exist"),
        (PLAIN, {"0/split_indices/0": 4}, "unknown feature"),
        (PLAIN, {"0/split_indices/0": 2**32}, "out of range"),
        (PLAIN, {"0/split_conditions/0": math.nan}, "not a finite number"),
        (PLAIN, {"0/split_conditions/14": 1e39}, "not a finite number"),
        (PLAIN, {"0/split_conditions/0": "0.5"}, "other than numbers"),
        (PLAIN, {"0/sum_hessian/1": math.inf}, "not a finite number"),
        (PLAIN, {"0/sum_hessian/1": 0}, "no positive cover at node 1 of tree 0"),
        (PLAIN, {"0/default_left": lambda old: old[:-1]}, "15 nodes but 14 entries"),
        (PLAIN, {"1/id": 0}, "another tree's id"),
        (PLAIN, {"tree_info/0": 1}, "tree_info"),
        (PLAIN, {"trees": lambda old: old[:-1]}, "holds 4 trees"),
        (PLAIN, {"iteration_indptr/5": 9}, "do not divide into rounds"),
        (PLAIN, {"base_score": "[1,2]"}, "base_score"),
        (PLAIN, {"feature_names": list("abca")}, "a name of its own"),
        (PLAIN, {"objective/name": "reg:novel"}, "does not know the objective 'reg:novel'"),
        (PLAIN, {"objective": ...}, "“objective” is missing"),
        (SETS, {"0/categories_sizes/0": 99}, "invalid sets"),
        (SETS, {"0/categories/0": -1}, "invalid sets"),
        (SETS, {"0/split_type/0": 0}, "both as a number and as a category"),
        (SETS, {"0/split_type/3": 1}, "lists none"),
        (SETS, {"0/categories/0": 6}, "repeated or too few"),
        (SETS, {"sorted_idx/0": 6}, "sorted_idx"),
        (SETS, {"enc/0/offsets/1": 99}, "cannot be told apart"),
        ("3.2/categorical_integers", {"enc/0/type": 3}, "unknown type"),
        ("3.2/binary_logistic", {"base_score": "[2]"}, "valid intercept"),
        ("3.2/dart", {"weight_drop": [1.0]}, "weight_drop"),
        ("3.2/multi_softprob", {"softmax_multiclass_param/num_class": "2"}, "number of classes"),
        ("3.2/quantile_crossing", {"quantile_alpha": "[]"}, "number of quantiles"),
        (PLAIN, {"learner_model_param/num_feature": "4000000000"}, "at most 100,000 features"),
        (VECTOR, {"0/right_children/14": 8}, "leaf_weights"),
        (VECTOR, {"0/leaf_weights": lambda old: old[:-3]}, "leaf_weights"),
        (VECTOR, {"0/leaf_weights/0": math.inf}, "leaf_weights"),
        (VECTOR, {"0/tree_param/size_leaf_vector": "2"}, "one value for each output"),
        (VECTOR, {"tree_info/0": 1}, "tree_info"),
        ("3.5/reg_normal", {"num_target": "3"}, "needs two outputs"),
        ("3.5/reg_squaredlog1perror", {"base_score": "[-1]"}, "valid intercept"),
        (PLAIN, {"num_target": "1001"}, "at most 1,000 outputs"),
        (PLAIN, {"0/tree_param/num_nodes": "5000001"}, "at most 5,000,000 nodes"),
        (PLAIN, {"trees": [{}] * 100_001}, "at most 100,000 trees"),
        (SETS, {"0/categories/0": 2**24}, "at most 1,000,000 categories"),
    ],
)
def test_each_fault_is_named(case, changes, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        load_model(edited(tmp_path, case, changes))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "model.json").open("wb") as file:
        file.truncate(600 * 10**6)
    with pytest.raises(InputError, match="at most 500 megabytes"):
        load_model(tmp_path / "model.json")


def test_the_deepest_allowed_tree_loads_and_a_deeper_one_does_not(tmp_path):
    def chain(depth):
        nodes = np.arange(2 * depth + 1)
        left = np.where((nodes % 2 == 0) & (nodes < 2 * depth), nodes + 1, -1)

        def grow(leaf):
            tree = {
                key: old * len(nodes) if type(old) is list else old for key, old in leaf.items()
            }
            return tree | {
                "left_children": left.tolist(),
                "right_children": np.where(left < 0, -1, left + 1).tolist(),
                "parents": [2**31 - 1, *((nodes[1:] - 1) // 2 * 2).tolist()],
                "tree_param": {"num_nodes": str(len(nodes))},
            }

        return edited(tmp_path, "3.2/single_leaf", {"trees/0": grow})

    most, _ = LIMITS["splits on one path"]
    assert load_model(chain(most)).forest.depth.max() == most
    with pytest.raises(InputError, match=f"at most {most} splits on one path"):
        load_model(chain(most + 1))


def refused_or_right(path, case):
    """Whether the file loaded. If it did, XGBoost must agree with the Forest in every mode."""
    try:
        model = load_model(path, categories=case.categories)
    except InputError:
        return False
    forest, referee = model.forest, model.referee
    values = np.resize(case.values, (8, len(forest.features)))
    with np.errstate(all="ignore"):
        leaves, margin = walk(forest, values)
        prediction = apply_link(forest.link, margin)
    assert_array_equal(referee.leaves(values), leaves)
    assert_array_equal(referee.margin(values), margin)
    assert_allclose(referee.prediction(values), prediction, rtol=1e-6, atol=1e-44)
    assert referee.contributions(values).shape[0] == len(values)
    assert referee.dump().count("booster[") == len(forest.file_trees)
    if not forest.levels_ascend:  # the installed XGBoost does not load the original either
        return True
    with xgboost.config_context(verbosity=0):
        whole = xgboost.Booster(model_file=bytearray(model.saved))
    assert whole.num_boosted_rounds() == model.total_rounds
    return True


NONSENSE = [
    *(-2, -1, 0, 1, 2, 3, 7, 255, 2**31 - 1, 2**31, 10**30, 0.5, 1e39, math.nan, -math.inf),
    *("", "0", "1", "2", "-1", "c", "dart", "multi:softmax", "[]", "\ud800", None, True),
    *([], [0], [[1]], {}, {"name": 1}),
]


@pytest.mark.parametrize("seed", range(8))
def test_a_mutated_document_is_refused_or_right(seed, tmp_path):
    rng, path, loaded = random.Random(seed), tmp_path / "model.json", []
    for case in rng.choices(zoo_cases(), k=60):
        document = json.loads(case.path.read_bytes())
        for _ in range(rng.choice([1, 1, 2])):
            # Drawing the kind of field first keeps the long arrays from taking every draw.
            kinds = {}
            for name, parent, key in fields(document):
                kind = "".join(letter for letter in name if not letter.isdigit())
                kinds.setdefault(kind, []).append((parent, key))
            parent, key = rng.choice(rng.choice(list(kinds.values())))
            if rng.random() < 0.2:
                del parent[key]
            else:
                parent[key] = json.loads(json.dumps(rng.choice(NONSENSE)))
        path.write_text(json.dumps(document))
        loaded.append(refused_or_right(path, case))
    assert 0 < sum(loaded) < len(loaded)


@pytest.mark.parametrize("layout", ["json", "ubj"])
@pytest.mark.parametrize("name", [SETS, "3.2/pruned", "3.2/dart_multiclass", VECTOR])
def test_a_file_with_a_changed_byte_is_refused_or_right(name, layout, tmp_path):
    case, rng, loaded = ZooCase(ZOO / name / "model.json"), random.Random(0), []
    original = xgboost.Booster(model_file=case.path).save_raw(layout)
    for _ in range(80):
        data = original.copy()
        data[rng.randrange(len(data))] = rng.choice([rng.randrange(256), *b"019"])
        (tmp_path / "model").write_bytes(data)
        loaded.append(refused_or_right(tmp_path / "model", case))
    assert 0 < sum(loaded) < len(loaded)
