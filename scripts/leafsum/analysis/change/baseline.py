"""What the current model and table are compared with."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from leafsum.analysis.explanation import Explanation
from leafsum.errors import LeafsumError


@dataclass(frozen=True)
class Baseline:
    """At least one of the model and the table is not the current one."""

    explanation: Explanation
    other_model: bool
    other_table: bool
    # With both: the baseline model on the current rows, or else why it cannot read them.
    crossed: Explanation | None = None
    unread: str | None = None
    # With both: the current model on the baseline rows, for features that only it has.
    reread: Explanation | None = None

    @property
    def misread(self) -> bool:
        """Whether a table was taken as it is, though another reading fits far better."""
        return any(each.fit.misreading for each in (self.explanation, self.crossed) if each)

    @property
    def departing(self) -> list[str]:
        """The features in which its rows are unlike its model's training rows."""
        return [each.name for each in self.explanation.fit.departures]


@contextmanager
def in_baseline(part: str = "the baseline") -> Iterator[None]:
    """Any message from within says that it is about the baseline."""
    try:
        yield
    except LeafsumError as error:
        raise type(error)(f"In {part}: {error}") from error
