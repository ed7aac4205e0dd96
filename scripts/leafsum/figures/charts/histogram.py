"""How a table's predictions are spread, for each output."""

from collections.abc import Sequence
from itertools import pairwise

from markupsafe import Markup

from leafsum.analysis.results import Histogram, Summary
from leafsum.figures.axes import Scale
from leafsum.figures.drawing import WIDTH, Drawing
from leafsum.figures.marks import bar_rows, fitting_ticks, panels, shortened, tick_width
from leafsum.text.locale import Locale
from leafsum.text.numbers import num


def draw(
    locale: Locale, summary: Summary, outputs: Sequence[str], classes: Sequence[str]
) -> Drawing:
    link = summary.forest.link
    if link in ("argmax", "step"):
        charts = [_classes(locale, each, classes or ("0", "1")) for each in summary.histograms]
    else:
        key = "prediction_of" if len(outputs) > 1 else "prediction"
        if classes and link != "identity":
            key = "probability_of"
        titles = [locale.t(f"report.{key}", name=shortened(name, 260)) for name in outputs]
        charts = [_bins(locale, *pair) for pair in zip(summary.histograms, titles, strict=True)]
    rows = [
        (output, *edges, count)
        for output, each in enumerate(summary.histograms)
        for edges, count in zip(pairwise(each.edges.tolist()), each.counts.tolist(), strict=True)
    ]
    header = [locale.t(f"report.{key}") for key in ("output", "from", "below", "rows")]
    return Drawing(panels(locale, outputs, charts), header, rows, live=len(charts) > 1)


def _classes(locale: Locale, histogram: Histogram, classes: Sequence[str]) -> Markup:
    counts = histogram.counts
    return bar_rows(locale, classes, {locale.t("report.rows"): (counts, list(map(num, counts)))})


def _bins(locale: Locale, histogram: Histogram, title: str) -> Markup:
    edges = histogram.edges
    y = Scale.around([0, max(5, int(histogram.counts.max()))], 200, 28)
    end_ticks = tick_width(Scale(edges[0], edges[-1], 0, WIDTH).ticks()) // 2 + 4
    x = Scale(edges[0], edges[-1], max(tick_width(y.ticks()) + 10, end_ticks), WIDTH - end_ticks)
    # A bin with few rows keeps a visible height, since the tails are what a reviewer looks for.
    bars = "".join(
        f"M{x(low)} {y.start}V{min(y(count), y.start - 1.5)}H{x(high)}V{y.start}z"
        for (low, high), count in zip(pairwise(edges), histogram.counts, strict=True)
        if count
    )
    return locale.html(
        "figures/histogram.html", x=x, y=y, ticks=fitting_ticks(x), bars=bars, title=title
    )
