"""What a saved model says, checked, and with the differences between versions removed."""

import json
import math
import re
from dataclasses import dataclass

import numpy as np

from leafsum.errors import InputError
from leafsum.model.cats import Cats, read_cats
from leafsum.model.document import Document, count, damaged, integers, member, numbers, texts
from leafsum.model.forest import Floats, Ints
from leafsum.model.limits import check_limit
from leafsum.model.nodes import Nodes, read_nodes
from leafsum.model.task import TASKS

_NUMBER = r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?"


@dataclass(frozen=True, eq=False)
class Learner:
    version: tuple[int, ...]
    objective: Document  # its name and parameters
    base_score: str  # one number or a bracketed list, before the inverse link
    classes: int  # 0 unless multiclass
    targets: int
    features: int
    feature_names: list[str]  # empty if not recorded
    feature_types: list[str]  # empty if not recorded
    cats: Cats
    nodes: Nodes
    tree_output: Ints  # (trees,)
    dart_weights: Floats | None  # (trees,)
    round_starts: Ints  # (rounds + 1,) the first tree of each round
    parallel_trees: int
    best_round: int | None  # the count of rounds at the best iteration
    missing: float  # recorded only by the scikit-learn wrappers of XGBoost 1.x
    from_average: bool = False  # whether training was left to estimate the intercept

    @property
    def outputs(self) -> int:
        return max(self.classes, self.targets)

    @property
    def rounds(self) -> int:
        return len(self.round_starts) - 1

    @property
    def quantiles(self) -> tuple[float, ...]:
        """Each output's level. Empty unless the model predicts quantiles."""
        if self.objective["name"] != "reg:quantileerror":
            return ()
        return _levels(self.objective, "quantile")

    @property
    def levels_ascend(self) -> bool:
        """XGBoost trained quantiles in any order until 3.3, and since then loads only this one."""
        return list(self.quantiles) == sorted(self.quantiles)

    @property
    def expectile(self) -> float | None:
        """Its level, if the model predicts an expectile."""
        if self.objective["name"] != "reg:expectileerror":
            return None
        return _levels(self.objective, "expectile")[0]

    @property
    def saved_by(self) -> str:
        return ".".join(map(str, self.version))


def read_learner(document: Document) -> Learner:
    version = tuple(integers(document, "version").tolist())
    if len(version) != 3 or min(version) < 0:
        raise damaged("“version” is not a version number")
    learner = member(document, "learner", dict)
    booster = member(learner, "gradient_booster", dict)
    model = _tree_model(booster)
    trees = _trees(model)

    shape = member(learner, "learner_model_param", dict)
    features, classes = count(shape, "num_feature"), count(shape, "num_class")
    targets = count(shape, "num_target", "1")
    outputs = max(classes, targets)
    check_limit("features", features)
    check_limit("outputs", outputs)
    if not targets or min(classes, targets) > 1:
        raise damaged("“num_class” and “num_target” contradict each other")
    objective = _objective(learner, classes, targets, version)
    nodes = read_nodes(trees, features, outputs)

    tree_output = integers(model, "tree_info")
    if len(tree_output) != len(trees) or tree_output.min() < 0 or tree_output.max() >= outputs:
        raise damaged("“tree_info” does not give each tree one of the model's outputs")
    if tree_output[list(nodes.leaf_vectors)].any():
        raise damaged("“tree_info” gives a tree with vector leaves to one output")
    attributes = member(learner, "attributes", dict, {})
    parallel_trees = _parallel_trees(model, attributes, tree_output)
    round_starts = _round_starts(model, len(trees), outputs * parallel_trees)
    return Learner(
        version=version,
        objective=objective,
        base_score=_base_score(shape, objective["name"], outputs),
        classes=classes,
        targets=targets,
        features=features,
        feature_names=texts(learner, "feature_names"),
        feature_types=texts(learner, "feature_types"),
        cats=read_cats(model, features),
        nodes=nodes,
        tree_output=tree_output,
        dart_weights=_dart_weights(booster, model, len(trees)),
        round_starts=round_starts,
        parallel_trees=parallel_trees,
        best_round=_best_round(attributes, len(round_starts) - 1),
        missing=_missing(attributes),
        from_average=shape.get("boost_from_average") == "1",
    )


def _tree_model(booster: Document) -> Document:
    name = member(booster, "name", str)
    if name not in ("gbtree", "dart"):
        raise InputError(
            f"The model's booster is {name!r}, which has no trees or leaves to explain. "
            "Train it with booster='gbtree' or booster='dart'."
        )
    return member(booster.get("gbtree", booster), "model", dict)


def _trees(model: Document) -> list[Document]:
    trees = member(model, "trees", list)
    check_limit("trees", len(trees))
    if len(trees) != count(member(model, "gbtree_model_param", dict), "num_trees"):
        raise damaged(f"it holds {len(trees)} trees, but “num_trees” says otherwise")
    if not len(trees):
        raise InputError(
            "The model has no trees, so it gives every row the same prediction. "
            "Train it for at least one round."
        )
    return trees


