"""How long the explorer takes to follow an edit.

Run it alone with `python tests/benchmarks/repaint.py`.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import workloads
import xgboost

from leafsum.course.kit.tools import chromium
from leafsum.export.study import study

# Name -> features, classes, rounds. The trees have depth 6.
MODELS = {"medium": (20, 2, 300), "wide": (500, 2, 100), "classes": (20, 300, 3)}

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


def explained(features, classes, rounds):
    frame = workloads.synthetic(10_000, features, classes)
    X = frame.drop(columns="y").round(2)
    model = xgboost.XGBClassifier(n_estimators=rounds, learning_rate=0.1).fit(X, frame["y"])
    return study("model", model.get_booster(), X[:20]).explained


def repaint_ms(shape):
    """The median, in milliseconds."""
    from figure_pages import build

    figures = {"explorer": "explorer(model)", "browser": "tree_browser(model)"}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        site = build(Path(folder), {"index": figures}, model=explained(*MODELS[shape]))
        page = browser.new_page()
        page.goto((site / "index.html").as_uri())
        return statistics.median(page.evaluate(EDITS))


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    for name in MODELS:
        print(f"{name}: {repaint_ms(name):.1f} ms")
