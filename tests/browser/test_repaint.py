"""How a page redraws a figure: to the same result as a fresh one, and by as little as it can."""

import pytest
from playwright.sync_api import expect

from figure_pages import bare, deep, explain, hostile, without_rows
from leafsum.figures.live import explorer, tree_browser
from leafsum.text.locale import load_locales
from models import random_model

LOCALES = load_locales()
# Works the controls in a seeded order. Returns what then differs from a figure drawn afresh.
WANDER = """() => {
  let seed = 1;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const outline = (node) => node.nodeType === Node.TEXT_NODE ? node.data : [
    node.nodeName, node.value, node.getAttributeNames().sort().map((n) => node.getAttribute(n)),
    Array.from(node.childNodes, outline)];
  for (let step = 0; step < 40; step++) {
    const control = pick(document.querySelectorAll("[data-set], [type=range], select"));
    if (control.options) control.value = pick(control.options).value;
    else if (control.min) control.value = pick([control.min, control.max, control.max / 2]);
    control.dispatchEvent(new Event(control.dataset.set ? "click" : "input", {bubbles: true}));
    for (const figure of document.querySelectorAll(".instrument")) {
      const fresh = document.createElement("div");
      fresh.innerHTML = figure.figure.draw(figure.given, figure.state, figure.width);
      const [ours, theirs] = [figure, fresh].map((root) =>
        JSON.stringify(Array.from(root.childNodes, outline)));
      if (ours !== theirs) return [step, ours, theirs];
    }
  }
}"""


def both(path, explained):
    drawings = explorer.draw(LOCALES["en"], explained), tree_browser.draw(LOCALES["en"], explained)
    return bare(path / "page.html", e=drawings[0], b=drawings[1])


@pytest.mark.parametrize("case", [hostile, lambda: deep(8, 6), lambda: explain(*random_model(2))])
def test_after_any_edits_it_is_what_a_fresh_one_would_be(visit, tmp_path, case):
    explained = case()
    page = visit(both(tmp_path, explained))
    assert page.evaluate(WANDER) is None
    named = page.eval_on_selector_all("#fig-e :is(input, select)[name]", "a => a.map(e => e.name)")
    assert named == list(explained.forest.names) and page.locator("img").count() == 0
    shown = page.locator(".instrument").all_text_contents()
    page.wait_for_function("location.href === Leafsum.here().href")
    page.reload()
    assert page.locator(".instrument").all_text_contents() == shown


def test_an_edit_leaves_other_fields_alone(visit, tmp_path):
    page = visit(both(tmp_path, without_rows(deep(4, 30, features=60, rows=300))))
    assert page.locator(".stepper.row").count() == 0
    assert page.eval_on_selector_all(".field [name]", "a => a.map(e => e.value)") == [""] * 60
    page.evaluate("""() => new MutationObserver((changes) => {
      const nodes = changes.map(({target}) => target).filter((node) => !node.matches(".profile"));
      window.touched = [...new Set(nodes.map((node) => node.closest(".field").dataset.index))];
    }).observe(document.querySelector(".fields"), {subtree: 1, attributes: 1, childList: 1})""")
    page.fill("[name=f50]", "1")
    assert page.evaluate("touched") == ["50"]


def test_a_page_can_make_figures_from_objects_and_change_their_language(visit, tmp_path):
    explained = deep(3, 4, features=3)
    page = visit(both(tmp_path, explained))
    page.evaluate("""() => {
      const {model, rows} = document.querySelector("leafsum-explorer").given;
      const data = {model: {...model}, rows: {count: 1, numbers: [7], at: () => rows.at(5)}};
      const made = ["explorer", "tree_browser"].map((name) => Leafsum.create(name, data));
      document.body.replaceChildren(...made);
    }""")
    margin = page.locator("output[name=margin]")
    assert float(margin.get_attribute("data-value")) == explained.margin[5, 0]
    page.locator(".entries a").nth(2).click()
    expect(page.locator(".summary")).to_contain_text("Tree 2. Row 7 reaches")
    page.fill("[name=f1]", "9")
    edited = margin.inner_text()
    page.evaluate("(labels) => Leafsum.speak('zh', labels)", dict(LOCALES["zh"].labels))
    expect(page.locator(".summary")).to_contain_text("树 2。你填的取值")
    expect(page.locator(".reset")).to_have_text("还原")
    assert (margin.inner_text(), page.input_value("[name=f1]")) == (edited, "9")


def test_no_text_is_cut_or_overlaps_at_any_width(visit, tmp_path):
    explained = deep(3, 5, features=4, scale=2e7)
    pages = [both(tmp_path, explained)]
    (tmp_path / "names").mkdir()
    pages.append(both(tmp_path / "names", hostile()))
    faults = """() => [...document.querySelectorAll("svg.chart")].flatMap((svg) => {
      const frame = svg.getBoundingClientRect();
      const boxes = [...svg.querySelectorAll("text")]
        .map((t) => [t.textContent, t.getBoundingClientRect()]);
      const cross = (a, b) => a !== b && Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 2;
      return boxes.filter(([, box]) => box.left < frame.left - 1 || box.right > frame.right + 1
        || boxes.some(([, other]) => cross(box, other))).map(([text]) => text);
    }).concat([...document.querySelectorAll(".sum td, .box")]
      .filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.outerHTML))"""
    for path in pages:
        page = visit(path, "?fig-e.x2=-1.2345678e-12")
        for width in (400, 700, 1000):
            page.set_viewport_size({"width": width, "height": 700})
            page.wait_for_function(f"document.querySelector('.instrument').width === {width - 96}")
            assert page.evaluate(faults) == []
