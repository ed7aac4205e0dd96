"""One MkDocs build per language, and the page that leads to them."""

import os
import tempfile
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.structure.pages import Page as BuiltPage

from leafsum.course.publish.config import explaining, read_config
from leafsum.course.publish.plugin import Finisher
from leafsum.course.publish.release import read_release, sitemap
from leafsum.course.publish.search import finish_index
from leafsum.course.render.citations import Citation, Release
from leafsum.course.render.page import Edition
from leafsum.errors import blame
from leafsum.figures.assets import assets
from leafsum.model.referee import xgboost_version
from leafsum.resources import ROOT, TEMPLATES
from leafsum.text.locale import Locale, load_locales

_CONFIG = ROOT / "mkdocs.yml"


def publish_edition(edition: Edition, site: Path) -> None:
    """Builds site/LANGUAGE."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    folder = site / edition.locale.language
    base = read_config(_CONFIG)
    release = read_release(base)
    with blame(_CONFIG):
        settings = _settings(base, edition, release)
    files = assets(edition.locale)
    for page in edition.pages:
        files |= page.files
    with tempfile.TemporaryDirectory() as sources:
        _write(Path(sources), {page.path: page.text.encode() for page in edition.pages})
        with explaining(_CONFIG, edition.locale.language):
            config = load_config(str(_CONFIG), docs_dir=sources, site_dir=str(folder), **settings)
            config.theme.static_templates.clear()  # its 404 page and sitemap know one language
            config.plugins["leafsum"] = Finisher(edition)
            build(config)
    _write(folder, files)
    finish_index(folder)
    if release.address:
        _write(site, {"sitemap.xml": sitemap(release, edition).encode()})


def publish_entrance(locales: Sequence[Locale], name: str, site: Path) -> None:
    text = locales[0].html("page/entrance.html", locales=locales, name=name)
    _write(site, {"index.html": text.encode()})


def publish_draft_home(edition: Edition, site: Path) -> None:
    """The entrance and the logo lead to the home page, so a draft's first page stands in."""
    first = Path(edition.pages[0].path).with_suffix(".html").as_posix()
    text = edition.locale.html("page/redirect.html", target=first, version=version("leafsum"))
    _write(site / edition.locale.language, {"index.html": text.encode()})


def publish_former_pages(example: Path) -> None:
    """The example report's parts were published as pages of their own, which others link to."""
    for language, locale in load_locales().items():
        for page in ("index", "rows", "features", "trees", "ties"):
            part = "overview" if page == "index" else page
            text = locale.html("report/former.html", part=part)
            _write(example / language, {f"{page}.html": text.encode()})


def course_release() -> Release:
    return read_release(read_config(_CONFIG))


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _settings(base: dict[str, Any], edition: Edition, release: Release) -> dict[str, Any]:
    """What differs from mkdocs.yml for this language."""
    locale = edition.locale
    theme = base["theme"] | {"language": locale.language, "custom_dir": str(TEMPLATES / "theme")}
    for palette in theme["palette"]:
        palette["toggle"]["name"] = locale.t(palette["toggle"]["name"])
    # Importing mkdocs-jupyter is slow, and a draft may have no notebook.
    has_notebook = any(page.path.endswith(".ipynb") for page in edition.pages)
    plugins = {
        name: options
        for name, options in base["plugins"].items()
        if has_notebook or name != "mkdocs-jupyter"
    }
    others = [language for language in edition.languages if language != locale.language]
    extra = {
        "alternate": bool(others),  # not a list, for which Material would fetch sitemaps
        "others": others,
        "t": locale.t,
        "cite": _citer(release, edition),
        "versions": {"leafsum": version("leafsum"), "xgboost": xgboost_version()},
    }
    return {
        "site_name": edition.name,
        "site_author": release.author,
        "site_url": "",  # MkDocs would take it for this language's own folder
        "nav": _menu(edition),
        "theme": theme,
        "plugins": plugins,
        "hooks": [],
        "extra": base["extra"] | extra,
    }


def _citer(release: Release, edition: Edition) -> Callable[[BuiltPage], Citation]:
    titles = {page.path: page.title for page in edition.pages}  # the menu's may be numbered
    language = edition.locale.language
    return lambda page: Citation(release, language, page.file.dest_uri, titles[page.file.src_uri])


def _menu(edition: Edition) -> list[Any]:
    menu: list[Any] = []
    for section in edition.sections:
        first = section.first_number
        entries = [
            {page.title if first is None else f"{first + index}. {page.title}": page.path}
            for index, page in enumerate(section.pages)
        ]
        menu += [{section.title: entries}] if section.title else entries
    return menu
