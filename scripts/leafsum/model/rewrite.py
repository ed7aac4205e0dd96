"""A checked model, written back for XGBoost.

XGBoost never sees the user's own file, since it rejects some valid JSON (a byte-order mark, `1`
for `1.0`). Writing only known fields also leaves behind the file's attributes, which can hold
anything.
"""

from itertools import pairwise

import numpy as np
import orjson

from leafsum.model.document import Document, damaged
from leafsum.model.learner import Learner
from leafsum.model.ubjson import write_ubjson

_NO_CATEGORIES = {
    "categories": np.empty(0, np.int32),
    "categories_nodes": np.empty(0, np.int32),
    "categories_segments": np.empty(0, np.int64),
    "categories_sizes": np.empty(0, np.int64),
}


def whole_model(learner: Learner) -> bytes:
    """Every round as JSON, with the best iteration and the names of categories."""
    attributes = {"best_iteration": str(learner.best_round - 1)} if learner.best_round else {}
    document = _document(learner, learner.rounds, attributes, learner.cats.record)
    return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY)


def first_rounds(learner: Learner, rounds: int) -> bytearray:
    """A model that takes categories as codes. With no rounds, it predicts the intercept.

    It is UBJSON, which XGBoost loads many times faster than JSON.
    """
    document = _document(learner, rounds, {}, {})
    if not learner.levels_ascend:
        # The versions that load such quantiles predict the margins as they are.
        document["learner"]["objective"] = {"name": "reg:squarederror"}
    try:
        return write_ubjson(document)
    except UnicodeEncodeError as error:
        raise damaged(f"it holds text that is not valid Unicode ({error})") from error


def _document(learner: Learner, rounds: int, attributes: Document, cats: Document) -> Document:
    trees = int(learner.round_starts[rounds])
    model = {
        **cats,
        "gbtree_model_param": {
            "num_parallel_tree": str(learner.parallel_trees),
            "num_trees": str(trees),
        },
        "iteration_indptr": learner.round_starts[: rounds + 1].tolist(),
        "tree_info": learner.tree_output[:trees].tolist(),
        "trees": _trees(learner, trees) if trees else [],
    }
    if learner.dart_weights is not None and trees:
        model["weight_drop"] = learner.dart_weights[:trees].tolist()
    return {
        "learner": {
            "attributes": attributes,
            "feature_names": learner.feature_names,
            "feature_types": _feature_types(learner),
            "gradient_booster": {"model": model, "name": "gbtree"},
            "learner_model_param": {
                "base_score": learner.base_score,
                "boost_from_average": "0",
                "num_class": str(learner.classes),
                "num_feature": str(learner.features),
                "num_target": str(learner.targets),
            },
            "objective": learner.objective,
        },
        "version": learner.version,
    }


def _trees(learner: Learner, count: int) -> list[Document]:
    nodes = learner.nodes
    offsets = nodes.offsets[: count + 1]
    # Only numbers that no prediction reads can be NaN or infinite here, and JSON has neither.
    columns = {key: np.nan_to_num(values[: offsets[-1]]) for key, values in nodes.columns.items()}
    columns["split_type"] = np.zeros_like(nodes.columns["split_type"])
    columns["split_type"][list(nodes.category_sets)] = 1
    pruned = np.add.reduceat(nodes.depth < 0, nodes.offsets[:-1], dtype=np.int32).tolist()
    trees: list[Document] = [
        {
            **{key: values[start:end] for key, values in columns.items()},
            **_NO_CATEGORIES,
            "base_weights": nodes.base_weights[number],
            "id": number,
            "tree_param": {
                "num_deleted": str(pruned[number]),
                "num_feature": str(learner.features),
                "num_nodes": str(end - start),
                "size_leaf_vector": str(learner.outputs if number in nodes.leaf_vectors else 1),
            },
        }
        for number, (start, end) in enumerate(pairwise(offsets.tolist()))
    ]
    for number, vectors in nodes.leaf_vectors.items():
        if number < count:
            trees[number]["leaf_weights"] = vectors.ravel()
            trees[number]["parents"][0] = -1  # here XGBoost knows no other mark for a root
    positions = np.fromiter(nodes.category_sets, np.int32)
    for number, (first, last) in enumerate(pairwise(positions.searchsorted(offsets).tolist())):
        if sets := [nodes.category_sets[at] for at in positions[first:last].tolist()]:
            sizes = np.fromiter(map(len, sets), np.int64)
            trees[number] |= {
                "categories": np.concatenate(sets),
                "categories_nodes": positions[first:last] - offsets[number],
                "categories_segments": sizes.cumsum() - sizes,
                "categories_sizes": sizes,
            }
    return trees


def _feature_types(learner: Learner) -> list[str]:
    """XGBoost cannot dump a categorical split unless the feature's type says so."""
    tested = set(learner.nodes.columns["split_indices"][list(learner.nodes.category_sets)].tolist())
    if learner.feature_types or not tested:
        return learner.feature_types
    return ["c" if index in tested else "q" for index in range(learner.features)]
