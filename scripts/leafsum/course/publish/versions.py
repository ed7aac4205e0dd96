"""Adds a built site to the gh-pages branch, beside the versions that are already there.

VERSION/        a whole site, which never changes again
latest/         a redirect for each page of the newest version, and copies of its other files
versions.json   each version and its pages, for the version menu
"""

import logging
import posixpath
import re
import subprocess
import uuid
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from mike import git_utils
from mike.commands import list_versions, make_nojekyll, versions_to_file_info
from mike.git_utils import Commit, FileInfo, GitError
from packaging.version import Version

from leafsum.errors import InputError
from leafsum.resources import LANGUAGES
from leafsum.text.locale import html_environment

log = logging.getLogger("leafsum")

_PAGES = "refs/heads/gh-pages"


def publish(site: Path, remote: str = "origin", repository: Path = Path()) -> str:
    """Pushes from `repository`, whose files and branches stay as they are. Says what it did."""
    version = _cited_version(site)
    files = _read(site)
    try:
        with chdir(repository), _draft_of(remote) as draft:
            if git_utils.has_branch(draft) and _git("ls-tree", draft, "--full-tree", version):
                _demand_the_same(draft, version, files)
                return f"Version {version} is already published, with the same content."
            latest = _add(draft, version, files)
            _git("push", "--", remote, f"refs/heads/{draft}:{_PAGES}")
    except GitError as error:
        raise InputError(
            f"Nothing was published: {error}\nRun this in a git checkout that has a user.name and "
            f"a user.email, and may push to {remote!r}. If someone has just published, try again."
        ) from error
    if "sitemap.xml" not in files:
        log.warning("The citations give no address, since site_url is blank in mkdocs.yml.")
    return f"Published version {version} to gh-pages on {remote}. The latest is {latest}."


def demand_remote(remote: str) -> None:
    """Asked before the build, which takes a while."""
    try:
        _git("ls-remote", "--", remote, _PAGES)
    except GitError as error:
        raise InputError(
            f"Cannot reach the git remote {remote!r}: {error}\nRun this in a git checkout, and add "
            "the remote with 'git remote add', or name another with --remote."
        ) from error


def _cited_version(site: Path) -> str:
    """The folder must be the one that the site's own citations name."""
    home = site / LANGUAGES[0] / "index.html"
    text = home.read_text("utf-8") if home.is_file() else ""
    if found := re.search(r'<meta name="version" content="(\d[\w.+!]*)"', text):
        return found[1]
    raise InputError(f"{site} is not a built course. Run 'make publish', which builds it first.")


def _read(site: Path) -> dict[str, bytes]:
    # Hidden files are a file manager's litter, or the build's own notes.
    found = (path for path in sorted(site.rglob("[!.]*")) if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in found}


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise GitError(f"git {arguments[0]} failed", done.stderr)
    return done.stdout


@contextmanager
def _draft_of(remote: str) -> Iterator[str]:
    """A passing branch that starts as the remote's gh-pages, since a local one may be stale.

    It is in the user's own repository, for the sake of the credentials that are set there.
    """
    draft = f"leafsum-publish-{uuid.uuid4().hex}"
    exists = _git("ls-remote", "--", remote, _PAGES)
    try:
        if exists:
            _git("fetch", "--no-tags", "--", remote, f"{_PAGES}:refs/heads/{draft}")
        yield draft
    finally:
        _git("update-ref", "-d", f"refs/heads/{draft}")


def _replace(commit: Commit, folder: str, files: dict[str, bytes]) -> None:
    commit.delete_files([folder])
    for name, content in files.items():
        commit.add_file(FileInfo(f"{folder}/{name}", content))


def _demand_the_same(draft: str, version: str, files: dict[str, bytes]) -> None:
    with Commit(draft, "Compare", allow_empty=True) as commit:
        _replace(commit, version, files)
    if changed := _git("diff-tree", "-r", "--name-only", f"{draft}^", draft).splitlines():
        raise InputError(
            f"Version {version} is already published with other content ({changed[0]} is the first "
            f"of {len(changed)} differences). Readers cite it, so it cannot change. Raise the "
            "version in pyproject.toml and CITATION.cff, and publish that."
        )


def _add(draft: str, version: str, files: dict[str, bytes]) -> str:
    """Commits a new version, and returns the latest."""
    versions = list_versions(draft)
    holder = versions.find("latest")
    latest = max(version, holder[0], key=_rank) if holder else version
    pages = [name for name in files if name.endswith(".html")]
    aliases = ["latest"] if latest == version else []
    versions.add(version, aliases=aliases, update_aliases=True).properties = {"pages": pages}
    with Commit(draft, f"Publish version {version}") as commit:
        _replace(commit, version, files)
        commit.add_file(versions_to_file_info(versions))
        commit.add_file(make_nojekyll())
        if latest == version:
            # Not a symbolic link: few hosts follow one, and readers should see a lasting address.
            redirects = {page: _redirect(f"latest/{page}", version, page) for page in pages}
            _replace(commit, "latest", files | redirects)
            commit.add_file(FileInfo("index.html", _redirect("index.html", version, "index.html")))
            if "sitemap.xml" in files:
                commit.add_file(FileInfo("sitemap.xml", files["sitemap.xml"]))
    return latest


def _rank(version: str) -> tuple[bool, Version]:
    """Any finished version comes before any preview."""
    return not Version(version).is_prerelease, Version(version)


def _redirect(place: str, version: str, page: str) -> bytes:
    target = posixpath.join("../" * place.count("/"), version, page)
    template = html_environment().get_template("page/redirect.html")
    return template.render(target=target, version=version).encode()
