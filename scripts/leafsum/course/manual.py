"""Plain copies of the manual, with its numbers filled in, for reading in the repository.

`make manual` writes them to manual/, and a test holds them to their templates.
"""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path

from leafsum.course.build import page_values
from leafsum.course.contents import read_contents, source_of
from leafsum.course.render.page import SLOT, Page
from leafsum.course.render.prose import render_page
from leafsum.resources import ROOT, shown
from leafsum.text.locale import load_locales

FOLDER = ROOT / "manual"

_FENCE = re.compile(r"(?ms)(^```.*?^```$)")
_LINK = re.compile(r"\[([^\[\]]*)\]\(([^():#]*)(#[\w-]+)?\)")
_FRAME = re.compile(r'(?m)^(?:<(?:div|figure)\b.* markdown="1">|</div>|</figure>)$')
_CAPTION = re.compile(r'(?s)<figcaption.*?href="#([\w-]+)">(.*?)</a>(.*?)</figcaption>')
_HEADING = re.compile(r"(?m)^(#+ .*?) *\{#([\w-]+)\}$")


def plain_copies() -> dict[Path, str]:
    copies = {}
    for language, locale in load_locales().items():
        contents = read_contents(locale)
        for name in contents["manual"]:
            values = page_values(contents, name, exports={}, kit=False)
            page = render_page(source_of(name, language), f"{name}.md", locale, values)
            copies[FOLDER / language / Path(page.path).name] = _plain(page, contents["manual"])
    return copies


def _plain(page: Page, copied: Collection[str]) -> str:
    def link(found: re.Match[str]) -> str:
        """What only the built site has is named, and not linked."""
        words, path, anchor = found.groups("")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page.path), path))
        if path and target.removesuffix(".md") not in copied:
            return words
        return f"[{words}]({posixpath.basename(path)}{anchor})"

    def prose(text: str) -> str:
        text = _LINK.sub(link, _FRAME.sub("", text))
        text = _CAPTION.sub(r'<a name="\1"></a>**\2**\3', text)
        text = _HEADING.sub(r'\1 <a name="\2"></a>', text)
        text = SLOT.sub(lambda slot: page.fragments[int(slot[1])].html, text)
        return re.sub(r"\n{3,}", "\n\n", re.sub(r"</?data\b[^>]*>", "", text))

    parts = _FENCE.split(page.text)
    parts[::2] = map(prose, parts[::2])
    note = f"<!-- Edit {shown(page.source)}, then run `make manual`. -->"
    return f"{note}\n\n{''.join(parts).strip()}\n"


if __name__ == "__main__":
    for file, text in plain_copies().items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8", newline="\n")
    print(f"Wrote {shown(FOLDER)}/.")
