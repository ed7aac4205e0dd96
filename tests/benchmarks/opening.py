"""How long open.html takes over a 5 MB model: from choosing the file until its figures are drawn.

Run it alone with `python tests/benchmarks/opening.py`.
"""

import statistics
import tempfile
from pathlib import Path

import numpy as np
import xgboost

from leafsum.course.build import Course
from leafsum.course.kit.tools import chromium

WATCH = """() => {
  window.opened = new Promise((resolve) => addEventListener("change", async () => {
    const start = performance.now();
    const drawn = () => document.querySelector("leafsum-tree-browser svg");
    while (!drawn()) await new Promise(requestAnimationFrame);
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  }, {capture: true, once: true}));
}"""


def five_megabytes(path):
    """Trees of depth 6 on 20 features, as JSON."""
    rng = np.random.default_rng(0)
    values = rng.normal(size=(5000, 20))
    matrix = xgboost.DMatrix(values, values.sum(axis=1) + rng.normal(size=5000))
    booster = None
    while not booster or path.stat().st_size < 5 * 10**6:
        booster = xgboost.train({"max_depth": 6, "eta": 0.02}, matrix, 50, xgb_model=booster)
        booster.save_model(path)


def open_ms(runs=5):
    """The median, in milliseconds, each in a fresh tab."""
    times = []
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site, model = Path(scratch, "site"), Path(scratch, "model.json")
        Course(site, ["open", "lessons/missing-and-categories"]).update()  # the example's lesson
        five_megabytes(model)
        for _ in range(runs):
            page = browser.new_page()
            page.goto((site / "en/open.html").as_uri())
            page.evaluate(WATCH)
            page.set_input_files("[data-part=file]", model)
            times.append(page.evaluate("opened"))
            page.close()
    return statistics.median(times)


if __name__ == "__main__":
    print(f"{open_ms():.0f} ms")
