"""What the kit needs, and what happens without it."""

import os
import subprocess
import sys

import pytest
from matplotlib import get_data_path

from pages import article


def refusal(done, out):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    assert not out.exists()
    return done.stderr


@pytest.fixture
def no_browser(tmp_path):
    return os.environ | {"PATH": str(tmp_path), "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path)}


def test_a_site_without_the_kit_needs_no_browser_and_offers_no_kit(leafsum, no_browser, tmp_path):
    out = tmp_path / "site"
    done = leafsum("build", "--out", out, "--only", "trainers", env=no_browser)
    assert done.returncode == 0, done.stderr
    for language in ("en", "zh"):
        page = article(out, language, "trainers")
        assert page.select("a[href*='kit/'], a[href$='.zip']") == []
        assert "make kit" in page.get_text()


def test_a_missing_library_is_named(tmp_path):
    out = tmp_path / "site"
    program = "import sys, leafsum.cli; sys.modules['pptx'] = None; sys.exit(leafsum.cli.main())"
    command = [sys.executable, "-c", program, "build", "--kit", "--out", out]
    message = refusal(subprocess.run(command, capture_output=True, text=True), out)
    assert "needs the library pptx" in message
    assert "leafsum[kit]" in message


def test_a_missing_browser_comes_with_ways_to_get_one(leafsum, no_browser, tmp_path):
    out = tmp_path / "site"
    message = refusal(leafsum("build", "--kit", "--out", out, env=no_browser), out)
    assert "Chromium is needed" in message
    assert "-m playwright install chromium" in message


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a test hide fonts.")
@pytest.mark.usefixtures("browser")
def test_a_missing_font_comes_with_ways_to_get_one(leafsum, tmp_path):
    settings, out = tmp_path / "fonts.conf", tmp_path / "site"
    latin_only = f"<dir>{get_data_path()}/fonts/ttf</dir><cachedir>{tmp_path}</cachedir>"
    settings.write_text(f"<fontconfig>{latin_only}</fontconfig>")
    env = os.environ | {"FONTCONFIG_FILE": str(settings)}
    message = refusal(leafsum("build", "--kit", "--out", out, env=env), out)
    assert "needs a Chinese font" in message
    assert "fonts-noto-cjk" in message
