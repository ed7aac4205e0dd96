"""A model's names and values in words, for prose and static charts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leafsum.figures.given import given_names
from leafsum.model.forest import Forest
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact, num


def short(value: float, digits: int) -> str:
    """So many significant digits, but every digit before the point."""
    size = abs(float(value))
    if not 1e-5 <= size < 1e12:
        return exact(float(f"{value:.{digits}g}"))
    text = num(value, max(0, digits - 1 - math.floor(math.log10(size))))
    return text.rstrip("0").rstrip(".") if "." in text else text


def text_width(text: str) -> float:
    """An estimate for 13-unit text, since the reader's font is unknown."""
    return sum(map(_sign_width, text))


def _sign_width(sign: str) -> int:
    if sign >= "\u2e80" or sign in "%@MWmw":
        return 13
    return 4 if sign in " .,:()fijlrt" else 9 if "A" <= sign <= "Z" else 8


def margin_decimals(forest: Forest) -> int:
    """It depends on the model alone. A test holds it to what a page works out for itself."""
    largest = np.maximum.reduceat(np.abs(forest.value), forest.offsets[:-1])
    spread = math.hypot(*largest) / math.sqrt(forest.outputs)
    # Beside a large intercept, float32 has no digits left for tiny leaves.
    typical = max(spread, float(np.abs(forest.intercept).max()) / 100) or 1
    return min(max(0, 3 - math.floor(math.log10(typical))), 12)


@dataclass(frozen=True)
class Phrases:
    locale: Locale
    forest: Forest
    labels: Sequence[str] | None = None
    output_labels: Sequence[str] | None = None

    def __post_init__(self) -> None:
        given_names(self.forest, self.labels, self.output_labels)

    @cached_property
    def names(self) -> list[str]:
        return list(self.forest.names if self.labels is None else self.labels)

    @cached_property
    def outputs(self) -> list[str]:
        if self.output_labels is not None:
            return list(self.output_labels)
        key = "phrases.class" if self.forest.link in ("softmax", "argmax") else "phrases.output"
        return [self.locale.t(key, number=number) for number in range(self.forest.outputs)]

    @cached_property
    def decimals(self) -> int:
        return margin_decimals(self.forest)

    def value(self, feature: int, value: float) -> str:
        if math.isnan(value):
            return self.locale.t("phrases.missing")
        categories = self.forest.features[feature].categories or ()
        return categories[int(value)] if 0 <= value < len(categories) else exact(value)

    def test(self, node: int, holds: bool = True) -> str:
        """What follows the feature's name. It holds on the left, or for categories on the right."""
        forest = self.forest
        if node not in forest.category_sets:
            return self._comparison(node, holds)
        listed = (self.value(forest.feature[node], code) for code in forest.category_sets[node])
        return f"{'∈' if holds else '∉'} {{{', '.join(listed)}}}"

    def _comparison(self, node: int, left: bool) -> str:
        forest = self.forest
        feature, threshold = forest.features[forest.feature[node]], forest.threshold[node]
        apart = math.nan if feature.apart is None else feature.apart
        goes_left = forest.apart_left is not None and bool(forest.apart_left[node])
        strays = feature.apart is not None and goes_left != (apart < threshold)
        if math.isinf(threshold):
            others = [] if forest.default_left[node] else [self.locale.t("phrases.missing")]
            others += [exact(float(apart))] if strays else []
            if len(others) > 1:
                return f"{'∉' if left else '∈'} {{{', '.join(others)}}}"
            return f"{'≠' if left else '='} {others[0]}"
        test = f"{'<' if left else '≥'} {exact(threshold)}"
        if not (feature.apart_held and strays):
            return test
        key = "phrases.or_equal" if goes_left == left else "phrases.but_not"
        return self.locale.t(key, test=test, value=exact(float(apart)))

    def holds(self, node: int, child: int) -> bool:
        return bool(child == self.forest.left[node]) != (node in self.forest.category_sets)

    def prediction(self, prediction: NDArray[np.floating], output: int) -> str:
        link = self.forest.link
        if link == "argmax":
            return self.outputs[int(prediction[0])]
        value = float(prediction[output])
        if link in ("identity", "sorted"):
            return num(value, self.decimals)
        if math.isinf(value):
            return "∞"
        if 0.1 <= value <= 0.9999:
            return num(value, 4)
        # Rounding must not turn a high probability into a certainty.
        return exact(value) if 0.9999 < value < 1 else short(value, 4)
