"""A page's figures, drawn by the script that makes a reader's downloads, and its formulas."""

import base64
import io
from dataclasses import dataclass

from PIL import Image
from playwright.sync_api import Browser

from leafsum.course.kit.chapters import Chapter

_DRAW = """() => Promise.all(
  [...document.querySelectorAll("figure.figure")]
    .filter((figure) => Leafsum.charts(figure).length)
    .map(async (figure) => [
      figure.id,
      (await Leafsum.picture(figure, { caption: false })).png,
      figure.querySelector(".drawing").ariaLabel,
    ]),
)"""
_SHARPNESS = 3  # enough for a line of the page to fill the width of a slide
_FORMULA_STYLE = ".md-header { visibility: hidden }"  # it floats over the page


@dataclass(frozen=True)
class Picture:
    png: bytes
    width: int  # in pixels
    height: int
    alt: str


def draw_pictures(browser: Browser, chapter: Chapter) -> dict[str, Picture]:
    """By the id of the figure or formula."""
    with browser.new_page(device_scale_factor=_SHARPNESS) as tab:
        tab.goto(chapter.file.resolve().as_uri())
        pictures = {
            name: _picture(base64.b64decode(url.split(",")[1]), alt)
            for name, url, alt in tab.evaluate(_DRAW)
        }
        # A formula keeps its whole line, so that all are of one size, and have their numbers.
        for formula in chapter.article.select(":scope > .formula"):
            png = tab.locator(f"#{formula['id']}").screenshot(style=_FORMULA_STYLE)
            alt = formula.select("[role=img]")[0]["aria-label"]
            pictures[str(formula["id"])] = _picture(png, str(alt))
    return pictures


def _picture(png: bytes, alt: str) -> Picture:
    return Picture(png, *Image.open(io.BytesIO(png)).size, alt)
