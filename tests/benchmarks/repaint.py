"""How long the explorer takes to follow an edit, on 300 trees of depth 6 and 20 features.

Run it alone with `python tests/benchmarks/repaint.py`.
"""

import statistics
import sys
import tempfile
from pathlib import Path

# From the input event until styles and layout are done, with a tree browser following along.
EDITS = """async () => {
  const sliders = document.querySelectorAll(".slider input");
  const times = [];
  for (let edit = 0; edit < 100; edit++) {
    await new Promise(requestAnimationFrame);
    const slider = sliders[edit % sliders.length];
    slider.value = 2 * Math.sin(edit);
    const start = performance.now();
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


def repaint_ms():
    """The median, in milliseconds."""
    from figure_pages import build, deep
    from leafsum.course.kit.tools import chromium

    figures = {"explorer": "explorer(model)", "browser": "tree_browser(model)"}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        site = build(Path(folder), {"index": figures}, model=deep(6, 300, rows=10_000))
        page = browser.new_page()
        page.goto((site / "index.html").as_uri())
        return statistics.median(page.evaluate(EDITS))


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    print(f"{repaint_ms():.1f} ms")
