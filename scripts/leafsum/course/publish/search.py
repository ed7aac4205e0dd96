"""Makes Material's search find Chinese words, and work without a server."""

import json
import re
from pathlib import Path

lazy import rjieba

_HAN = re.compile(r"[\u4e00-\u9fff]+")
_GAP = "\u200b"  # invisible, and a separator in mkdocs.yml


def _segment(text: str) -> str:
    def words(run: re.Match[str]) -> str:
        return _GAP + _GAP.join(rjieba.cut(run[0])) + _GAP

    return _HAN.sub(words, text).strip(_GAP)


def finish_index(site: Path) -> None:
    file = site / "search" / "search_index.json"
    index = json.loads(file.read_text("utf-8"))
    for entry in index["docs"]:
        entry["title"], entry["text"] = _segment(entry["title"]), _segment(entry["text"])
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    file.write_text(text, "utf-8")
    # A page opened from a file may load a script, but may not fetch JSON.
    file.with_suffix(".js").write_text(f"var __index = {text}", "utf-8")
