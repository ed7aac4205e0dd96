"""Features by their mean absolute contribution, beside their shares of the gain and the splits."""

from collections.abc import Sequence

from leafsum.analysis.results import Summary
from leafsum.figures.drawing import Drawing
from leafsum.figures.marks import bar_rows, decimals_for
from leafsum.text.locale import Locale
from leafsum.text.numbers import num, percent


def draw(locale: Locale, summary: Summary, features: Sequence[int]) -> Drawing:
    shown = list(features)
    mean = summary.mean_contributions.mean(axis=0)[shown]
    decimals = decimals_for(mean, 3)
    columns = {locale.t("report.contribution"): (mean, [num(each, decimals) for each in mean])}
    for key, every in (
        ("gain", summary.importances["total_gain"]),
        ("splits", summary.importances["weight"]),
    ):
        shares = every[shown].clip(0) / (every.clip(0).sum() or 1)
        columns[locale.t(f"report.{key}")] = shares, list(map(percent, shares))
    names = [summary.forest.features[feature].name for feature in shown]
    rows = zip(names, *(values for values, _ in columns.values()), strict=True)
    header = [locale.t("report.feature"), *columns]
    return Drawing(bar_rows(locale, names, columns), header, list(rows))
