"""Packs one language's text, with the code that searches it, into one script.

A page opened from a file may load a script, but may not fetch JSON or start a worker.
"""

import html
import json
import re
from pathlib import Path

from leafsum.resources import DOCS, TEMPLATES
from leafsum.text.authored import read_toml

_CODE = re.compile(r"(?s)<pre>.*?</pre>")
_BLOCK_TAG = re.compile(r"</?(?:p|li|ul|ol|pre)>")
_TAG = re.compile(r"<[^>]+>|\u200b")
_PROGRAM = ("terms.js", "ranking.js")


def _plain(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", _BLOCK_TAG.sub(" ", markup))).split())


def _section(entry: dict[str, str]) -> dict[str, str]:
    page, _, anchor = entry["location"].partition("#")
    return {
        "page": page,
        "anchor": "" if anchor == "top" else anchor,
        "title": _plain(entry["title"]),
        "text": _plain(_CODE.sub(" ", entry["text"])),
        "code": _plain(" ".join(_CODE.findall(entry["text"]))),
    }


def finish_index(site: Path) -> None:
    """Replaces the theme's list of sections with search/index.js."""
    listed = site / "search" / "search_index.json"
    sections = map(_section, json.loads(listed.read_text("utf-8"))["docs"])
    listed.unlink()
    data = {
        "sections": [each for each in sections if each["anchor"] != "downloads"],
        "words": read_toml(DOCS / "search.toml"),
    }
    program = [(TEMPLATES / "scripts/search" / name).read_text("utf-8") for name in _PROGRAM]
    packed = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    start = f"Leafsum.search = Leafsum.searcher({packed});"
    listed.with_name("index.js").write_text("\n".join([*program, start]), "utf-8")
