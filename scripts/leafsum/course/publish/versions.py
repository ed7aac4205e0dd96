"""Adds a built site to the gh-pages branch, beside the versions that are already there.

VERSION/        a whole site, whose pages never change again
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

from leafsum.course.kit.archive import OFFLINE_COPY, without_offline_copy
from leafsum.errors import InputError
from leafsum.resources import LANGUAGES
from leafsum.text.locale import html_environment

log = logging.getLogger("leafsum")

_PAGES = "refs/heads/gh-pages"
_GITHUB_LIMIT = 10**9  # bytes, in a whole Pages site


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
            if "github" in _git("ls-remote", "--get-url", "--", remote):
                _fit_github(draft, latest)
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
    if f"{version}/{OFFLINE_COPY}" not in _sizes(draft):
        files = without_offline_copy(files)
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


def _sizes(draft: str) -> dict[str, int]:
    entries = _git("ls-tree", "-r", "-z", "--long", "--full-tree", draft).split("\0")[:-1]
    described = (entry.split("\t", 1) for entry in entries)
    return {name: int(about.split()[-1]) for about, name in described if " blob " in about}


def _fit_github(draft: str, latest: str) -> None:
    """Past its limit Pages deploys nothing. An old zip can go: it only repeats its folder."""
    older = sorted({str(entry.version) for entry in list_versions(draft)} - {latest}, key=Version)
    while (total := sum((sizes := _sizes(draft)).values())) > _GITHUB_LIMIT:
        oldest = next((each for each in older if f"{each}/{OFFLINE_COPY}" in sizes), None)
        if not oldest:
            raise InputError(
                f"Nothing was published: the site would take {total / 1e6:,.0f} MB, and GitHub "
                f"Pages stops at {_GITHUB_LIMIT / 1e6:,.0f}. Name another host with --remote, "
                "or delete an old version from gh-pages and from its versions.json."
            )
        pages = (f"{oldest}/{language}/trainers.html" for language in LANGUAGES)
        offers = {page: git_utils.read_file(draft, page) for page in pages if page in sizes}
        with Commit(draft, f"Drop the offline zip of version {oldest}") as commit:
            commit.delete_files([f"{oldest}/{OFFLINE_COPY}"])
            for page, content in without_offline_copy(offers).items():
                commit.add_file(FileInfo(page, content))
        log.info("To fit GitHub Pages, version %s no longer offers its offline zip.", oldest)


def _rank(version: str) -> tuple[bool, Version]:
    """Any finished version comes before any preview."""
    return not Version(version).is_prerelease, Version(version)


def _redirect(place: str, version: str, page: str) -> bytes:
    target = posixpath.join("../" * place.count("/"), version, page)
    template = html_environment().get_template("page/redirect.html")
    return template.render(target=target, version=version).encode()
