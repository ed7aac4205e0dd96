"""Another order of the target's classes."""

import shlex

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import linear_sum_assignment

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison, Doubles
from leafsum.analysis.fit.targets import in_standard_errors
from leafsum.model.forest import Floats
from leafsum.model.hessians import class_shares, unweighted
from leafsum.model.link import apply_link

type Codes = NDArray[np.intp]


def other_classes(
    comparison: Comparison, names: tuple[str, ...] | None, least_rows: int
) -> Misreading | None:
    """`names` are the classes in the order assumed, or None if the target holds their codes."""
    forest, target = comparison.forest, comparison.sample.target
    count = forest.task.classes(forest.outputs)
    if not count or target is None:
        return None
    known = np.isin(target[:, 0], np.arange(count))
    label, margin = target[known, 0].astype(np.intp), comparison.margin[known]
    rows = np.bincount(label, minlength=count)
    if np.count_nonzero(rows) < 2:
        return None
    shares = class_shares(comparison.model, margin)
    if shares is None:  # margins that are no log-odds, but still rank the rows
        shares = apply_link("softmax", np.hstack([-margin, margin]))
    scores = np.log(np.maximum(shares, 1e-12, dtype=np.float64))

    # Centred, so that a table with other shares of the classes gains nothing by renaming them.
    centred = scores - scores.mean(axis=0)
    sums = np.zeros((count, count))
    np.add.at(sums, label, centred)
    if (sums.diagonal() >= sums.max(axis=1)).all():
        return None
    code = linear_sum_assignment(sums + 1e-6 * np.eye(count), maximize=True)[1]
    # A shifted target moves ordered classes along by one. But the last has nowhere to go.
    gains = [_gain(centred[label == at], label[label == at], code) for at in range(count)]
    if -min(gains) > max(3, max(gains) / 2):
        return None
    fair = class_shares(comparison.model, unweighted(comparison.model, margin))
    fair_scores = scores if fair is None else np.log(np.maximum(fair, 1e-12, dtype=np.float64))
    evidence = [_gain(table, label, code) for table in (centred, fair_scores)]
    # Beside absent classes, a weak model's favourite class would tempt every renaming.
    if min(evidence) < (2.5 if rows.all() else 6) or sum(evidence) < 8:
        return None
    renamed = code[label] != label
    if not rows.all() and (scores.argmax(axis=1) == code[label])[renamed].mean() < 0.5:
        return None
    ordinary = len(scores) >= 100 and bool(comparison.as_it_stands.evidence.max() < 5)
    if not (ordinary and rows.all()) and _lifts_own_classes(comparison, shares, label, code):
        return None
    guessed = names is not None and names != comparison.model.classes
    if _may_be_its_mistakes(scores, label, code, ordinary) and not (
        ordinary and _is_flawless(scores, guessed)
    ):
        return None

    order = np.argsort(code).tolist()
    if names is None:
        values = tuple(map(str, order))
    else:
        values = tuple(names[at] if rows[at] >= least_rows else "…" for at in order)
    return Misreading("classes", values=values, option=f"--classes={shlex.quote(','.join(values))}")


def _gain(scores: Doubles, label: Codes, code: Codes) -> float:
    """How much better the rows that `code` renames then score, in standard errors."""
    renamed = np.flatnonzero(code[label] != label)
    return in_standard_errors(
        scores[renamed, code[label[renamed]]] - scores[renamed, label[renamed]]
    )


def _lifts_own_classes(comparison: Comparison, shares: Floats, label: Codes, code: Codes) -> bool:
    """Whether the rows to be renamed already get their own class above its share in training."""
    start = class_shares(comparison.model, comparison.forest.intercept[None])
    renamed = np.flatnonzero(code[label] != label)
    if start is None:
        return False
    return in_standard_errors((shares - start).astype(np.float64)[renamed, label[renamed]]) > 2


def _may_be_its_mistakes(scores: Doubles, label: Codes, code: Codes, ordinary: bool) -> bool:
    """The rows that a model gets most wrong look renamed too.

    Such a table has a ceiling on the probability of the true class. Rows with every class below
    that ceiling would be in it whatever their class, so the renaming must hold for them as well.
    """
    if (scores.argmax(axis=1) == label).mean() < 0.01:
        return True
    unchosen = scores.max(axis=1) < scores[np.arange(len(label)), label].max()
    if not unchosen.any():
        return True
    plain = scores[unchosen]
    gains = [_gain(each, label[unchosen], code) for each in (plain, plain - plain.mean(axis=0))]
    # Mistakes crowd near the boundary, so rows that are spread as in training need less proof.
    return max(gains) < 2 if ordinary else gains[0] < 3


def _is_flawless(scores: Doubles, guessed: bool) -> bool:
    """Whether the model is so sure of these rows that it may never err."""
    doubt = 1 - np.exp(scores.max(axis=1)).mean()
    # An order that only the alphabet suggested deserves less trust than the user's own codes.
    return bool(doubt < (0.25 if guessed else 0.02))
