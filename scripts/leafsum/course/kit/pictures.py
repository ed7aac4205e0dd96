"""A page's figures as pictures, drawn by the script that makes a reader's downloads."""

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


@dataclass(frozen=True)
class Picture:
    png: bytes
    width: int  # in pixels
    height: int
    alt: str


def draw_pictures(browser: Browser, chapter: Chapter) -> dict[str, Picture]:
    """By the figure's id."""
    with browser.new_page() as tab:
        tab.goto(chapter.file.resolve().as_uri())
        drawn = tab.evaluate(_DRAW)
    pictures = {}
    for name, url, alt in drawn:
        png = base64.b64decode(url.split(",")[1])
        pictures[name] = Picture(png, *Image.open(io.BytesIO(png)).size, alt)
    return pictures
