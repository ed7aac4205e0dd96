"""Reads a report's page as a person does: the text of its tables, and the numbers in it."""

import re


def opened(visit, folder, suffix="", **settings):
    page = visit(folder / "index.html", suffix, **settings)
    page.wait_for_selector("html.ready")
    return page


def cells(page, table):
    """The text of each cell of the table's body, line by line."""
    return page.locator(f"{table} tbody tr").evaluate_all(
        "lines => lines.map(line => [...line.cells].map(cell => cell.textContent.trim()))"
    )


def numbers(text):
    """A percentage becomes a share."""
    found = re.findall(r"(-?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?)(%?)", text.replace("−", "-"))
    return [float(digits.replace(",", "")) / (100 if sign else 1) for digits, sign in found]


def number(text):
    (found,) = numbers(text)
    return found


def download(page, figure):
    """What the figure's CSV button saves, as a path."""
    with page.expect_download() as saved:
        page.locator(f"{figure} .figure-tools").get_by_text("CSV").click()
    return saved.value.path()
