"""How far one of our numbers may lie from XGBoost's, and why.

XGBoost works in float32, so every allowance is a multiple of float32's precision times the size
of the numbers involved. A fixed allowance would refuse a model of house prices, and would pass
anything for a model of tiny rates.
"""

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.shap.paths import Paths
from leafsum.model.forest import Forest

EPSILON = float(np.finfo(np.float32).eps)
# Below this, float32 loses digits, and a processor may flush a result to zero.
TINY = float(np.finfo(np.float32).tiny)


def sum_tolerance(forest: Forest, start: NDArray[np.floating] | None = None) -> NDArray[np.float64]:
    """For margins and contributions: (outputs,), or the shape of `start`, a base margin.

    The scale is the largest margin that the trees could reach, because a sum that cancels to zero
    keeps the rounding errors of its terms, and a contribution draws on every leaf. Errors of
    either sign grow with the root of the number of trees; the constant covers the products along
    one path.
    """
    largest = np.maximum.reduceat(np.abs(forest.value), forest.offsets[:-1])
    reach = np.bincount(forest.tree_output, largest * np.abs(forest.tree_weight), forest.outputs)
    trees = np.bincount(forest.tree_output, minlength=forest.outputs)
    size = reach + np.abs(forest.intercept if start is None else start)
    return EPSILON * (16 + np.sqrt(trees)) * size + TINY


def contribution_sum_tolerance(
    allowed: NDArray[np.floating], margin: NDArray[np.floating], exact_margin: NDArray[np.floating]
) -> NDArray[np.float64]:
    """For bias + contributions against the margin, given what `sum_tolerance` allows.

    Contributions add up to the exact sum of the leaves. The float32 margin can drift from that in
    one direction, as when a large intercept swallows small leaves, so its drift is allowed too.
    """
    return np.add(allowed, np.abs(np.subtract(margin, exact_margin)))


def contribution_tolerance(
    forest: Forest, allowed: NDArray[np.float64], contributions: NDArray[np.floating]
) -> NDArray[np.float64]:
    """For contributions against `pred_contribs`, given what `sum_tolerance` allows.

    XGBoost adds each tree's part in float32. Where the trees are alike, as in a random forest,
    every addition can round the same way, by up to half a unit of the contribution.
    """
    trees = np.bincount(forest.tree_output, minlength=forest.outputs)[:, None]
    return allowed[..., None] + EPSILON * trees / 2 * np.abs(contributions)


def link_tolerance(prediction: NDArray[np.floating]) -> NDArray[np.float64]:
    """For a prediction, given the very same margin.

    Maths libraries differ in the last bits of `exp`. Softmax first rounds a difference of margins,
    which `exp` turns into a relative error of up to |log p| units. XGBoost caps the sigmoid's
    exponent, which only matters below `TINY`.
    """
    size = np.abs(np.asarray(prediction, np.float64)) + TINY
    return EPSILON * (8 + np.abs(np.log(size))) * size + TINY


def pred_contribs_slack(paths: Paths) -> float:
    """By what factor `pred_contribs` may miss `sum_tolerance`; 0 if it cannot serve as a check.

    It uses eight quadrature points, which are exact for 16 distinct features on a path. Beyond that
    its error grows, as its failure to add up to the margin shows. Our contributions get no slack:
    their sum is held to the margin at any depth.
    """
    features = int(paths.distinct.max())
    return 2 ** (max(0, features - 16) / 2) if features <= 32 else 0
