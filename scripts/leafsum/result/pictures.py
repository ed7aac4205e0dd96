"""A result's figures, as SVG that a notebook shows and a file keeps."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from leafsum.analysis.explanation import Explanation
from leafsum.analysis.results import Explained
from leafsum.analysis.thresholds import Thresholds, ranked_thresholds
from leafsum.errors import InputError
from leafsum.figures import standalone
from leafsum.figures.bridge import live_figure
from leafsum.figures.given import given_model
from leafsum.figures.live import features
from leafsum.figures.payload import payload
from leafsum.report.names import output_names
from leafsum.table.spelling import listed
from leafsum.text.locale import load_locales

_WIDTH = 560


@dataclass(frozen=True)
class Figure:
    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        if Path(path).suffix.lower() != ".svg":
            raise InputError(f"A figure is saved as SVG, so end the name {str(path)!r} in .svg.")
        Path(path).write_text(self.svg, "utf-8")

    def _repr_svg_(self) -> str:
        return self.svg


class Pictures:
    """Draws one Explanation in one language."""

    def __init__(self, explanation: Explanation, language: str) -> None:
        self._explanation, self._forest = explanation, explanation.forest
        self._locale = load_locales()[language]
        self._outputs = output_names(self._locale, explanation.model, explanation.table)

    def importance(self) -> Figure:
        data = features.importance(self._explanation.summary, self._ranked)
        return _of(live_figure(self._locale, "importance", width=_WIDTH, **data).html)

    def beeswarm(self, output: int) -> Figure:
        if self._explanation.private:
            raise InputError("This figure shows single rows. Leave out no_rows=True.")
        return self._contributions("beeswarm", self._ranked, output)

    def dependence(self, feature: str, output: int) -> Figure:
        names = self._forest.names
        if feature not in (known := self._explanation.whole.names):
            raise InputError(f"The model has no feature {feature!r}. It has {listed(known)}.")
        if not (own := [each for each in self._ranked if names[each.feature] == feature]):
            raise InputError(f"No tree tests {feature!r}, so all its contributions are 0.")
        return self._contributions("dependence", own, output)

    def tree(self, number: int, output: int) -> Figure:
        """`output` matters only for a tree with a vector in each leaf."""
        trees = self._forest.file_trees
        if number not in range(len(trees)):
            raise InputError(f"There is no tree {number!r}. Choose from 0 to {len(trees) - 1}.")
        position = trees[number] + (self._output(output) if self._forest.vector_leaves else 0)
        return Figure(standalone.tree_svg(self._locale, self._forest, int(position), self._outputs))

    def waterfall(self, row: Explained, output: int | None) -> Figure:
        shown = None if output is None else self._output(output)
        return Figure(standalone.waterfall_svg(self._locale, row, 0, shown, self._outputs))

    def ledger(self, row: Explained, output: int | None, trees: int) -> Figure:
        shown = None if output is None else self._output(output)
        return Figure(standalone.ledger_svg(self._locale, row, 0, shown, self._outputs, trees))

    def _contributions(self, name: str, ranked: Sequence[Thresholds], output: int) -> Figure:
        given = given_model(self._forest, None, self._outputs)
        given["output"] = self._output(output)
        points = payload("points", **features.points(self._explanation, ranked))
        return _of(live_figure(self._locale, name, width=_WIDTH, points=points, **given).html)

    @cached_property
    def _ranked(self) -> list[Thresholds]:
        if not (ranked := ranked_thresholds(self._explanation.summary)):
            raise InputError("No tree has a split, so there is no feature to draw.")
        return ranked

    def _output(self, output: int) -> int:
        if output not in range(self._forest.outputs):
            last = self._forest.outputs - 1
            raise InputError(f"There is no output {output!r}. Choose from 0 to {last}.")
        return output


def _of(markup: str) -> Figure:
    return Figure(standalone.standalone(markup))
