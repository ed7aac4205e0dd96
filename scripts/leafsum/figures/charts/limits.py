"""The limits of `leafsum explain`, read from the code that enforces them."""

from leafsum.analysis.privacy import CROWD
from leafsum.analysis.selection import OPENABLE_BYTES, OPENABLE_ROWS, OPENABLE_VALUES, PLOTTED
from leafsum.export.run import CSV_ROWS, CSV_VALUES
from leafsum.figures.drawing import Drawing
from leafsum.model.limits import LIMITS
from leafsum.model.narrow import WIDE
from leafsum.text.locale import Locale
from leafsum.text.numbers import num


def draw(locale: Locale) -> Drawing:
    limits = {unit.split()[0]: most for unit, (most, _) in LIMITS.items()} | {
        "csv": CSV_ROWS,
        "csv_values": CSV_VALUES,
        "budget": OPENABLE_BYTES // 10**6,
        "openable": OPENABLE_ROWS,
        "values": OPENABLE_VALUES,
        "listed": WIDE,
        "plotted": PLOTTED,
        "anonymous": CROWD,
    }
    header = [locale.t("limits.what"), locale.t("limits.limit")]
    rows = [(locale.t(f"limits.{key}"), num(value)) for key, value in limits.items()]
    return Drawing(locale.html("figures/limits.html", header=header, rows=rows), header, rows)
