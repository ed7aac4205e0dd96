"""Runs one Markdown template."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Context
from markupsafe import Markup

from leafsum.course.render.blocks import CELL, REFERENCE, Blocks
from leafsum.course.render.exercises import Exercises
from leafsum.course.render.page import Page
from leafsum.course.render.printed import as_elements, marked, unmarked
from leafsum.course.train.cells import Cell
from leafsum.errors import BuildError, blame
from leafsum.resources import shown
from leafsum.text.locale import Locale
from leafsum.text.numbers import FILTERS, Numeral

HEADING = re.compile(r"(?m)^(#{1,6}) +(.+?)(?: *\{#([\w-]+)\})? *$")
_ANCHOR = re.compile(r'(?m)^(?:#{1,6} .*\{#([\w-]+)\} *|<\w+ class="\w+" id="([\w-]+)".*)$')
_FENCE = re.compile(r"(?ms)^(`{3,}).*?^\1$")
_MARKDOWN = re.compile(r"""[&<>"'`*_{}\[\]#!|~\\$\n\r\t]|^[-+: ]|(?<=\d)\.(?= )""")


def as_text(text: str) -> Markup:
    """Spells out whatever Markdown or HTML would act on."""
    return Markup(_MARKDOWN.sub(lambda sign: f"&#{ord(sign[0])};", text))


@jinja2.pass_context
def _print(context: Context, value: object) -> object:
    """Sees each {{ value }}. Text stays text, and numbers are noted."""
    if isinstance(value, Markup | jinja2.Undefined):
        return value
    if isinstance(value, Numeral | Integral):
        context["_blocks"].note(str(value))
        return marked(str(value))
    if isinstance(value, str):
        return marked(value) if value.isdecimal() else as_text(value)
    hint = "num, signed, percent, exact or sci" if isinstance(value, Real) else "join or string"
    raise BuildError(f"Say how to print this {type(value).__name__}, with the filter {hint}.")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        finalize=_print,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        comment_start_string="{##",  # {#name} is a heading's anchor
        comment_end_string="##}",
    )
    environment.filters.update(FILTERS)
    environment.filters["code"] = lambda text: Markup(f"<code>{as_text(str(text))}</code>")
    environment.globals["zip"] = zip
    return environment


def render_page(
    source: Path,
    path: str,
    locale: Locale,
    values: Mapping[str, Any],
    cells: Mapping[str, Cell] | None = None,
) -> Page:
    """Cells stay as markers, for `with_cells` or a notebook to fill."""
    if not source.is_file():
        raise BuildError(f"{shown(source)} is missing. Every page exists in every language.")
    written = source.read_text("utf-8")
    _demand_anchors(source, written)
    blocks = Blocks(path, locale, cells or {})
    exercises = Exercises(blocks)
    environment = _environment()
    with blame(source):
        code = environment.compile(written, source.name, str(source))
        template = jinja2.Template.from_code(environment, code, environment.make_globals(None))
        text = template.render(
            values, **blocks.functions(), **exercises.functions(), _blocks=blocks
        )
    exercises.demand_solutions(source)

    def link(reference: re.Match[str]) -> str:
        anchor = reference[1]
        if anchor not in blocks.names:
            raise BuildError(f"{locate(source, anchor)}: this page has no {anchor!r} to refer to.")
        return f"[{blocks.names[anchor]}](#{anchor})"

    text = REFERENCE.sub(link, text)
    if CELL.findall(text) != list(blocks.cells):
        order = ", ".join(blocks.cells)
        raise BuildError(f"{shown(source)}: show each cell once, in the order it ran: {order}.")
    prose = _FENCE.sub("", unmarked(text))
    anchors = tuple(first or second for first, second in _ANCHOR.findall(prose))
    if twice := [anchor for anchor in anchors if anchors.count(anchor) > 1]:
        raise BuildError(f"{locate(source, twice[0])}: the anchor {twice[0]!r} is used twice.")
    title = HEADING.search(prose)
    if not title:
        raise BuildError(f"{shown(source)}: start the page with a heading.")
    fragments, numbers = tuple(blocks.fragments), blocks.numbers
    plain_title = title[2].replace("`", "")
    text = as_elements(text)
    return Page(path, source, plain_title, text, fragments, blocks.files, anchors, numbers)


def with_cells(page: Page, cells: Mapping[str, Cell]) -> Page:
    def fenced(marker: re.Match[str]) -> str:
        cell = cells[marker[1]]
        output = f"\n````{{ .text .output .no-copy }}\n{cell.output.rstrip()}\n````\n"
        return f"````python\n{cell.code}\n````\n{output if cell.output else ''}"

    return replace(page, text=CELL.sub(fenced, page.text))


def locate(source: Path, text: str) -> str:
    """file:line of the first line that holds the text, or just the file."""
    for number, line in enumerate(source.read_text("utf-8").splitlines(), 1):
        if text in line:
            return f"{shown(source)}:{number}"
    return shown(source)


def _demand_anchors(source: Path, written: str) -> None:
    for heading in HEADING.finditer(_FENCE.sub("", written)):
        if "{#" not in heading[0]:
            raise BuildError(
                f"{locate(source, heading[0])}: end this heading with an anchor, such as "
                "{#my-topic}, the same in every language."
            )
