"""A live figure, moved to some state, must show what Python draws for that state."""

import re
from dataclasses import replace

import numpy as np
import pytest

from figure_pages import bare, deep, explain, penguins, without_rows
from leafsum.figures.live import explorer, leaf_matrix, tree_browser
from leafsum.text.locale import load_locales
from models import random_model, zoo_cases

LOCALE = load_locales()["en"]
NUMBER = re.compile(r"([-−]?\d[\d,]*(?:\.\d+)?)")
# Each element of the parts that both sides draw. Markup is read where no script can touch it.
READ = """(markup) => {
  const root = markup ? new DOMParser().parseFromString(markup, "text/html") : document;
  const live = ["role", "tabindex", "aria-label", "href", "title", "data-feature", "data-value"];
  const parts = "svg.tree, .summary, svg.waterfall, .sum, .subject, .ledger";
  return [...root.querySelectorAll(`:is(${parts}), :is(${parts}) *`)]
    .filter((element) => !element.closest("[hidden]"))
    .map((element) => [
      element.localName,
      ...element.getAttributeNames().filter((name) => !live.includes(name)).sort()
        .map((name) => `${name}=${element.getAttribute(name)}`),
      element.children.length ? "" : element.textContent,
    ].join(" | "));
}"""


def assert_alike(live, still):
    """The browser's contributions have more digits, so a last digit may round the other way."""
    assert len(live) == len(still) > 20
    for ours, theirs in zip(live, still, strict=True):
        first, second = NUMBER.split(ours), NUMBER.split(theirs)
        assert first[::2] == second[::2], (ours, theirs)
        for pair in zip(first[1::2], second[1::2], strict=True):
            decimals = max(len(text.partition(".")[2]) for text in pair)
            a, b = (float(text.replace("−", "-").replace(",", "")) for text in pair)
            assert abs(a - b) <= (1.01 * 10.0**-decimals if decimals else 0), (ours, theirs)


def assert_same_data(page, tag, drawing):
    header, *rows = page.locator(tag).evaluate("(element) => element.data()")
    assert header == list(drawing.header)
    for live, still in zip(rows, drawing.rows, strict=True):
        for ours, cell in zip(live, still, strict=True):
            if isinstance(cell, np.floating):
                cell = None if np.isnan(cell) else pytest.approx(float(cell), rel=1e-5, abs=1e-4)
            assert ours == cell


def hostile():
    explained = penguins()
    names = [
        "</script><img src=x>",
        "体重（克）" * 9,
        "{name} {{7*7}}",
        "a'b\"c&amp;",
        "😀 " * 30,
        "x" * 300,
    ]
    features = [
        replace(feature, name=name, categories=feature.categories and ("<b>", "梦 想 岛" * 9, "'"))
        for feature, name in zip(explained.forest.features, names, strict=True)
    ]
    return replace(explained, forest=replace(explained.forest, features=tuple(features)))


def from_zoo(name):
    case = next(case for case in reversed(zoo_cases()) if name in case.id)
    return explain(case.model, case.values, base_margin=case.base_margin)


CASES = {
    **{f"random-{seed}": lambda seed=seed: explain(*random_model(seed)) for seed in range(10)},
    **{
        name: lambda name=name: from_zoo(name)
        for name in ("base_margin", "dart", "pruned", "single_leaf")
    },
    "depth-12": lambda: deep(12, 2),
    "hostile": hostile,
}


@pytest.mark.parametrize("case", CASES)
def test_a_repaint_matches_the_static_figure(visit, tmp_path, case):
    explained = CASES[case]()
    forest = explained.forest
    counts = np.arange(len(forest.left))
    matrix = leaf_matrix.draw(LOCALE, explained)
    page = visit(
        bare(
            tmp_path / "page.html",
            e=explorer.draw(LOCALE, explained),
            b=tree_browser.draw(LOCALE, explained, counts=counts),
        )
    )
    for row, tree in [
        (3, forest.trees - 1),
        (len(explained.margin) - 1, forest.trees // 2),
        (0, 0),
    ]:
        page.fill("#fig-e .stepper.row input", str(row))
        page.fill("#fig-b .stepper.tree input", str(tree))
        first = explorer.draw(LOCALE, explained, row)
        second = tree_browser.draw(LOCALE, explained, tree, row, counts=counts)
        assert_alike(page.evaluate(READ), page.evaluate(READ, first.html + second.html))
        assert_same_data(page, "leafsum-explorer", first)
        assert_same_data(page, "leafsum-tree-browser", second)
    named = page.eval_on_selector_all(":is(input, select)[name]", "all => all.map(e => e.name)")
    assert named == list(forest.names)
    assert page.locator("img").count() == 0
    assert_same_data(visit(bare(tmp_path / "matrix.html", m=matrix)), "leafsum-leaf-matrix", matrix)


@pytest.mark.parametrize("case", ["random-2", "depth-12", "dart"])
def test_without_rows_every_value_starts_missing(visit, tmp_path, case):
    explained = without_rows(CASES[case]())
    first = explorer.draw(LOCALE, explained)
    second = tree_browser.draw(LOCALE, explained)
    for drawing in (first, second):
        page = visit(bare(tmp_path / "page.html", only=drawing))
        assert_alike(page.evaluate(READ), page.evaluate(READ, drawing.html))
        assert page.locator(".stepper.row").count() == 0
        assert all(box.input_value() == "" for box in page.locator(".field [name]").all())
