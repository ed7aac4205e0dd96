"""What a reader mainly does, in Firefox, from file://.

Playwright drives only its own build of Firefox, so this uses Mozilla's driver, Marionette.
"""

import gc
import os
import re
import shutil
import socket
from pathlib import Path

import numpy as np
import pytest
import xgboost
from marionette_driver import By, Keys, Wait
from marionette_driver.marionette import Marionette

from pages import PAGES
from searching import addresses

pytestmark = pytest.mark.xdist_group("firefox")  # one start

TAKE_ERRORS = """
  const errors = Services.console.getMessageArray().filter((entry) =>
    entry instanceof Ci.nsIScriptError && !entry.flags && entry.sourceName.startsWith("file:"));
  Services.console.reset();
  return errors.map((entry) => `${entry.sourceName}: ${entry.errorMessage}`);"""


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def driver(downloads, tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Firefox is not on the PATH. Install it, and run the tests again.")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    home = tmp_path_factory.mktemp("firefox")
    preferences = {
        "browser.download.dir": str(downloads),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
    }
    started = Marionette(
        bin=program,
        port=port,
        headless=True,
        prefs=preferences,
        workspace=str(home),
        gecko_log=str(home / "gecko.log"),
    )
    try:
        started.start_session()
        started.set_window_rect(width=1280, height=800)
        started.timeout.implicit = 20
        yield started
    finally:
        started.cleanup()
        gc.collect()  # or the driver's profile is finalised as Python exits, and prints errors


def take_errors(driver):
    with driver.using_context("chrome"):
        return driver.execute_script(TAKE_ERRORS)


@pytest.fixture
def firefox(driver):
    """A script error fails the test."""
    yield driver
    assert take_errors(driver) == []


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def wait(firefox, condition):
    return Wait(firefox, timeout=20).until(lambda _: condition())


def click(firefox, element):
    """Marionette would scroll it to an edge, where the header may cover it."""
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [element])
    element.click()


def test_a_script_error_is_noticed(firefox, tmp_path):
    (tmp_path / "broken.html").write_text("<!doctype html><script>absent()</script>")
    firefox.navigate((tmp_path / "broken.html").as_uri())
    assert "absent" in wait(firefox, lambda: take_errors(firefox))[0]


def test_every_kind_of_live_figure_starts(firefox, site):
    seen = set()
    for name in PAGES:
        page = site / "zh" / f"{name}.html"
        kinds = set(re.findall(r"<(leafsum-[\w-]+)", page.read_text("utf-8")))
        if kinds - seen:
            firefox.navigate(page.as_uri())
            undefined = "return [...document.querySelectorAll(':not(:defined)')].length"
            assert firefox.execute_script(undefined) == 0, name
            seen |= kinds
    assert "leafsum-explorer" in seen


def test_search(firefox, site):
    firefox.navigate((site / "zh/index.html").as_uri())
    find(firefox, ".md-search__input").send_keys("pred_leaf是什么")
    find(firefox, ".md-search-result a mark")
    find(firefox, ".md-search__input").send_keys(Keys.ENTER)
    best = addresses(site, "zh", "pred_leaf是什么")[0].partition("#")[0]
    wait(firefox, lambda: f"/zh/{best}" in firefox.get_url())


def test_an_edit_gives_xgboosts_margin_and_survives_the_switch(firefox, site):
    def margin():
        return float(find(firefox, "output[name=margin]").get_attribute("data-value"))

    firefox.navigate((site / "en/lessons/leaf-sum.html").as_uri())
    row = [5.5, 3.1, 2.55, 0.9]
    booster = xgboost.Booster(model_file=site / "data/walkthrough/model.json")
    expected = pytest.approx(booster.inplace_predict(np.array([row]), predict_type="margin")[0])
    assert margin() != expected
    fields = firefox.find_elements(By.CSS_SELECTOR, "leafsum-explorer input[name]")
    for field, value in zip(fields, row, strict=True):
        firefox.execute_script("arguments[0].focus(); arguments[0].select()", [field])
        field.send_keys(str(value), Keys.TAB)
    wait(firefox, lambda: margin() == expected and "0.9" in firefox.get_url())

    firefox.execute_script("document.getElementById('sigmoid').scrollIntoView()")
    find(firefox, ".language-switch").click()
    wait(firefox, lambda: "/zh/" in firefox.get_url() and margin() == expected)
    top = "return document.getElementById('sigmoid').getBoundingClientRect().top"
    assert 0 <= firefox.execute_script(top) < 200


def saved(firefox, downloads, pattern):
    """Firefox makes an empty file first, and replaces it when the download ends."""
    return wait(firefox, lambda: b"".join(file.read_bytes() for file in downloads.glob(pattern)))


def test_a_link_or_a_figures_button_saves_a_file(firefox, site, downloads):
    firefox.navigate((site / "en/lessons/ties.html").as_uri())
    for name in ("ties.ipynb", "model.json"):  # Firefox would rather show these
        link = find(firefox, f".downloads a[href$='{name}']")
        source = Path.from_uri(link.get_property("href"))
        click(firefox, link)
        assert saved(firefox, downloads, f"*{name}") == source.read_bytes()
    click(firefox, firefox.find_element(By.XPATH, "//figure//button[.='PNG']"))
    assert saved(firefox, downloads, "*.png").startswith(b"\x89PNG")
