"""The little that must happen inside an MkDocs build."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader
from jinja2.bccache import Bucket, BytecodeCache
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as BuiltPage
from mkdocs.structure.toc import AnchorLink

from leafsum.course.render.page import SLOT, Edition

# Source maps, and the theme's own search and icon.
_UNUSED = re.compile(r"assets/(.*\.map|javascripts/(lunr|workers)/.*|images/favicon.png)")


class _Compiled(BytecodeCache):
    """The theme's templates, so that a second build in one process need not compile them."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


class _ThemeLoader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs asks in order to copy the assets. A full list has over ten thousand icons."""
        assets = FileSystemLoader([Path(folder, "assets") for folder in self.searchpath])
        return [f"assets/{name}" for name in assets.list_templates()]


class Finisher(BasePlugin):
    def __init__(self, edition: Edition) -> None:
        self.pages = {page.path: page for page in edition.pages}

    def on_config(self, config: Any) -> None:
        environment = config.theme.get_env()
        environment.loader = _ThemeLoader(config.theme.dirs)
        environment.bytecode_cache = _COMPILED
        config.theme.get_env = lambda: environment

    def on_files(self, files: Files, /, *, config: Any) -> Files:
        return Files(file for file in files if not _UNUSED.fullmatch(file.src_uri))

    @event_priority(-50)
    def on_page_content(self, html: str, /, *, page: BuiltPage, config: Any, files: Files) -> str:
        if not page.file.src_uri.endswith(".ipynb"):
            return html
        # mkdocs-jupyter inlines half a megabyte of styles, and scripts from other hosts.
        html = re.sub(r"(?s)<(script|style)\b.*?</\1>|<!--.*?-->", "", html)
        html = re.sub(r'(?s)<a class="anchor-link".*?</a>', "", html)
        html = re.sub(r"(?s)<clipboard-copy.*?</clipboard-copy>", "", html)
        html = re.sub(r'(?s)<div class="clipboard-copy-txt".*?</div>', "", html)
        # It also gives Chinese headings no anchor, or not that of the other language.
        anchors = self.pages[page.file.src_uri].anchors
        remaining = iter(anchors)
        for entry, anchor in zip(_flat(page.toc.items), anchors, strict=True):
            entry.id = anchor
        return re.sub(r"<(h[1-6])\b[^>]*>", lambda tag: f'<{tag[1]} id="{next(remaining)}">', html)

    @event_priority(-50)
    def on_post_page(self, output: str, /, *, page: BuiltPage, config: Any) -> str:
        # From 0.27, mkdocs-jupyter adds to every page a loader that calls another host.
        output = re.sub(r"(?s)<script data-mkdocs-jupyter-mathjax\b.*?</script>\n?", "", output)
        fragments = self.pages[page.file.src_uri].fragments
        return SLOT.sub(lambda slot: fragments[int(slot[1])].html, output)


def _flat(entries: list[AnchorLink]) -> Iterator[AnchorLink]:
    for entry in entries:
        yield entry
        yield from _flat(entry.children)
