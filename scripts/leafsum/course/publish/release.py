"""Who published the course, when and where: read from mkdocs.yml, and written as a sitemap."""

import re
from collections.abc import Mapping
from datetime import date
from importlib.metadata import version
from pathlib import PurePosixPath
from typing import Any

from leafsum.course.render.citations import Release
from leafsum.course.render.page import Edition
from leafsum.errors import BuildError
from leafsum.resources import ROOT
from leafsum.text.authored import place_of_key

_ADDRESS = re.compile(r"https?://[\w.:-]+(/[\w.~%/-]*)?")


def read_release(config: Mapping[str, Any]) -> Release:
    address, day = config.get("site_url"), config["extra"].get("released")
    if address and not _ADDRESS.fullmatch(str(address)):
        raise BuildError(
            f"{_place('site_url')}: site_url is {address!r}, which cannot be cited. Write the "
            "whole address of a folder, such as https://example.org/leafsum/, or leave it blank."
        )
    if not isinstance(day, date):
        raise BuildError(
            f"{_place('released')}: released is {day!r}. Write YYYY-MM-DD, with no quotes."
        )
    return Release(config["site_author"], version("leafsum"), day, address and address.rstrip("/"))


def _place(key: str) -> str:
    return place_of_key(ROOT / "mkdocs.yml", key)


def sitemap(release: Release, edition: Edition) -> str:
    """Every page in every language. Any edition will do, since all have the same pages."""
    paths = [str(PurePosixPath(page.path).with_suffix(".html")) for page in edition.pages]
    twins = [{code: release.url(code, path) for code in edition.languages} for path in paths]
    return edition.locale.html("page/sitemap.xml", twins=twins, day=release.date)
