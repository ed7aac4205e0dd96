"""A figure's link, downloads and embed snippet, on pages opened from a file."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from figure_pages import deep, penguins
from leafsum.figures.assets import chart_styles
from leafsum.resources import TEMPLATES
from releases import build

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
NAMES = ["=1+1", '花瓣 "a", <b>', "@x", "-2+3"]
PAGE = """# Question {#top}

{% call figure("bars", draw.bars(names, {"v": [1, -2, 3, 4]}, x_label="x"), alt="Bars") %}
Four bars.
{% endcall %}

{% call table("sums") %}
Sums.

{{ grid(["name", "sum"], [["=A1", -1234.5 | num(1)], ["1,2", 0.25 | signed(2)]]) }}
{% endcall %}

{% call figure("live", draw.explorer(explained), alt="Live") %}A row.{% endcall %}
"""
BIRDS = """# Birds {#top}

{% call figure("row", draw.explorer(birds, 30, outputs=species), alt="A row") %}
An Adelie. See {{ ref("fig-tree") }}.
{% endcall %}

{% call figure("tree", draw.tree_browser(birds, row=30, outputs=species), alt="A tree") %}
The first tree.
{% endcall %}
"""
EXPLAINED = deep(4, 5, 3)
OTHER_ROW = int(abs(EXPLAINED.margin - EXPLAINED.margin[0]).argmax())  # ties are common


def make(folder, **options):
    return build(folder / "site", {"page": PAGE}, names=NAMES, explained=EXPLAINED, **options)


@pytest.fixture(scope="module")
def birds(tmp_path_factory):
    values = {"birds": penguins(), "species": ["Adelie", "Chinstrap", "Gentoo"]}
    return (
        build(tmp_path_factory.mktemp("birds") / "site", {"page": BIRDS}, **values) / "en/page.html"
    )


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return make(tmp_path_factory.mktemp("tools"))


def download(page, figure, tool):
    with page.expect_download() as started:
        page.locator(f"#{figure} [data-tool={tool}]").click()
    credit = "-leafsum-1.0.0-CC-BY-4.0" if tool == "csv" else ""
    assert re.fullmatch(rf"page-{figure}-(en|zh){credit}\.{tool}", started.value.suggested_filename)
    return started.value.path().read_bytes()


def rows(page, figure):
    content = download(page, figure, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def words(svg):
    texts = ElementTree.fromstring(svg).findall(".//{*}text")
    return " ".join((text.text or "").strip() for text in texts)


def copied(page, figure, tool):
    page.locator(f"#{figure} [data-tool={tool}]").click()
    return page.evaluate("navigator.clipboard.readText()")


def margin(scope):
    return scope.locator("output[name=margin]")


def moved(visit, site):
    """The page, with its live figure on another row than at first."""
    page = visit(site / "en" / "page.html", **CLIPBOARD)
    first = margin(page).inner_text()
    page.locator("#fig-live .stepper input").fill(str(OTHER_ROW))
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"fig-live.row={OTHER_ROW}"))
    expect(margin(page)).not_to_have_text(first)
    return page


def test_a_picture_stands_alone_in_light_colours(visit, site):
    dark = visit(site / "zh" / "page.html", color_scheme="dark")
    svg = download(dark, "fig-bars", "svg")
    assert svg == download(visit(site / "zh" / "page.html"), "fig-bars", "svg")
    assert b"var(" not in svg and b"class=" not in svg
    assert all(part in words(svg) for part in [*NAMES, "图 1", "Four bars.", "1.0.0", "CC BY 4.0"])
    picture = Image.open(io.BytesIO(download(dark, "fig-bars", "png"))).convert("RGBA")
    commonest = [colour for _, colour in sorted(picture.getcolors(10**6), reverse=True)]
    assert picture.width == 1920 and commonest[0] == (255, 255, 255, 255)
    assert (11, 106, 168, 255) in commonest[1:3]  # the light palette's blue


def test_a_picture_for_a_slide_has_no_caption(visit, site):
    ask = "figure => Leafsum.picture(figure, {caption: false})"
    made = visit(site / "en" / "page.html").locator("#fig-bars").evaluate(ask)
    assert made["png"].startswith("data:image/png;base64,")
    assert NAMES[0] in words(made["svg"]) and "Four bars" not in words(made["svg"])


def test_a_picture_carries_every_property_that_charts_are_styled_with():
    script = (TEMPLATES / "scripts" / "tools" / "picture.js").read_text("utf-8")
    carried = {*re.findall(r"INHERITED = `([^`]+)`", script)[0].split()}
    carried |= {"display", "white-space", "opacity", "rotate", "vector-effect"}
    dispensable = {"cursor", "font-variant-numeric", "pointer-events", "touch-action", "outline"}
    used = set(re.findall(r"[{;]\s*([a-z][a-z-]*):", re.sub(r"(?s)/\*.*?\*/", "", chart_styles())))
    assert "fill" in used and used - carried - dispensable == set()


def test_csv_keeps_numbers_as_numbers_and_formulas_as_text(visit, site):
    page = visit(site / "en" / "page.html")
    expected = [["'=1+1", "1"], [NAMES[1], "-2"], ["'@x", "3"], ["'-2+3", "4"]]
    assert rows(page, "fig-bars")[1:] == expected
    assert rows(page, "table-sums") == [["name", "sum"], ["'=A1", "-1234.5"], ["1,2", "+0.25"]]
    expect(page.locator("#table-sums button")).to_have_text(["Link", "CSV"])
    expect(page.locator("#fig-bars button")).to_have_text(["Link", "SVG", "PNG", "CSV"])


def test_a_live_figure_downloads_and_links_as_it_is_shown(visit, site):
    page, fresh = moved(visit, site), visit(site / "en" / "page.html")
    shown = page.locator("#fig-live svg.chart").evaluate("(chart) => chart.outerHTML")
    assert words(shown) in words(download(page, "fig-live", "svg"))
    assert words(shown) not in words(download(fresh, "fig-live", "svg"))
    assert rows(page, "fig-live") != rows(fresh, "fig-live")
    other = visit(copied(page, "fig-live", "link"))
    expect(margin(other)).to_have_text(margin(page).inner_text())
    expect(other.locator("#fig-live")).to_be_in_viewport()


def test_a_download_says_its_row_class_edits_and_tree(visit, birds):
    page = visit(birds)
    assert "An Adelie." in words(download(page, "fig-row", "svg"))
    page.fill("[name=bill_length_mm]", "55")
    page.fill("#fig-tree .stepper.tree input", "4")
    said = words(download(page, "fig-row", "svg"))
    predicted = page.locator(".likeliest [name=prediction]").inner_text()
    assert f"Row 30, edited, for Chinstrap: the prediction is {predicted}." in said
    assert "bill_length_mm from 39.5 to 55" in said and "An Adelie." not in said
    assert all(part in said for part in ("Gentoo", "Bias", "Later trees (4)", "CC BY 4.0"))

    _, *lines = rows(page, "fig-row")
    assert {line[0] for line in lines} == {"Row 30, edited"}
    named = {line[3]: line[1:2] + line[4:6] for line in lines}
    assert named["island"] == ["Chinstrap", "Dream", ""]
    assert named["bill_length_mm"] == ["Chinstrap", "55", "39.5"]
    shown = float(page.locator(".likeliest [name=margin]").get_attribute("data-value"))
    for part in ("feature by feature", "tree by tree"):
        terms = [float(line[6]) for line in lines if line[2].endswith(part)]
        assert sum(terms) == pytest.approx(shown, abs=1e-5)

    said = words(download(page, "fig-tree", "svg"))
    assert "Tree 4, from round 1, for Chinstrap. Your values" in said and "first tree" not in said
    header, *lines = rows(page, "fig-tree")
    assert {(*line[:2],) for line in lines} == {("4", "Chinstrap")} and "edited" in header[-1]


def test_an_embeds_links_open_whole_pages_in_its_present_state(visit, birds, tmp_path):
    source = f"{birds.as_uri()}?embed=fig-row"
    (tmp_path / "blog.html").write_text(f'<iframe src="{source}" width=700 height=1200></iframe>')
    page = visit(tmp_path / "blog.html")
    frame = page.frames[1]
    frame.fill("[name=bill_length_mm]", "55")
    for link, ending in [
        (".credit a", r"\?fig-row.x1=55#fig-row"),
        ("#fig-row figcaption a:not(.number)", r"\?fig-row.x1=55#fig-tree"),
        (".entries a", r"\?fig-row.x1=55&fig-tree.tree=1&fig-tree.values=.*#fig-tree"),
    ]:
        with page.context.expect_page() as opened:
            frame.locator(link).first.click()
        expect(opened.value).to_have_url(re.compile(f"page.html{ending}$"))
        opened.value.close()
    assert frame.url == f"{source}&fig-row.x1=55"


def test_the_snippet_frames_the_figure_alone_in_its_state(visit, site, tmp_path):
    page = moved(visit, site)
    (tmp_path / "blog.html").write_text(f"<h1>Blog</h1>{copied(page, 'fig-live', 'embed')}")
    frame = visit(tmp_path / "blog.html").frames[1]
    expect(margin(frame)).to_have_text(margin(page).inner_text())
    for other in ("header", "h1", "#fig-bars", "footer", ".citing", "#fig-live .figure-tools"):
        expect(frame.locator(other)).to_be_hidden()
    expect(frame.locator(".credit")).to_contain_text("CC BY 4.0")
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")
    frame.locator(".stepper button").last.click()
    expect(margin(frame)).not_to_have_text(margin(page).inner_text())


def test_an_unknown_figure_to_embed_leaves_the_whole_page(visit, site):
    expect(visit(site / "en" / "page.html", "?embed=nothing").locator("h1")).to_be_visible()


def test_a_file_links_to_its_published_address(visit, tmp_path):
    page = visit(make(tmp_path, address="https://example.org/a") / "zh" / "page.html", **CLIPBOARD)
    link = copied(page, "table-sums", "link")
    assert link == "https://example.org/a/1.0.0/zh/page.html#table-sums"
