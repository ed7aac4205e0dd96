"""Another order of the target's classes."""

import shlex

import numpy as np
from numpy.typing import NDArray
lazy from scipy.optimize import linear_sum_assignment

from leafsum.analysis.fit.facts import Misreading
from leafsum.analysis.fit.misfit import Comparison, Doubles
from leafsum.analysis.fit.targets import in_standard_errors
from leafsum.model.hessians import class_shares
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
    evidence = [_gain(table, label, code) for table in (centred, scores)]
    # Beside absent classes, a weak model's favourite class would tempt every renaming.
    if min(evidence) < (2.5 if rows.all() else 6) or sum(evidence) < 8:
        return None
    guessed = names is not None and names != comparison.model.classes
    if _may_be_its_mistakes(scores, label, code) and not _is_flawless(comparison, scores, guessed):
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


def _may_be_its_mistakes(scores: Doubles, label: Codes, code: Codes) -> bool:
    """The rows that a model gets most wrong look renamed too.

    Such a table has a ceiling on the probability of the true class. Rows with every class below
    that ceiling would be in it whatever their class, so the renaming must hold for them as well.
    """
    if (scores.argmax(axis=1) == label).mean() < 0.01:
        return True
    unchosen = scores.max(axis=1) < scores[np.arange(len(label)), label].max()
    return _gain(scores[unchosen], label[unchosen], code) < 2


def _is_flawless(comparison: Comparison, scores: Doubles, guessed: bool) -> bool:
    """Whether these are ordinary rows, of which the model is so sure that it may never err."""
    doubt = 1 - np.exp(scores.max(axis=1)).mean()
    ordinary = len(scores) >= 100 and comparison.as_it_stands.evidence.max() < 5
    # An order that only the alphabet suggested deserves less trust than the user's own codes.
    return bool(ordinary and doubt < (0.25 if guessed else 0.02))
