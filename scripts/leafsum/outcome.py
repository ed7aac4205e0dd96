"""What `explain` returns, and how it reads in a terminal and in a notebook."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from leafsum.table.spelling import listed
lazy from leafsum.analysis.results import Check


@dataclass(frozen=True)
class Outcome:
    path: Path  # the report's folder; open index.html in it
    checks: tuple[Check, ...]  # all passed, or there would be no report
    rows: int  # how many were explained
    holds: str  # which row data the report holds, in words
    out_of_range: tuple[str, ...]  # features whose values all lie beyond the model's thresholds

    def __str__(self) -> str:
        return f"{self._summary()}\n{self.holds}\nOpen {self.path / 'index.html'} in a browser."

    def _repr_html_(self) -> str:
        page = self.path / "index.html"
        link = page.as_uri() if page.is_absolute() else quote(page.as_posix())
        return (
            f'<p>{escape(self._summary())} Open <a href="{escape(link)}" target="_blank">'
            f"{escape(str(page))}</a>.</p><p>{escape(self.holds)}</p>"
        )

    def _summary(self) -> str:
        rows = f"{self.rows:,} row{'s' * (self.rows > 1)}"
        summary = f"Explained {rows}. All {len(self.checks)} checks against XGBoost passed."
        if self.out_of_range:
            summary += (
                f"\nCheck the units: every value of {listed(self.out_of_range)} lies beyond the "
                "model's thresholds. If training scaled the rows, give the scaled rows."
            )
        return summary
