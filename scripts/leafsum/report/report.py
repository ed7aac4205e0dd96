"""What the parts of a report are made from, and what they hand to its first screen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup

from leafsum.analysis.directions import Direction, directions
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.results import Openable, Summary
from leafsum.analysis.thresholds import Thresholds, ranked_thresholds
from leafsum.report.held import Held, hold
from leafsum.text.locale import Locale
lazy from leafsum.analysis.change.comparison import Comparison

_LEADING = 5


@dataclass(frozen=True)
class Report:
    explanation: Explanation
    locales: Sequence[Locale]
    files: Sequence[str]  # those in data/
    titles: Mapping[str, str | None]  # by language
    included: Openable | None = None  # rows to hold whatever the budget
    course: str | None = None  # the folder that has the course's languages, if it has an address
    comparison: Comparison | None = None  # with a baseline

    @property
    def summary(self) -> Summary:
        return self.explanation.summary

    @cached_property
    def ranked(self) -> list[Thresholds]:
        """The features in use, the most important first."""
        return ranked_thresholds(self.summary)

    @cached_property
    def directions(self) -> list[Direction]:
        """Of the leading features."""
        return directions(self.explanation, [each.feature for each in self.ranked[:_LEADING]])

    @cached_property
    def held(self) -> Held | None:
        """The rows that the page can open. None without row-level data."""
        rows = self.summary.openable
        return hold(rows, self.included) if rows else None


@dataclass(frozen=True)
class Finding:
    """A card on the first screen. Its words can be read without scripts."""

    title: str
    text: Markup
    link: str | None = None  # such as "#ties"
    picture: Markup | None = None  # from report/pictures.py
    doubt: bool = False  # a warning, which stands above the cards
