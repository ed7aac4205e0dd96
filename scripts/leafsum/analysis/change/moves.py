"""Two models on the same rows: how many cross the cut-off, and which move furthest."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from leafsum.analysis.change.baseline import in_baseline
from leafsum.analysis.change.facts import Moved, Moves
from leafsum.analysis.change.matching import match
from leafsum.analysis.change.scores import scores_of
from leafsum.analysis.decisions.rule import is_above
from leafsum.analysis.explain import explain_rows
from leafsum.analysis.explanation import Explanation
from leafsum.analysis.privacy import CROWD
from leafsum.analysis.results import Predicted
from leafsum.analysis.selection import join, take

LISTED = 50  # rows in each list
_LISTED_VALUES = 2**16  # or fewer, if the rows are wide

type Pair = tuple[Predicted, Predicted]


class Movers:
    """`said` yields what `earlier` says of the current rows, in batches of its own."""

    def __init__(
        self,
        earlier: Explanation,
        said: Iterator[Predicted],
        current: Explanation,
        cutoff: float | None,
    ) -> None:
        self._earlier, self._said, self._current = earlier, said, current
        self._forest, self._cutoff, self._private = current.forest, cutoff, current.private
        width = len(earlier.forest.features) + len(current.forest.features) + current.forest.outputs
        self._listed = int(np.clip(_LISTED_VALUES // width, 5, LISTED))
        self._waiting: list[Predicted] = []
        self._kept: Pair | None = None
        self._rows, self._distance, self._margin = 0, 0.0, np.zeros(self._forest.outputs)
        self._crossed: dict[str, int] = {}
        self._outcomes = {"up": np.zeros(2), "down": np.zeros(2)}  # known targets, and their sum

    def add(self, current: Predicted) -> None:
        pair = self._next(len(current.margin)), current
        distance, crossings = self._measure(pair)
        self._rows += len(distance)
        self._distance += distance.sum()
        self._margin += pair[0].margin.sum(axis=0, dtype=np.float64)
        for name, crossed in crossings.items():
            self._crossed[name] = self._crossed.get(name, 0) + int(crossed.sum())
        if not self._private:
            if self._cutoff is not None and (target := current.batch.target) is not None:
                for name, crossed in crossings.items():
                    known = target[crossed & ~np.isnan(target[:, 0]), 0]
                    self._outcomes[name] += len(known), known.sum(dtype=np.float64)
            pair = self._furthest(pair)
            if kept := self._kept:
                pair = self._furthest((join([kept[0], pair[0]]), join([kept[1], pair[1]])))
            self._kept = pair

    def finish(self) -> Moves:
        step = CROWD if self._private else 1
        return Moves(
            margin=self._margin / self._rows,
            distance=float(self._distance / self._rows),
            crossed={name: count // step * step for name, count in self._crossed.items()},
            outcomes={name: total / rows for name, (rows, total) in self._outcomes.items() if rows},
            moved=self._explain(self._kept) if self._kept and len(self._kept[0].margin) else None,
        )

    def _explain(self, pair: Pair) -> Moved:
        with in_baseline():
            old = explain_rows(self._earlier.model, pair[0].batch)
        new = explain_rows(self._current.model, pair[1].batch)
        scores = np.stack([scores_of(self._forest, side) for side in pair])
        output = np.abs(np.diff(scores, axis=0)[0]).argmax(axis=1)
        rows, matching = np.arange(len(output)), match(self._earlier, self._current)
        before, after = matching.aligned(*(side.contributions[rows, output] for side in (old, new)))
        return Moved(
            sides=(old, new),
            scores=scores[:, rows, output],
            output=output,
            features=matching.names,
            difference=after - before,
            lists=self._lists(pair),
        )

    def _next(self, count: int) -> Predicted:
        while sum(len(each.margin) for each in self._waiting) < count:
            with in_baseline():
                self._waiting.append(next(self._said))
        whole = join(self._waiting)
        self._waiting = [take(whole, slice(count, None))]
        return take(whole, slice(count))

    def _measure(self, pair: Pair) -> tuple[NDArray[np.float64], dict[str, NDArray[np.bool_]]]:
        old, new = (scores_of(self._forest, side) for side in pair)
        distance = np.abs(np.subtract(new, old, dtype=np.float64)).max(axis=1)
        if self._cutoff is not None:
            was, now = (is_above(side.prediction[:, 0], self._cutoff) for side in pair)
            return distance, {"up": now & ~was, "down": was & ~now}
        if self._forest.task.kind == "multiclass":
            return distance, {"class": old.argmax(axis=1) != new.argmax(axis=1)}
        return distance, {}

    def _lists(self, pair: Pair) -> dict[str, list[int]]:
        distance, crossings = self._measure(pair)
        order = np.argsort(-distance, kind="stable")
        chosen = {"most": distance > 0} | crossings
        return {name: order[rows[order]][: self._listed].tolist() for name, rows in chosen.items()}

    def _furthest(self, pair: Pair) -> Pair:
        listed = {at for each in self._lists(pair).values() for at in each}
        rows = np.array(sorted(listed), np.intp)
        return take(pair[0], rows), take(pair[1], rows)
