"""Lets a page that was opened from file:// save the files that it offers.

There a browser ignores `download` and shows the file, and a script may not read it. A script may
load another script, so each such file gets a packed twin, which course/downloads.js unpacks.
"""

import base64
import gzip
import html
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from leafsum.course.render.page import Edition

# Other kinds of file are saved anyway, or open in a viewer that can save them.
_LINK = re.compile(r'<a\b(?=[^>]*\sdownload\b)[^>]*\shref="([^":]*\.(?:ipynb|py|json|csv|txt))"')


def pack_downloads(site: Path, editions: Sequence[Edition]) -> None:
    """Writes downloads/PATH.js for each PATH that a page offers."""
    site = site.resolve()
    offered = set()
    for edition in editions:
        for page in edition.pages:
            built = page.built(site / edition.locale.language)
            for link in _LINK.findall(built.read_text("utf-8")):
                offered.add((built.parent / unquote(html.unescape(link))).resolve())
    shutil.rmtree(site / "downloads", ignore_errors=True)
    for file in offered:
        if file.is_file() and file.is_relative_to(site):  # the check of links names the others
            packed = base64.b64encode(gzip.compress(file.read_bytes(), mtime=0)).decode()
            twin = site / "downloads" / f"{file.relative_to(site)}.js"
            twin.parent.mkdir(parents=True, exist_ok=True)
            twin.write_text(f'document.currentScript.packed = "{packed}";\n', "utf-8")
