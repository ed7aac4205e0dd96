"""One tree's text dump with its fields numbered, above the drawn tree."""

import re
from dataclasses import replace

from leafsum.analysis.results import Explained
from leafsum.figures.drawing import WIDTH, Drawing
from leafsum.figures.live import tree as drawn_tree
from leafsum.text.locale import Locale

_FIELD = re.compile(r"(?P<id>\d+:)|(?P<question>\[.*?\])|(?P<key>\w+)=[^,]+")
_LINE = 24  # height of a line of text
_BADGES = 26  # the room above a line for the numbers of its new fields


def draw(locale: Locale, explained: Explained, tree: int, dump: str) -> Drawing:
    lines = dump.expandtabs(3).splitlines()
    letter = (WIDTH - 16) / max(map(len, lines))
    numbered: list[str] = []
    texts, badges, y = [], [], 4
    for line in lines:
        fields = {field["key"] or str(field.lastgroup): field for field in _FIELD.finditer(line)}
        new = [kind for kind in fields if kind not in numbered]
        y += _LINE + (_BADGES if new else 0)
        for kind in new:
            numbered.append(kind)
            start, end = (8 + letter * place for place in fields[kind].span())
            badges.append(
                {"number": len(numbered), "x": start, "width": end - start, "y": y},
            )
        text = line.lstrip()
        x = 8 + letter * (len(line) - len(text))
        texts.append({"text": text, "x": x, "width": letter * len(text), "y": y})
    picture = drawn_tree.draw(locale, explained, tree)
    text_svg = locale.html(
        "figures/annotated_dump.html", texts=texts, badges=badges, width=WIDTH, height=y + 20
    )
    return replace(picture, html=text_svg + picture.html)
