"""A model's names and values in words, for prose and static charts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from leafsum.figures.given import given_names
from leafsum.model.forest import Forest
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact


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
