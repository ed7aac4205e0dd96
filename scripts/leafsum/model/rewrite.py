"""A checked model, written back as JSON that every supported XGBoost reads alike.

XGBoost never sees the user's own file. It rejects some valid JSON (a byte-order mark, `1` for
`1.0`), and an older version ignores a newer one's DART weights. Writing only known fields also
leaves behind the file's attributes, which can hold anything.
"""

from itertools import pairwise

import numpy as np
import orjson

from leafsum.model.document import Document, damaged
from leafsum.model.learner import Learner


def whole_model(learner: Learner) -> bytes:
    """Every round, with the best iteration and the names of categories."""
    attributes = {"best_iteration": str(learner.best_round - 1)} if learner.best_round else {}
    return _write(learner, learner.rounds, attributes, learner.cats.record)


def first_rounds(learner: Learner, rounds: int) -> bytes:
    """A model that takes categories as codes. With no rounds, it predicts the intercept."""
    return _write(learner, rounds, {}, {})


def _write(learner: Learner, rounds: int, attributes: Document, cats: Document) -> bytes:
    trees = int(learner.round_starts[rounds])
    booster: Document = {
        "name": "gbtree",
        "model": {
            **cats,
            "gbtree_model_param": {
                "num_parallel_tree": str(learner.parallel_trees),
                "num_trees": str(trees),
            },
            "iteration_indptr": learner.round_starts[: rounds + 1],
            "tree_info": learner.tree_output[:trees],
            "trees": _trees(learner, trees),
        },
    }
    if learner.dart_weights is not None and trees:
        booster = {"name": "dart", "gbtree": booster, "weight_drop": learner.dart_weights[:trees]}
    objective = learner.objective
    if objective["name"] == "count:poisson":
        # A training parameter that 3.5 dropped and earlier versions demand.
        objective = {"poisson_regression_param": {"max_delta_step": "0.7"}, **objective}
    document = {
        "learner": {
            "attributes": attributes,
            "feature_names": learner.feature_names,
            "feature_types": _feature_types(learner),
            "gradient_booster": booster,
            "learner_model_param": {
                "base_score": learner.base_score,
                "boost_from_average": "0",
                "num_class": str(learner.classes),
                "num_feature": str(learner.features),
                "num_target": str(learner.targets),
            },
            "objective": objective,
        },
        "version": learner.version,
    }
    try:
        return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY)
    except orjson.JSONEncodeError as error:
        raise damaged(f"it holds a value that is not valid JSON ({error})") from error


def _trees(learner: Learner, count: int) -> list[Document]:
    nodes = learner.nodes
    offsets = nodes.offsets[: count + 1]
    # Only numbers that no prediction reads can be NaN or infinite here, and JSON has neither.
    columns = {key: np.nan_to_num(values[: offsets[-1]]) for key, values in nodes.columns.items()}
    columns["split_type"] = np.zeros_like(nodes.columns["split_type"])
    columns["split_type"][list(nodes.category_sets)] = 1
    trees: list[Document] = [
        {
            **{key: values[start:end] for key, values in columns.items()},
            "categories": [],
            "categories_nodes": [],
            "categories_segments": [],
            "categories_sizes": [],
            "id": number,
            "tree_param": {
                "num_deleted": str(np.count_nonzero(nodes.depth[start:end] < 0)),
                "num_feature": str(learner.features),
                "num_nodes": str(end - start),
                "size_leaf_vector": "1",
            },
        }
        for number, (start, end) in enumerate(pairwise(offsets.tolist()))
    ]
    owners = np.searchsorted(offsets, list(nodes.category_sets), side="right") - 1
    for number, (position, codes) in zip(owners, nodes.category_sets.items(), strict=True):
        if number < count:
            tree = trees[number]
            tree["categories_nodes"].append(position - offsets[number])
            tree["categories_segments"].append(len(tree["categories"]))
            tree["categories_sizes"].append(len(codes))
            tree["categories"] += codes.tolist()
    return trees


def _feature_types(learner: Learner) -> list[str]:
    """XGBoost cannot dump a categorical split unless the feature's type says so."""
    tested = set(learner.nodes.columns["split_indices"][list(learner.nodes.category_sets)].tolist())
    if learner.feature_types or not tested:
        return learner.feature_types
    return ["c" if index in tested else "q" for index in range(learner.features)]
