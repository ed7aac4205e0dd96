"""Two published versions, under a sub-path of a plain web server."""

import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from leafsum.course.publish.versions import publish
from releases import PAGES, Remote, build

pytestmark = pytest.mark.xdist_group("versions")

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
FILLER = "Filler.\n\n" * 60


def lesson(answer):
    return {"lessons/sum": f"# Why? {{#top}}\n\n{FILLER}## It is {answer} {{#sum}}\n\n{FILLER}"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="module")
def address(folder):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        address = f"http://127.0.0.1:{server.server_port}/team/course"
        remote = Remote(folder)
        newer = lesson(42) | {"lessons/new": "# New {#top}"}
        for version, pages in [("1.0.0", lesson(41)), ("1.1.0", newer)]:
            site = build(folder / f"built-{version}", PAGES | pages, version, address)
            publish(site, repository=remote.clone())
        remote.host(folder / "team" / "course")
        threading.Thread(target=server.serve_forever).start()
        yield address
        server.shutdown()


@pytest.mark.parametrize("style", ["BibTeX", "APA", "GB/T 7714"])
def test_a_citation_of_the_first_version_leads_to_its_numbers(visit, folder, address, style):
    page = visit(folder / "built-1.0.0" / "zh" / "lessons" / "sum.html", **CLIPBOARD)
    page.get_by_text("引用本页").click()
    page.get_by_role("button", name=style).click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.count("\n") == (6 if style == "BibTeX" else 0)
    assert bool(re.search(r"\)\[\d{4}-\d\d-\d\d\]\. ", copied)) == (style == "GB/T 7714")
    page.goto(re.search(r"http\S+\.html", copied)[0] + "#sum")
    expect(page.locator("#sum")).to_contain_text("It is 41")
    expect(page.locator(".outdated")).to_be_in_viewport()
    page.locator(".outdated a").click()
    expect(page).to_have_url(f"{address}/1.1.0/zh/lessons/sum.html#sum")
    expect(page.locator("#sum")).to_contain_text("It is 42")


@pytest.mark.parametrize(
    ("asked", "reached"),
    [
        ("", "en/index.html"),
        ("latest/", "en/index.html"),
        ("latest/zh/", "zh/index.html"),
        ("latest/zh/lessons/sum.html?fig-a.row=3#sum", "zh/lessons/sum.html?fig-a.row=3#sum"),
    ],
)
def test_the_root_and_latest_lead_to_the_newest(visit, address, asked, reached):
    page = visit(f"{address}/{asked}", locale="en")
    expect(page).to_have_url(f"{address}/1.1.0/{reached}")
    expect(page.locator(".version-menu")).to_have_value("1.1.0")
    expect(page.locator(".outdated")).to_have_count(0)


@pytest.mark.parametrize(
    ("start", "reached"),
    [("lessons/sum.html#sum", "lessons/sum.html#sum"), ("lessons/new.html#top", "index.html")],
)
def test_the_menu_keeps_the_page_if_that_version_has_it(visit, address, start, reached):
    page = visit(f"{address}/1.1.0/en/{start}")
    page.get_by_label("Version", exact=True).select_option("1.0.0")
    expect(page).to_have_url(f"{address}/1.0.0/en/{reached}")


def test_a_file_or_an_unversioned_site_asks_for_no_versions(visit, folder, address):
    file = folder / "team" / "course" / "1.0.0" / "en" / "index.html"
    for target in (file, address.replace("team/course", "built-1.0.0/en/index.html")):
        page = visit(target)
        page.wait_for_load_state("networkidle")  # a failed request would fail the visit
        expect(page.locator(".version-menu, .outdated")).to_have_count(0)
