"""Learn what the steps do by giving them made-up rows, so that a user's own steps count too."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leafsum.model.pipeline.columns import Column, Raw
from leafsum.model.pipeline.steps import Encoded, Transformer

type Probes = Mapping[int, pd.Series]  # cells to try, by the position of their column

CONSTANT, MIXED = -1, -2
_TRACED_ROWS = 128


@dataclass(frozen=True, eq=False)
class Prober:
    transform: Transformer
    raw: Raw
    columns: list[Column]

    def ask(self, probes: Probes) -> Encoded:
        """All columns are tried at once. Shorter probes repeat, and the rest keep a real value."""
        rows = np.arange(max(map(len, probes.values())))
        cells = [probes.get(at, column.cells.iloc[:1]) for at, column in enumerate(self.columns)]
        frame = pd.DataFrame({at: each.array[rows % len(each)] for at, each in enumerate(cells)})
        for at, each in enumerate(cells):
            if each.dtype == object:  # pandas would take it for text, and turn None into NaN
                frame[at] = pd.Series(each.array[rows % len(each)], dtype=object)
        assert self.raw.frame is not None
        return self.transform(self.raw.restore(frame.set_axis(self.raw.frame.columns, axis=1)))

    def answers(self, probes: Probes, strict: bool = False) -> dict[int, Encoded]:
        """For each column whose probes the steps accept, rows that begin with the answers.

        If `strict`, a fault of arithmetic, such as the logarithm of -1, counts as a refusal.
        """
        if not probes:
            return {}
        try:
            with np.errstate(all="raise" if strict else "ignore", under="ignore"):
                return dict.fromkeys(probes, self.ask(probes))
        except Exception:  # a user's step may raise anything at a value it was not made for
            return _by_halves(probes, lambda half: self.answers(half, strict))

    def trace(self, extras: Mapping[int, list[pd.Series]]) -> NDArray[np.intp]:
        """For each output, the one column that it depends on, or CONSTANT, or MIXED.

        Half of the columns are shuffled, and then the other half. An output of one column changes
        once, and so gives away a bit of that column's position. One that changes twice is mixed.
        """
        random = np.random.default_rng(0)
        pools = [_pool(each.cells, extras.get(at, [])) for at, each in enumerate(self.columns)]
        rows = max(_TRACED_ROWS, *map(len, pools))
        first, second = (
            [pool.iloc[random.permutation(rows) % len(pool)] for pool in pools] for _ in range(2)
        )
        with np.errstate(all="ignore"):
            base = self.ask(dict(enumerate(first)))

            def changed(bit: int, value: int) -> NDArray[np.bool_]:
                pairs = enumerate(zip(first, second, strict=True))
                probes = {at: pair[at >> bit & 1 == value] for at, pair in pairs}
                return base.differs(self.ask(probes))

            bits = np.arange(max(len(pools) - 1, 1).bit_length())
            by_zeros, by_ones = (np.array([changed(b, v) for b in bits.tolist()]) for v in (0, 1))
        source = (by_ones << bits[:, None]).sum(axis=0)
        single = (by_zeros != by_ones).all(axis=0) & (source < len(pools))
        return np.where(single, source, np.where((by_zeros | by_ones).any(axis=0), MIXED, CONSTANT))


def _by_halves(probes: Probes, ask: Callable[[Probes], dict[int, Encoded]]) -> dict[int, Encoded]:
    if len(probes) == 1:
        return {}
    items = list(probes.items())
    return ask(dict(items[: len(items) // 2])) | ask(dict(items[len(items) // 2 :]))


def _pool(cells: pd.Series, extras: list[pd.Series]) -> pd.Series:
    spread = np.linspace(0, len(cells) - 1, _TRACED_ROWS // 2).astype(int)
    return pd.concat([cells.iloc[spread], *extras], ignore_index=True)
