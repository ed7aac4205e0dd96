"""The building blocks that a page's Markdown calls: cells, figures, tables and formulas."""

import posixpath
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from numbers import Real
from typing import Any
from zlib import crc32

import numpy as np
from markupsafe import Markup, escape

from leafsum.course.render.page import Fragment
from leafsum.course.render.printed import unmarked
from leafsum.course.train.cells import Cell
from leafsum.errors import BuildError
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale
from leafsum.text.numbers import Numeral
lazy from leafsum.course.render.formulas import formula_svg

Caller = Callable[[], str]

CELL = re.compile(r"<!--cell:([\w-]+)-->")
REFERENCE = re.compile(r"<!--ref:([\w-]+)-->")


class Figures:
    """`draw.NAME`. Modules load on first use, so a page pays only for what it draws."""

    def __init__(self, locale: Locale) -> None:
        self._locale = locale

    def __getattr__(self, name: str) -> Callable[..., Drawing]:
        if name.startswith(("_", "jinja_")):
            raise AttributeError(name)
        kind = "live" if find_spec(f"leafsum.figures.live.{name}") else "charts"
        return partial(import_module(f"leafsum.figures.{kind}.{name}").draw, self._locale)


class Blocks:
    """Collects what one page uses while its template runs."""

    def __init__(self, path: str, locale: Locale, cells: Mapping[str, Cell]) -> None:
        self.locale = locale
        self.cells = cells
        self.base = posixpath.relpath(".", posixpath.dirname(path) or ".")
        self.fragments: list[Fragment] = []
        self.files: dict[str, bytes] = {}
        self.numbers: dict[str, int] = {}
        self.names: dict[str, str] = {}  # anchor -> "Figure 2"
        self._counts: Counter[str] = Counter()

    def functions(self) -> dict[str, Any]:
        names = "cell figure table grid formula ref embed short_answer"
        return {
            **{name: getattr(self, name) for name in names.split()},
            "draw": Figures(self.locale),
            "t": self.locale.t,
            "root": Markup(f"{self.base}/.."),
        }

    def note(self, number: str) -> None:
        """Records that the line which the template has reached shows this."""
        self.numbers.setdefault(number, template_line())

    def cell(self, name: str) -> Markup:
        """A cell of the lesson's code, with what it printed."""
        if name not in self.cells:
            raise BuildError(f"lesson.py has no cell {name!r}. It has: {', '.join(self.cells)}.")
        return Markup(f"\n<!--cell:{name}-->\n")

    def figure(self, name: str, drawing: Drawing, *, alt: str, caller: Caller) -> Markup:
        """The body of the call is the caption. `alt` says what the picture shows."""
        if not alt.strip():
            raise BuildError(f"Figure {name!r} needs a text alternative in alt=.")
        rows = [[_plain(value) for value in row] for row in drawing.rows]
        drawn = [value for row in rows for value in row if isinstance(value, Real)]
        self.note(f"the data of figure {name} ({hash(tuple(drawn)) % 10**6})")
        html = self._load(drawing.scripts) + self.locale.html(
            "page/drawing.html", drawing=drawing, alt=alt, data=[list(drawing.header), *rows]
        )
        pictures = tuple(re.findall(r'(?s)<svg class="chart\b.*?</svg>', drawing.html))
        slot = self.slot(Fragment(html, str(escape(alt)), pictures, drawing.live))
        anchor = self.number("figure", f"fig-{name}")
        return wrap(f'figure class="figure" id="{anchor}"', slot, self._caption(anchor, caller()))

    def table(self, name: str, *, caller: Caller) -> Markup:
        """The body is the caption, a blank line, and a Markdown table or a `grid`."""
        caption, _, body = caller().strip().partition("\n\n")
        if not body:
            raise BuildError(f"Table {name!r} needs a caption, a blank line, then the table.")
        anchor = self.number("table", f"table-{name}")
        label = escape(self.names[anchor])
        frame = wrap(f'div class="scroll" tabindex="0" role="group" aria-label="{label}"', body)
        return wrap(f'figure class="table" id="{anchor}"', self._caption(anchor, caption), frame)

    def grid(self, header: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
        """A table of numbers too large to write out in Markdown."""
        body = [list(row) for row in rows]
        numbers = [str(cell) for row in body for cell in row if isinstance(cell, Numeral | Real)]
        self.note(f"a grid of numbers ({crc32(' '.join(numbers).encode())})")
        html = self.locale.html("page/grid.html", header=header, rows=body)
        return self.slot(Fragment(html, html))

    def formula(self, name: str, tex: str, *, alt: str) -> Markup:
        anchor = self.number("formula", f"eq-{name}")
        html = self.locale.html(
            "page/formula.html", svg=formula_svg(tex), alt=alt, number=self._counts["formula"]
        )
        slot = self.slot(Fragment(html, rf"$${tex} \tag{{{self._counts['formula']}}}$$"))
        return wrap(f'div class="formula" id="{anchor}"', slot)

    def ref(self, anchor: str) -> Markup:
        """A link such as "Figure 2". It may point ahead, so it is filled in afterwards."""
        return Markup(f"<!--ref:{anchor}-->")

    def embed(self, drawing: Drawing) -> Markup:
        """A drawing with no number or caption, such as a control."""
        return self.slot(Fragment(self._load(drawing.scripts) + drawing.html))

    def short_answer(self, *, caller: Caller) -> Markup:
        return wrap('div class="short-answer"', caller())

    def number(self, kind: str, anchor: str) -> str:
        self._counts[kind] += 1
        self.names[anchor] = self.locale.t(f"page.{kind}", number=self._counts[kind])
        return anchor

    def _caption(self, anchor: str, text: str) -> str:
        if not text.strip():
            raise BuildError(f"{anchor} needs a caption.")
        lead = f'<a class="number" href="#{anchor}">{self.names[anchor]}</a>'
        return f'<figcaption markdown="span">{lead} {text.strip()}</figcaption>'

    def slot(self, fragment: Fragment) -> Markup:
        # A macro's text may have been passed to a figure or a grid.
        plain, html = unmarked(fragment.plain), unmarked(fragment.html)
        pictures = tuple(map(unmarked, fragment.pictures))
        self.fragments.append(Fragment(html, plain, pictures, fragment.live))
        return Markup(f"\n<!--fragment:{len(self.fragments) - 1}-->\n")

    def _load(self, scripts: Mapping[str, bytes]) -> Markup:
        tags = Markup()
        for name, script in scripts.items():
            path = f"assets/data/{name}"
            if path not in self.files:
                self.files[path] = script
                tags += Markup('<script src="{}/{}"></script>').format(self.base, path)
        return tags


def template_line() -> int:
    """The line that the running template has reached."""
    return next(
        template.get_corresponding_lineno(line)
        for frame, line in traceback.walk_stack(sys._getframe())
        if (template := frame.f_globals.get("__jinja_template__"))
    )


def wrap(tag: str, *parts: str) -> Markup:
    body = "\n\n".join(str(part).strip() for part in parts)
    return Markup(f'\n<{tag} markdown="1">\n\n{body}\n\n</{tag.split()[0]}>\n\n')


def _plain(value: Any) -> str | int | float | None:
    """A JSON value. A float32 keeps its short spelling, and NaN is a blank."""
    if isinstance(value, float | np.floating):
        return float(str(value)) if np.isfinite(value) else None
    return value.item() if isinstance(value, np.generic) else value
