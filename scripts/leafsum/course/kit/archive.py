"""Zip files whose bytes depend only on what they hold."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

OFFLINE_COPY = "leafsum-offline.zip"
_OWN_LINK = re.compile(rb'(?s)<li>(?:(?!<li>).)*?href="[^"]*leafsum-offline\.zip".*?</li>')


def zipped(files: Mapping[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Unix, readable
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def without_offline_copy(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A site's files, less the zip and the trainers' links to it."""
    return {
        name: _OWN_LINK.sub(b"", content) if name.endswith("/trainers.html") else content
        for name, content in files.items()
        if name != OFFLINE_COPY
    }


def write_offline_copy(site: Path, folder: str) -> None:
    """The whole site, which unpacks into `folder`. Its languages link to each other."""
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    files = without_offline_copy({name: (site / name).read_bytes() for name in names})
    inside = {f"{folder}/{name}": content for name, content in files.items()}
    (site / OFFLINE_COPY).write_bytes(zipped(inside))
