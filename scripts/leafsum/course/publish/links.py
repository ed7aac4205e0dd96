"""Checks every link of a built site, in prose, figures and theme alike."""

import html
import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

from leafsum.course.render.page import Edition
from leafsum.course.render.prose import locate
from leafsum.errors import BuildError

_LINK = re.compile(r'<(?:a|link|script|img|iframe)\b[^>]*?\s(?:href|src)="([^"]*)"')
_ID = re.compile(r'\sid="([^"]*)"')


def check_links(site: Path, editions: Sequence[Edition]) -> None:
    @cache
    def anchors(file: str) -> set[str]:
        return set(_ID.findall(Path(file).read_text("utf-8")))

    exists = cache(os.path.isfile)
    for edition in editions:
        for page in edition.pages:
            built = (site / edition.locale.language / page.path).with_suffix(".html")
            for link in dict.fromkeys(_LINK.findall(built.read_text("utf-8"))):
                url = urlsplit(html.unescape(link))
                if url.scheme:
                    continue
                target = os.path.normpath(built.parent / (unquote(url.path) or built.name))
                if not exists(target):
                    fault = "leads to no file"
                elif url.fragment and unquote(url.fragment) not in anchors(target):
                    fault = "leads to no such anchor"
                else:
                    continue
                written = link.rsplit("/", 1)[-1].replace(".html", ".md")
                raise BuildError(f"{locate(page.source, written)}: the link {link} {fault}.")
