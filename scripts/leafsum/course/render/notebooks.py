"""A lesson's page as a Jupyter notebook: the same prose, code, output and pictures."""

import base64
import json
import re
from typing import Any

from leafsum.course.render.blocks import CELL
from leafsum.course.render.page import SLOT, Page
from leafsum.course.render.printed import without_elements
from leafsum.course.train.cells import Cell
from leafsum.course.train.needs import install_command
from leafsum.course.train.run import Run
from leafsum.figures.standalone import standalone
from leafsum.text.locale import Locale

_SITE_ONLY = (
    (r'(?s)<div class="web-only".*?</div>', ""),
    (r"(?m) *\{#[\w-]+\} *$", ""),
    (r"\[([^\]]+)\]\((?!https?:)[^)\s]+\)", r"\1"),  # a notebook travels without the site
    (r'<(\w) class="number"[^>]*>(.*?)</\1>', r"**\2**"),
    (r"</?(?:div|figure|figcaption)\b[^>]*>", ""),
    (r"<details[^>]*>\s*", "<details>"),
    (r"\n{3,}", "\n\n"),
)


def notebook(page: Page, locale: Locale, run: Run) -> str:
    parts = CELL.split(page.text)
    made = []
    for index, part in enumerate(parts):
        if index == 1:
            made.append({"id": "text-install", **_markdown(_preparation(locale, run))})
        if index % 2:
            made.append({"id": part, **_code(run.cells[part], (index + 1) // 2)})
        elif part.strip():
            made.append({"id": f"text-{index // 2}", **_markdown(_prose(part, page, locale))})
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    document = {"cells": made, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _code(cell: Cell, count: int) -> dict[str, Any]:
    printed = {"output_type": "stream", "name": "stdout", "text": cell.output}
    return {
        "cell_type": "code",
        "execution_count": count,
        "metadata": {},
        "outputs": [printed] if cell.output else [],
        "source": cell.code,
    }


def _markdown(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _preparation(locale: Locale, run: Run) -> str:
    """Not a code cell, so that running the notebook installs nothing unasked."""
    lines = [
        locale.t("page.notebook_install"),
        f"```sh\n{install_command(run)}\n```",
    ]
    lines += [locale.t("page.notebook_beside", name=f"`{file.name}`") for file in run.inputs]
    return "\n\n".join(lines)


def _prose(text: str, page: Page, locale: Locale) -> str:
    # JupyterLab shows no SVG attachment, so each picture is a data address, kept out of the way.
    addresses = []

    def fill(slot: re.Match[str]) -> str:
        fragment = page.fragments[int(slot[1])]
        alt = re.sub(r"[\[\]]", r"\\\g<0>", fragment.plain)
        images = []
        for index, picture in enumerate(fragment.pictures):
            name = f"figure-{slot[1]}-{index}"
            encoded = base64.b64encode(standalone(picture).encode()).decode()
            addresses.append(f"[{name}]: data:image/svg+xml;base64,{encoded}")
            images.append(f"![{'' if index else alt}][{name}]")
        still = [locale.t("page.notebook_still")] if fragment.live else []
        return "\n\n".join([*(images or [fragment.plain.strip()]), *still])

    text = without_elements(text)
    for pattern, replacement in _SITE_ONLY:
        text = re.sub(pattern, replacement, text)
    source = SLOT.sub(fill, text).strip()
    return "\n\n".join([source, *addresses])
