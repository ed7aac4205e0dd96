"""Publishing, against a bare repository on disk."""

import json
import shutil

import pytest
import xgboost as xgb

import leafsum
from leafsum.course.publish import versions
from leafsum.course.publish.versions import publish
from leafsum.errors import InputError
from pages import contents_of, differing
from releases import Remote, build, git
from reports import fitted, people

pytestmark = pytest.mark.xdist_group("publishing")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("built") / "site", address="https://example.org/course")


@pytest.fixture
def release(built, tmp_path):
    def copy(version):
        site = shutil.copytree(built, tmp_path / version)
        for page in [*site.rglob("*.html"), site / "sitemap.xml"]:
            page.write_bytes(page.read_bytes().replace(b"1.0.0", version.encode()))
        (site / "kit").mkdir()
        (site / "kit" / "课程 1.pdf").write_bytes(b"%PDF\r\n\0\xff" + version.encode())
        return site

    return copy


@pytest.fixture
def remote(tmp_path):
    return Remote(tmp_path)


def listed(host):
    entries = json.loads((host / "versions.json").read_text())
    return {entry["version"]: entry["aliases"] for entry in entries}


def test_a_fresh_clone_adds_a_version_and_keeps_the_first(remote, release, tmp_path):
    first, second = release("0.9.0"), release("0.10.0")
    publish(first, repository=remote.clone())
    assert "latest is 0.10.0" in publish(second, repository=remote.clone())
    host = remote.host(tmp_path / "host")
    assert differing(host / "0.9.0", first) == differing(host / "0.10.0", second) == []
    assert list(listed(host).items()) == [("0.10.0", ["latest"]), ("0.9.0", [])]
    assert contents_of(host / "latest").keys() == contents_of(second).keys()
    assert differing(host / "latest" / "kit", second / "kit") == []
    assert (host / "sitemap.xml").read_bytes() == (second / "sitemap.xml").read_bytes()
    assert (host / ".nojekyll").is_file()


def test_the_same_content_again_changes_nothing(remote, release):
    site = release("1.0.0")
    publish(site, repository=remote.clone())
    before = remote.head()
    (site / ".DS_Store").write_text("litter")
    assert "already published" in publish(site, repository=remote.clone())
    assert remote.head() == before


@pytest.mark.parametrize("change", ["edit", "add", "remove"])
def test_other_content_over_a_version_is_refused(remote, release, change):
    site, clone = release("1.0.0"), remote.clone()
    publish(site, repository=clone)
    before = remote.head()
    file = site / "zh" / ("new.html" if change == "add" else "index.html")
    file.unlink() if change == "remove" else file.write_text("Other numbers")
    with pytest.raises(InputError, match=rf"1.0.0/zh/{file.name}.*Raise the version"):
        publish(site, repository=clone)
    assert remote.head() == before
    assert "leafsum" not in git(clone, "for-each-ref")


@pytest.mark.parametrize("later", ["1.9.1", "3.0.0rc1"])
def test_an_older_version_or_a_preview_leaves_latest_alone(remote, release, tmp_path, later):
    clone = remote.clone()
    publish(release("2.0.0"), repository=clone)
    assert "latest is 2.0.0" in publish(release(later), repository=clone)
    changed = git(remote.path, "diff", "--name-only", "-z", "gh-pages^", "gh-pages")
    assert {name.split("/")[0] for name in changed.split("\0")[:-1]} == {later, "versions.json"}
    assert listed(remote.host(tmp_path / "host")) == {"2.0.0": ["latest"], later: []}


def test_the_checkout_and_a_hosts_own_files_are_untouched(remote, release, tmp_path):
    clone = remote.clone()
    git(clone, "branch", "gh-pages")  # stale, and never to be pushed
    publish(release("1.0.0"), repository=remote.clone())
    owner = remote.host(tmp_path / "owner")
    (owner / "CNAME").write_text("example.org")
    git(owner, "add", "CNAME")
    git(owner, "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Name")
    git(owner, "push")
    (clone / "README.md").write_text("Staged\n")
    git(clone, "add", "README.md")
    (clone / "README.md").write_text("Unsaved\n")

    def state():
        questions = ["status --short --branch", "diff", "diff --cached", "branch --verbose"]
        return [git(clone, *question.split()) for question in questions]

    before = state()
    publish(release("1.1.0"), repository=clone)
    assert state() == before
    host = remote.host(tmp_path / "host")
    assert (host / "CNAME").is_file() and not (host / "README.md").exists()


def test_a_version_published_meanwhile_is_not_lost(remote, release, tmp_path, monkeypatch):
    add, ours, clone = versions._add, release("1.1.0"), remote.clone()

    def overtaken(*arguments):
        monkeypatch.undo()
        publish(release("1.0.0"), repository=remote.clone())
        return add(*arguments)

    monkeypatch.setattr(versions, "_add", overtaken)
    with pytest.raises(InputError, match="try again"):
        publish(ours, repository=clone)
    publish(ours, repository=clone)
    assert list(listed(remote.host(tmp_path / "host"))) == ["1.1.0", "1.0.0"]


def test_old_zips_make_room_on_github_and_pages_never_do(release, tmp_path, monkeypatch):
    (tmp_path / "github").mkdir()
    remote, sites = Remote(tmp_path / "github"), [release(f"{n}.0.0") for n in (1, 2, 3, 4)]
    clone, offer = remote.clone(), '<li><a href="../leafsum-offline.zip">Zip</a></li>'
    for site in sites:
        (site / "leafsum-offline.zip").write_bytes(bytes(200_000))
        (site / "zh" / "trainers.html").write_text(f"<li>Slides</li>{offer}")
    size = sum(map(len, contents_of(sites[0]).values()))
    pages = sum(file.stat().st_size for file in sites[0].rglob("*.html"))
    # Three versions and latest/, less half a zip.
    monkeypatch.setattr(versions, "_GITHUB_LIMIT", 4 * size - pages - 100_000)
    for site in sites[:3]:
        publish(site, repository=clone)
    host = remote.host(tmp_path / "host")
    assert differing(host / "1.0.0", sites[0]) == ["leafsum-offline.zip", "zh/trainers.html"]
    assert (host / "1.0.0" / "zh" / "trainers.html").read_text() == "<li>Slides</li>"
    assert differing(host / "2.0.0", sites[1]) == differing(host / "3.0.0", sites[2]) == []
    assert "already published" in publish(sites[0], repository=clone)
    before = remote.head()
    with pytest.raises(InputError, match=r"Nothing was published.*GitHub Pages stops at"):
        publish(sites[3], repository=clone)
    assert remote.head() == before


def test_a_missing_remote_is_named(remote, built):
    with pytest.raises(InputError, match=r"(?s)Nothing was published.*push to 'elsewhere'"):
        publish(built, "elsewhere", remote.clone())


def test_a_missing_identity_is_named(remote, built, monkeypatch, tmp_path):
    clone = remote.clone()
    git(clone, "config", "--remove-section", "user")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "none"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.delenv("GIT_COMMITTER_NAME", raising=False)
    with pytest.raises(InputError, match=r"Nothing was published.*user.name"):
        publish(built, repository=clone)


def test_a_users_report_is_never_published(remote, tmp_path):
    X, score = people()
    report = leafsum.explain(fitted(xgb.XGBRegressor, X, score), X, out=tmp_path / "report").path
    for site in (report, tmp_path / "nothing"):
        with pytest.raises(InputError, match="not a built course"):
            publish(site, repository=remote.clone())
    assert "gh-pages" not in git(remote.path, "branch")
