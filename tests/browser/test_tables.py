"""Tables on a phone. test_site.py asks every page for the same faults."""

from phone import phone_faults

UNFIT = """() => {
  document.querySelectorAll(".stacked").forEach((frame) => frame.classList.remove("stacked"));
  document.querySelectorAll(".scroll-cue").forEach((cue) => cue.remove());
  document.querySelector("svg.static").style.width = "200px";
}"""


def test_a_table_follows_the_screen_and_the_check_sees_one_that_does_not(visit, site):
    page = visit(site / "zh/lessons/intercept.html", viewport={"width": 390, "height": 800})
    table = page.locator("#table-three-things")
    stacked = table.locator(".stacked")
    assert stacked.count() == 1 and phone_faults(page) == []
    numbers = table.evaluate("figure => Leafsum.csv(figure)")

    page.set_viewport_size({"width": 1200, "height": 800})
    stacked.wait_for(state="detached")
    assert page.locator(".scroll-cue:visible").count() == 0
    assert table.evaluate("figure => Leafsum.csv(figure)") == numbers

    page.set_viewport_size({"width": 280, "height": 800})
    stacked.wait_for()
    page.evaluate(UNFIT)
    faults = " ".join(phone_faults(page))
    for fault in ("table-three-things is cut", "three-things is squeezed", "fig-gap has a label"):
        assert fault in faults
