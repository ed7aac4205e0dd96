"""Playing with the figures on splits, leaf features and drift, by finger and by keyboard."""

import csv

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 900}, "has_touch": True, "is_mobile": True}


def middle(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def downloaded(page, figure):
    with page.expect_download() as saved:
        figure.get_by_role("button", name="CSV").click()
    return list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))


def test_the_threshold_is_dragged_and_the_limits_bar_it(visit, site):
    file = site / "en/lessons/splits.html"
    page = visit(file, **PHONE)
    figure = page.locator("#fig-search")
    handle, readout = figure.locator(".handle"), figure.locator(".readout")
    handle.scroll_into_view_if_needed()
    screen = page.context.new_cdp_session(page)
    start, end = middle(handle), middle(figure.locator(".gain").last)
    for kind, points in [("Start", [start]), ("Move", [end]), ("End", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(readout).to_contain_text("At 225: 23 left, 1 right")
    handle.press("ArrowLeft")
    expect(readout).to_contain_text("At 219.5: 22 left, 2 right")
    expect(readout).to_contain_text("Another gains more.")

    figure.locator(".box[data-key=weight]").fill("10")
    expect(readout).to_contain_text("At 202.5: 14 left, 10 right")
    handle.press("ArrowRight")
    expect(readout).to_contain_text("One side is too light.")
    expect(page).to_have_url(f"{file.as_uri()}?fig-search.weight=10")
    page.reload()
    expect(readout).to_contain_text("One side is too light.")
    lines = downloaded(page, figure)
    assert [line["Threshold"] for line in lines if line["Chosen"] == "1"] == ["202.5"]

    figure.locator(".box[data-key=gamma]").fill("9")
    expect(readout).to_contain_text("XGBoost does not split")


def test_a_neighbour_is_picked_and_its_leaves_are_shown(visit, site):
    page = visit(site / "en/lessons/leaf-features.html", **PHONE)
    figure = page.locator("#fig-code")
    figure.locator(".box[data-key=row]").press("ArrowUp")
    figure.locator(".column").last.tap()
    own, *_, last = downloaded(page, figure)
    assert own["Row"] == "1"
    said = f"Rows 1 and {last['Row']} share a leaf in {last['Shared leaves']} of 20 trees."
    expect(figure.locator(".summary")).to_have_text(said)
    ones, rings = (
        figure.locator(f"g[aria-hidden] > .{kind}").evaluate_all(
            "all => all.map(r => r.getBBox().y)"
        )
        for kind in ("one", "other")
    )
    together = sum(abs(one - ring) < 3 for one, ring in zip(ones, rings, strict=True))
    assert together == int(last["Shared leaves"])


def test_the_shifted_feature_gets_the_blame(visit, site):
    page = visit(site / "en/lessons/drift.html", **PHONE)
    figure = page.locator("#fig-blame")
    figure.locator("select").select_option("debt_ratio")
    figure.locator("[type=range]").press("ArrowRight")
    expect(figure.locator(".readout")).to_contain_text("debt_ratio +0.15")
    most = max(downloaded(page, figure)[:7], key=lambda line: float(line["Value"]))
    assert most["Feature or bin"] == "debt_ratio"
    expect(figure.locator(".shifted text").last).to_have_text(f"{float(most['Value']):+.3f}")
