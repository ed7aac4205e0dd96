"""The table of checks: what was compared with XGBoost, on how many rows, and how closely."""

from collections.abc import Sequence
from dataclasses import astuple

from leafsum.analysis.results import Check
from leafsum.figures.drawing import Drawing
from leafsum.text.locale import Locale


def draw(locale: Locale, checks: Sequence[Check]) -> Drawing:
    """For `{{ embed(draw.checks(checks)) }}` inside `table(…)`."""
    header = [locale.t(f"checks.{key}") for key in ("check", "rows", "error", "tolerance")]
    html = locale.html("figures/checks.html", header=header, checks=checks)
    return Drawing(html, header, [astuple(check) for check in checks])
