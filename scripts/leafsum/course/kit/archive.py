"""Zip files whose bytes depend only on what they hold."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

# The zip cannot hold itself, so its copy of the trainers' page must not offer it.
_OWN_LINK = re.compile(rb'(?s)<li>(?:(?!<li>).)*?href="[^"]*leafsum-offline\.zip".*?</li>')


def zipped(files: Mapping[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Unix, readable
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def write_offline_copy(site: Path, folder: str) -> None:
    """The whole site, which unpacks into `folder`. Its languages link to each other."""
    files = {}
    for name in sorted(path.relative_to(site).as_posix() for path in site.rglob("*")):
        if (site / name).is_file():
            content = (site / name).read_bytes()
            is_offer = name.endswith("/trainers.html")
            files[f"{folder}/{name}"] = _OWN_LINK.sub(b"", content) if is_offer else content
    (site / "leafsum-offline.zip").write_bytes(zipped(files))
