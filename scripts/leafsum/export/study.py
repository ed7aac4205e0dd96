"""A lesson's model and rows, explained and checked like any user's."""

from dataclasses import dataclass
from typing import Any

from leafsum.analysis.explanation import Explanation
from leafsum.analysis.results import Explained
from leafsum.model.load import load_model
from leafsum.table.objects import frame_categories, read_object


@dataclass(frozen=True, eq=False)
class Study:
    """The course exports each one that a lesson's facts.py names, to data/NAME/."""

    name: str
    explanation: Explanation

    @property
    def explained(self) -> Explained:
        return self.explanation.explained

    @property
    def fingerprint(self) -> tuple[str, bytes]:
        return self.explanation.model.sha256, self.explained.batch.values.tobytes()


def study(name: str, booster: Any, rows: Any, target: Any = None) -> Study:
    """The rows are taken as they are, since a lesson may misread them on purpose."""
    model = load_model(booster, categories=frame_categories(rows) or None)
    return Study(name, Explanation(model, read_object(rows, target, model.forest), as_is=True))
