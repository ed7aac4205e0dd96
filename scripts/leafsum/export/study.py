"""A lesson's model and rows, explained and checked like any user's."""

from dataclasses import dataclass
from typing import Any

from leafsum.analysis.explain import explain_rows
from leafsum.analysis.results import Explained
from leafsum.model.load import load_model
from leafsum.model.model import Model
from leafsum.table.batch import Table
from leafsum.table.objects import frame_categories, read_object


@dataclass(frozen=True, eq=False)
class Study:
    """The course exports each one that a lesson's facts.py names, to data/NAME/."""

    name: str
    model: Model
    table: Table
    explained: Explained

    @property
    def fingerprint(self) -> tuple[str, bytes]:
        return self.model.sha256, self.explained.batch.values.tobytes()


def study(name: str, booster: Any, rows: Any, target: Any = None) -> Study:
    model = load_model(booster, categories=frame_categories(rows) or None)
    table = read_object(rows, target, model.forest)
    (batch,) = table.batches(table.rows)
    return Study(name, model, table, explain_rows(model, batch))
