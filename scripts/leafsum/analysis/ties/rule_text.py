"""Rules as text, such as `age >= 30 and age < 40 and (job in {cook, pilot} or job is missing)`."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.ties.rules import Rules
from leafsum.model.forest import Feature, Floats, Forest

Texts = NDArray[np.object_]

_LISTED = 64  # categories; of more, a rule lists those that it bars, if they are fewer


def rule_texts(forest: Forest, rules: Rules) -> list[str]:
    """One text per group. Built a feature at a time, since there can be millions of groups."""
    bound = rules.bound()
    clauses = np.full(bound.shape, "", object)
    for index in np.flatnonzero(bound.any(axis=0)).tolist():
        feature, groups = forest.features[index], bound[:, index]
        name = feature.name
        if index in rules.categories:
            codes, admitted = rules.categories[index]
            none, every = ~admitted[groups].any(axis=1), admitted[groups].all(axis=1)
            text = np.full(len(none), "", object)
            for at, row in zip(np.flatnonzero(~every), admitted[groups][~every], strict=True):
                text[at] = _set_test(feature, codes, row)
        else:
            low, high = rules.low[groups, index], rules.high[groups, index]
            none, every = low >= high, np.isinf(low) & np.isinf(high)
            text = _tests(f"{name} >= ", low)
            text[np.isfinite(low) & np.isfinite(high)] += " and "
            text += _tests(f"{name} < ", high)
        missing = rules.missing[groups, index]
        if index in rules.apart:
            value = _shortest(rules.apart[index][0])
            also, without = (flags[groups] for flags in rules.exceptions(index))
            text[without & every] = f"{name} is not missing"
            text[without] += f" and {name} != {value}"
            text[also] += f" or {name} = {value}"
            text[also & ~missing] = "(" + text[also & ~missing] + ")"
            text[also & none] = f"{name} = {value}"
            every, none = every & ~(also | without), none & ~also
        text[missing] = "(" + text[missing] + f" or {name} is missing)"
        text[every] = f"{name} is not missing"
        text[none] = f"{name} is missing"
        clauses[groups, index] = text
    return [" and ".join(filter(None, group)) or "no condition" for group in clauses.tolist()]


def _set_test(feature: Feature, codes: NDArray[np.integer], admitted: NDArray[np.bool_]) -> str:
    barring = max(_LISTED, len(codes) / 2) < admitted.sum()
    names = feature.categories or ()
    listed = codes[admitted ^ barring].tolist()
    labels = ", ".join(names[code] if 0 <= code < len(names) else str(code) for code in listed)
    return f"{feature.name} {'not in' if barring else 'in'} {{{labels}}}"


def _tests(start: str, thresholds: Floats) -> Texts:
    distinct, which = np.unique(thresholds, return_inverse=True)
    texts = np.array([start + _shortest(value) for value in distinct.tolist()], object)
    texts[np.isinf(distinct)] = ""
    return texts[which]


@lru_cache(2**16)
def _shortest(threshold: float) -> str:
    """The shortest decimal that reads back as the same float32."""
    return str(np.float32(threshold)).removesuffix(".0")
