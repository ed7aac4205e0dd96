"""What the kit needs beyond the site: a browser, a Chinese font and a few libraries."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

lazy from playwright.sync_api import Browser, Error, sync_playwright

from leafsum.errors import BuildError

_LIBRARIES = ("playwright", "pptx", "pikepdf", "mike")
# The headless shell opens a page in half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")

_NO_BROWSER = """Chromium is needed, and it did not start. Get it in one of these ways:
  macOS, Windows  {python} -m playwright install chromium
  Ubuntu          {python} -m playwright install --with-deps chromium
  Debian          sudo apt install chromium
  Fedora          sudo dnf install chromium
Playwright said: {cause}"""

_NO_FONT = """The kit needs a Chinese font, and Chromium found none. Install one:
  Debian, Ubuntu  sudo apt install fonts-noto-cjk
  Fedora          sudo dnf install google-noto-sans-cjk-fonts
  macOS           open Font Book, and download or enable PingFang SC
  Windows         Settings > Optional features > Chinese (Simplified) Supplemental Fonts"""

# Without a font, every character is the same box. A Japanese font lacks the last two.
_DRAWS_CHINESE = """() => new Set([..."叶阈预"].map((character) => {
  const canvas = Object.assign(document.createElement("canvas"), { lang: "zh" });
  canvas.getContext("2d").fillText(character, 0, 20);
  return canvas.toDataURL();
})).size === 3"""


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on the PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, _PROGRAMS)), None)
        try:
            # Hinting fits letters to a screen's pixels, and spaces them unevenly on paper.
            browser = playwright.chromium.launch(
                executable_path=found, args=["--font-render-hinting=none"]
            )
        except Error as error:
            cause = error.message.splitlines()[0]
            raise BuildError(_NO_BROWSER.format(python=sys.executable, cause=cause)) from error
        with browser:
            yield browser


def demand_tools() -> None:
    if lacking := [name for name in _LIBRARIES if not find_spec(name)]:
        raise BuildError(
            f"The kit needs the library {lacking[0]}. Run `make kit`, or install leafsum[kit]."
        )
    with chromium() as browser, browser.new_page() as tab:
        if not tab.evaluate(_DRAWS_CHINESE):
            raise BuildError(_NO_FONT)
