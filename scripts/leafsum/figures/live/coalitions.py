"""A Shapley value built by hand: what a tree expects given each coalition, and each pair's term."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from leafsum.analysis.coalitions import Coalition, Coalitions, coalitions, node_values
from leafsum.analysis.results import Explained
from leafsum.errors import InputError
from leafsum.figures.axes import Scale
from leafsum.figures.drawing import Drawing
from leafsum.figures.payload import payload
from leafsum.figures.phrases import Phrases, text_width
from leafsum.model.forest import Forest
from leafsum.text.locale import Locale
from leafsum.text.numbers import exact, num, percent, signed

_TOP = 56  # of the first leaf
_LEAF = 40  # from one leaf to the next
_LEAVES_AT = 262
_BAR = 62  # the length of a share of 100%
_FIRST_PAIR = 26
_PAIR = 50  # from one pair to the next


def draw(
    locale: Locale, explained: Explained, row: int, labels: Sequence[str] | None = None
) -> Drawing:
    forest = explained.forest
    numeric = not any(feature.categorical for feature in forest.features)
    if (
        forest.trees != 1
        or len(forest.features) > 4
        or not 1 <= forest.depth.max() <= 4
        or not numeric
    ):
        raise InputError(
            "The coalitions figure has room for one tree of depth 1 to 4, on at most 4 numeric "
            "features. Train a smaller model."
        )
    phrases, game = Phrases(locale, forest, labels), coalitions(explained, row)
    names, decimals = phrases.names, phrases.decimals + 1

    def listed(known: Coalition) -> str:
        text = locale.t("coalitions.comma").join(names[feature] for feature in known)
        return text or locale.t("coalitions.nothing")

    nodes = _nodes(forest, names)
    states = {
        _key(known): _state(locale, forest, game, known, nodes, decimals)
        | {"known": locale.t("coalitions.known", names=listed(known))}
        for known in game.margins
    }
    contributions = explained.contributions[row, 0, :-1]
    chosen = int(np.abs(contributions).argmax())
    # It opens with some features known and some not, so that both kinds of split are seen.
    opening = _key((chosen,))
    tables = [
        {
            "pairs": _pair_lines(game, feature, listed),
            "sum": game.shapley(feature),
            "contribution": contribution,
        }
        for feature, contribution in enumerate(contributions)
    ]
    tree_end, pairs_end = nodes[-1]["y"] + 22, _FIRST_PAIR + _PAIR * len(game.margins) // 2 + 2
    data = payload("coalitions", states=states, known=opening, feature=chosen)
    html = locale.html(
        "figures/coalitions.html",
        data=data.name,
        names=names,
        values=locale.t("coalitions.comma").join(
            f"{name} = {phrases.value(feature, explained.batch.values[row, feature])}"
            for feature, name in enumerate(names)
        ),
        nodes=nodes,
        state=states[opening],
        opening=opening,
        chosen=chosen,
        start=game.start,
        tables=tables,
        decimals=decimals,
        tree={"end": tree_end, "height": tree_end + 46},
        pairs={"end": pairs_end, "height": pairs_end + 46},
    )
    columns = ("feature", "others", "without", "with", "difference", "weight", "term")
    rows: list[list[str | float]] = [
        [
            name,
            listed(pair.without),
            game.margins[pair.without],
            game.margins[pair.joined],
            pair.difference,
            pair.weight,
            pair.term,
        ]
        for feature, name in enumerate(names)
        for pair in game.pairs(feature)
    ]
    header = [locale.t(f"coalitions.{column}") for column in columns]
    return Drawing(html, header, rows, live=True, scripts=data.scripts)


def _key(known: Coalition) -> str:
    """As the address spells it."""
    return "".join(map(str, known))


def _pair_lines(
    game: Coalitions, feature: int, listed: Callable[[Coalition], str]
) -> list[dict[str, Any]]:
    """Each pair as an arrow between two expected margins, on one scale for all features."""
    low, high = min(game.margins.values()), max(game.margins.values())
    x = Scale(low, high if high > low else low + 1, 66, 220)
    lines = []
    for place, pair in enumerate(game.pairs(feature)):
        rises = pair.difference >= 0
        start, end = x(game.margins[pair.without]), x(game.margins[pair.joined])
        ends = [
            {"key": _key(known), "margin": game.margins[known], "x": at, "right": right}
            for known, at, right in ((pair.without, start, not rises), (pair.joined, end, rises))
        ]
        lines.append(
            {
                "pair": pair,
                "y": _FIRST_PAIR + _PAIR * place,
                "known": listed(pair.without),
                "ends": ends,
                "sign": "" if start == end else "positive" if rises else "negative",
                "parts": round(1 / pair.weight),
            }
        )
    return lines


def _nodes(forest: Forest, names: Sequence[str]) -> list[dict[str, Any]]:
    """The tree on its side. Each question has a line of its own, between its two subtrees."""

    def in_order(node: int) -> list[int]:
        if forest.left[node] < 0:
            return [node]
        return [*in_order(int(forest.left[node])), node, *in_order(int(forest.right[node]))]

    indent = min(42, 90 // max(1, int(forest.depth.max()) - 1))
    nodes: dict[int, dict[str, Any]] = {}
    for line, node in enumerate(in_order(0)):
        nodes[node] = {"id": node, "y": _TOP + _LEAF * line // 2}
        if forest.left[node] < 0:
            nodes[node] |= {"x": _LEAVES_AT, "value": node_values(forest)[node]}
        else:
            question = f"{names[forest.feature[node]]} < {exact(forest.threshold[node])}"
            width = 18 + text_width(question)
            x = 10 + indent * int(forest.depth[node])
            nodes[node] |= {"x": x, "question": question, "width": width, "middle": width / 2}
    for node, split in nodes.items():
        if forest.left[node] >= 0:
            for child, answer in ((forest.left[node], "yes"), (forest.right[node], "no")):
                up = answer == "yes"
                nodes[child]["branch"] = {
                    "parent": node,
                    "answer": answer,
                    "x": split["x"] + 24,
                    "y": split["y"] + (-10 if up else 10),
                    "note": split["y"] + (-15 if up else 24),
                }
    return list(nodes.values())


def _state(
    locale: Locale,
    forest: Forest,
    game: Coalitions,
    known: Coalition,
    nodes: list[dict[str, Any]],
    decimals: int,
) -> dict[str, Any]:
    """All that changes in the tree from one coalition to another."""
    shares, looks = game.shares[known], []
    for node in nodes:
        share = float(shares[node["id"]])
        look: dict[str, Any] = {"class": "node" if share else "node unreached"}
        if "value" in node:
            term = signed(share * node["value"], decimals) if share else ""
            look |= {"share": percent(share, 1), "bar": round(_BAR * share, 1), "term": term}
        elif forest.feature[node["id"]] not in known:
            look["class"] += " unknown"
        if branch := node.get("branch"):
            parent = branch["parent"]
            if not share:
                note = ""
            elif forest.feature[parent] in known:
                note = locale.t(f"coalitions.{branch['answer']}")
            else:
                note = percent(share / shares[parent])
            look |= {"note": note, "flow": round(1 + 8 * share, 1)}
        looks.append(look)
    return {"nodes": looks, "margin": num(game.margins[known], decimals)}
