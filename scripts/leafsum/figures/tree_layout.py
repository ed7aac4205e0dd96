"""Where a tree's boxes go, and what they say. templates/scripts/views/tree-layout.js is its twin.

A tree too wide for the page shows one path from root to leaf, with the branches beside it folded.
"""

from dataclasses import dataclass
from typing import NamedTuple

from leafsum.figures.branches import children, levels
from leafsum.figures.drawing import WIDTH
from leafsum.figures.phrases import Phrases, clip, short, text_width, wrap
from leafsum.model.forest import Floats, Ints
from leafsum.text.numbers import exact, num

_ROOM = 8  # on one level, for leaves; a split takes the room of two
_SMALL = 11 / 13  # the size of a box's notes
_LINE, _GAP = 15, 46


class Line(NamedTuple):
    kind: str
    text: str


class Box(NamedTuple):
    id: int
    kind: str
    x: int  # of the centre
    y: int
    width: int
    height: int
    edge: str  # the path from its parent
    answer: str
    title: str
    lines: list[tuple[Line, int, float]]  # each with its baseline and font size

    @property
    def left(self) -> float:
        return -self.width / 2


@dataclass(frozen=True)
class TreeLayout:
    phrases: Phrases
    tree: int
    path: list[int]  # the row's; empty without a row
    values: Floats | None = None
    counts: Ints | None = None

    def boxes(self) -> list[Box]:
        forest = self.phrases.forest
        root = int(forest.offsets[self.tree])
        shown = levels(forest, root)
        if any(sum(map(self._room, level)) > _ROOM for level in shown):
            shown = [[root], *(children(forest, node) for node in self._spine(root)[:-1])]
        visible = {node for level in shown for node in level}
        parent = {child: node for node in visible for child in children(forest, node)}
        placed: dict[int, Box] = {}
        y = 2
        for depth, level in enumerate(shown):
            total = sum(map(self._room, level))
            slots = [min(WIDTH * self._room(n) // total, 60 + 90 * self._room(n)) for n in level]
            wanted = [WIDTH // 2]
            if depth:
                wanted = [
                    placed[parent[node]].x
                    + (-1, 1)[index % 2] * max(slot // 2, WIDTH // 2 >> depth)
                    for index, (node, slot) in enumerate(zip(level, slots, strict=True))
                ]
            for node, slot, x in zip(level, slots, _apart(wanted, slots), strict=True):
                folded = forest.left[node] >= 0 and forest.left[node] not in visible
                above = parent.get(node, -1)
                placed[node] = self._box(node, folded, x, y, slot - 4, above, placed.get(above))
            y += max(placed[node].height for node in level) + _GAP
        return list(placed.values())

    def _room(self, node: int) -> int:
        return 2 if self.phrases.forest.left[node] >= 0 else 1

    def _spine(self, root: int) -> list[int]:
        """The row's path, or else the one with the most cover."""
        forest = self.phrases.forest
        spine = list(self.path) or [root]
        while below := children(forest, spine[-1]):
            spine.append(max(below, key=lambda node: forest.cover[node]))
        return spine

    def _box(
        self, node: int, folded: bool, x: int, y: int, width: int, parent: int, above: Box | None
    ) -> Box:
        phrases, forest, t = self.phrases, self.phrases.forest, self.phrases.locale.t
        if forest.left[node] >= 0:
            kind = "folded" if folded else "split"
            title = f"{phrases.names[forest.feature[node]]} {phrases.test(node)}"
        else:
            kind = "negative" if forest.value[node] < 0 else "positive"
            title = exact(forest.value[node])
        edge = answer = ""
        if above:
            # It turns only once it is below its parent's taller neighbours.
            bend = f"C{above.x} {y - 24} {x} {y - 36} {x} {y - 18}"
            edge = f"M{above.x} {above.y + above.height + 8}V{y - 38}{bend}"
            key = "tree.yes" if phrases.holds(parent, node) else "tree.no"
            default = forest.default_left[parent] == (forest.left[parent] == node)
            answer = t(f"{key}_missing" if default else key)
        lines = []
        for index, line in enumerate(self._lines(node, folded, width - 4)):
            size = min(
                13 if line.kind == "main" and width > 70 else 11,
                13 * (width - 4) / text_width(line.text),
            )
            lines.append((line, 18 + _LINE * index, int(size * 2) / 2))
        kind += " narrow" if width < 70 else ""
        kind += " lit" if node in self.path else ""
        node_id = node - int(forest.offsets[self.tree])
        return Box(node_id, kind, x, y, width, _LINE * len(lines) + 17, edge, answer, title, lines)

    def _lines(self, node: int, folded: bool, width: int) -> list[Line]:
        phrases, forest, t = self.phrases, self.phrases.forest, self.phrases.locale.t
        notes = [t("tree.cover", value=short(forest.cover[node], 3))]
        last = []
        if forest.left[node] < 0:
            main = [short(forest.value[node], 5 if width > 70 else 3)]
            if (weight := forest.tree_weight[self.tree]) != 1:
                notes.insert(0, t("tree.weight", value=short(weight, 3)))
        else:
            feature = forest.feature[node]
            name, test = phrases.names[feature], phrases.test(node)
            main = [f"{name} {test}"]
            if text_width(main[0]) > width:
                main = _fitted(name, width, 2) + _fitted(test, width, 3)
            notes.append(t("tree.gain", value=short(forest.gain[node], 3)))
            if self.values is not None and node in self.path:
                said = t("tree.row_has", value=phrases.value(feature, self.values[feature]))
                last.append(Line("own", clip(said, width / _SMALL)))
            if folded:
                leaves = sum(forest.left[n] < 0 for level in levels(forest, node) for n in level)
                last.append(Line("more", t("tree.folded", count=num(leaves))))
        if self.counts is not None:
            notes.append(t("tree.rows", count=num(self.counts[node])))
        noted = [Line("note", text) for text in wrap(notes, " · ", width / _SMALL)]
        return [*(Line("main", text) for text in main if text), *noted, *last]


def _fitted(text: str, width: int, most: int) -> list[str]:
    lines = wrap(text.split(" "), " ", width)
    return [clip(line, width) for line in [*lines[: most - 1], " ".join(lines[most - 1 :])]]


def _apart(wanted: list[int], slots: list[int]) -> list[int]:
    """The nearest centres at which no slot overlaps another or leaves the page."""
    centres, edge = [], 0
    for index, (x, slot) in enumerate(zip(wanted, slots, strict=True)):
        start = min(max(x - slot // 2, edge), WIDTH - sum(slots[index:]))
        centres.append(start + slot // 2)
        edge = start + slot
    return centres
