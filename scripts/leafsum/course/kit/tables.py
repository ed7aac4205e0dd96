"""A page's table as a PowerPoint table, in the largest type that fits."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from bs4 import Tag
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from leafsum.course.kit.runs import depth, ems, widest_word, write_runs

_PADDING = 10  # points, on either side of a cell
_LEGIBLE = 16  # points
_LIGHT_STYLE_1 = "{3B4B98B0-60AC-42C2-AFA5-B58CD77FA1E5}"  # PowerPoint's, in the first accent


def place_table(holder: Any, source: Tag, largest: int) -> None:
    rows = [row.select("th, td") for row in source.select("tr")]
    columns = list(zip(*rows, strict=True))
    # A wrapped cell makes the rows uneven, so slightly smaller type is better if it avoids one.
    unwrapped = sum(max(map(ems, column)) + 1 for column in columns)
    fitting = int((holder.width.pt - 2 * _PADDING * len(columns)) / unwrapped)
    for size in range(min(largest, fitting) if fitting >= _LEGIBLE else largest, 9, -1):
        room = (holder.width.pt - 2 * _PADDING * len(columns)) / size
        widths = _widths(columns, room)
        heights = [max(map(depth, row, widths, strict=True)) * size + 8 for row in rows]
        if round(sum(widths) - room, 3) <= 0 and sum(heights) <= holder.height.pt:
            break
    airy = min(holder.height.pt / sum(heights), 1.3)

    frame = holder.insert_table(len(rows), len(columns))
    frame.element.xpath(".//a:tableStyleId")[0].text = _LIGHT_STYLE_1
    for column, width in zip(frame.table.columns, widths, strict=True):
        column.width = Pt(width * size + 2 * _PADDING)
    for row, texts, height in zip(frame.table.rows, rows, heights, strict=True):
        row.height = Pt(height * airy)
        for cell, text in zip(row.cells, texts, strict=True):
            write_runs(cell.text_frame, [text], size)
            cell.margin_left = cell.margin_right = Pt(_PADDING)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            if "right" in str(text.get("style")) or source.css.match(".numbers"):
                cell.text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT


def _widths(columns: Sequence[Sequence[Tag]], room: float) -> list[float]:
    """In ems. Each column gets its widest word, and a share of the rest by what it still lacks."""
    least = np.array([max(map(widest_word, column)) for column in columns])
    lacking = np.maximum([max(map(ems, column)) for column in columns] - least, 0) + 1
    widths = least + lacking * np.clip((room - least.sum()) / lacking.sum(), 0, 1)
    return list(widths + np.clip((room - widths.sum()) / len(widths), 0, 3))
