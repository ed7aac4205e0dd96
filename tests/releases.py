"""Small real sites of a chosen version and address, and a remote to publish them to."""

import subprocess
from unittest.mock import patch

import yaml

from leafsum.course.publish import site
from leafsum.course.render.page import Edition, Section
from leafsum.course.render.prose import render_page
from leafsum.resources import LANGUAGES, ROOT
from leafsum.text.locale import load_locales

PAGES = {"index": "# Home {#top}", "lessons/sum": "# Why? {#top}"}


def build(out, pages=PAGES, version="1.0.0", address=None, **values):
    """`pages` maps a page's name to its Markdown, which serves for both languages."""
    sources = out.with_name(f"{out.name}-sources")
    sources.mkdir(parents=True)
    config = yaml.safe_load((ROOT / "mkdocs.yml").read_text("utf-8")) | {"site_url": address}
    (sources / "mkdocs.yml").write_text(yaml.safe_dump(config), "utf-8")
    locales = list(load_locales().values())
    with (
        patch.object(site, "_CONFIG", sources / "mkdocs.yml"),
        patch("leafsum.course.publish.release.version", return_value=version),
    ):
        for locale in locales:
            rendered = []
            for name, text in pages.items():
                (sources / "page.md").write_text(text, "utf-8")
                rendered.append(render_page(sources / "page.md", f"{name}.md", locale, values))
            edition = Edition(locale, "leafsum", [Section(None, rendered, 1)], LANGUAGES)
            site.publish_edition(edition, out)
    site.publish_entrance(locales, "leafsum", out)
    return out


def git(folder, *arguments):
    done = subprocess.run(["git", *map(str, arguments)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Remote:
    """A bare repository on disk, with one commit on main."""

    def __init__(self, folder):
        self.folder, self.path, self.clones = folder, folder / "remote.git", 0
        git(folder, "init", "--bare", "--initial-branch=main", self.path)
        first = self.clone()
        (first / "README.md").write_text("Source\n")
        git(first, "add", "README.md")
        git(first, "commit", "-m", "Start")
        git(first, "push", "origin", "HEAD:main")

    def clone(self):
        """As CI makes one: shallow, and of main alone."""
        self.clones += 1
        place = self.folder / f"clone-{self.clones}"
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        git(self.folder, "clone", *identity, "--depth=1", self.path.as_uri(), place)
        return place

    def head(self):
        return git(self.path, "rev-parse", "gh-pages")

    def host(self, place):
        """The files that a web server would be given."""
        git(self.folder, "clone", "--branch=gh-pages", self.path, place)
        return place
