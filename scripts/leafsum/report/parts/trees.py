"""Any tree, with the number of rows that reach each node."""

from typing import Any

from leafsum.report.report import Report


def data(report: Report) -> dict[str, Any]:
    return {"counts": report.summary.node_rows}
