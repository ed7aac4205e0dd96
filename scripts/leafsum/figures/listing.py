"""Which features get a control of their own on a page."""

from collections.abc import Sequence

from leafsum.model.forest import Forest

ALL_LISTED = 1_000


def listed_features(forest: Forest) -> Sequence[int]:
    """A browser stalls on tens of thousands of controls, most of which would change nothing."""
    if len(forest.features) <= ALL_LISTED:
        return range(len(forest.features))
    return forest.tested