def _objective(learner: Document, classes: int, targets: int, version: tuple[int, ...]) -> Document:
    objective = member(learner, "objective", dict)
    name = member(objective, "name", str)
    if name == "reg:expectileerror" and targets > 1:
        raise InputError(
            "The model predicts several expectiles. Each builds on the one before, so its trees "
            "do not add up to a prediction. Train one model for each expectile_alpha."
        )
    if name not in TASKS:
        raise InputError(
            f"leafsum does not know the objective {name!r}, so it cannot turn margins into "
            f"predictions. Upgrade leafsum, or train with one of: {', '.join(TASKS)}."
        )
    if name == "binary:logitraw" and version < (1, 3, 1):
        raise InputError(
            "This binary:logitraw model predates XGBoost 1.3.1, and later versions misread its "
            "intercept. In the file, change binary:logitraw to binary:logistic, which keeps the "
            "original margins."
        )
    groups = {key: member(objective, key, dict) for key in objective if key != "name"}
    parameters = {
        key: {item: member(group, item, str) for item in group} for key, group in groups.items()
    }
    if name.startswith("multi:") and not (
        0 < count(parameters.get("softmax_multiclass_param"), "num_class") == classes
    ):
        raise damaged("the objective and the model disagree on the number of classes")
    kind = TASKS[name].kind
    if kind in ("quantile", "expectile") and len(_levels(parameters, kind)) != max(
        classes, targets
    ):
        raise damaged(f"the objective and the model disagree on the number of {kind}s")
    if kind == "normal" and targets != 2:
        raise damaged("reg:normal needs two outputs, the mean and the log of the variance")
    return {"name": name, **parameters}


def _levels(objective: Document, kind: str) -> tuple[float, ...]:
    listed = member(objective.get(f"{kind}_loss_param"), f"{kind}_alpha", str)
    return tuple(float(number[0]) for number in re.finditer(_NUMBER, listed))


def _base_score(shape: Document, objective: str, outputs: int) -> str:
    text = member(shape, "base_score", str)
    if re.fullmatch(rf"{_NUMBER}|\[{_NUMBER}(, ?{_NUMBER})*\]", text):
        scores = numbers([list(map(float, text.strip("[]").split(",")))], "base_score", np.float32)
        valid = np.isfinite(scores)
        if TASKS[objective].link == "sigmoid":
            valid &= (scores >= 0) & (scores <= 1)
        if TASKS[objective].link == "exp":
            valid &= scores > 0
        if TASKS[objective].link == "expm1":
            valid &= scores > -1
        if valid.all() and len(scores) in (1, outputs):
            return text
    raise damaged(f"“base_score” does not give a valid intercept for {objective}")


def _dart_weights(booster: Document, model: Document, trees: int) -> Floats | None:
    # The weights lie beside the trees' container until XGBoost 3.3, and inside it since.
    holder = model if "weight_drop" in model else booster
    if "weight_drop" not in holder and booster["name"] != "dart":
        return None
    weights = numbers([member(holder, "weight_drop", list)], "weight_drop", np.float32)
    if len(weights) != trees or not np.isfinite(weights).all():
        raise damaged("“weight_drop” does not give each tree a finite weight")
    return weights


def _parallel_trees(model: Document, attributes: Document, tree_output: Ints) -> int:
    parameters = model["gbtree_model_param"]
    if "num_parallel_tree" in parameters:
        return count(parameters, "num_parallel_tree")
    # Before 1.6 the number is not saved, but a forest leaves two traces of it.
    if tree_output.any():
        return int((tree_output > 0).argmax())
    if "best_ntree_limit" in attributes and "best_iteration" in attributes:
        return count(attributes, "best_ntree_limit") // (count(attributes, "best_iteration") + 1)
    return 1


def _round_starts(model: Document, trees: int, per_round: int) -> Ints:
    if not 0 < per_round < 2**31:
        raise damaged("“num_parallel_tree” is out of range")
    if "iteration_indptr" in model:
        starts = integers(model, "iteration_indptr")
    else:
        starts = np.arange(0, trees + 1, per_round, dtype=np.int32)
    if (
        len(starts) < 2
        or starts[0] != 0
        or starts[-1] != trees
        or (starts[1:] <= starts[:-1]).any()
    ):
        raise damaged("its trees do not divide into rounds")
    return starts


def _best_round(attributes: Document, rounds: int) -> int | None:
    if "best_iteration" not in attributes:
        return None
    best = count(attributes, "best_iteration") + 1
    # XGBoost 1.x records the last round as the best even without early stopping.
    return None if best == rounds and "best_score" not in attributes else best


def _missing(attributes: Document) -> float:
    try:
        return float(json.loads(attributes["scikit_learn"])["missing"])
    except KeyError, TypeError, ValueError:
        return math.nan
