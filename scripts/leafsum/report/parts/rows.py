"""The list of rows, beside the open one. The rows themselves are in `Report.held`."""

from typing import Any

from leafsum.report.report import Report


def data(report: Report) -> dict[str, Any]:
    summary = report.summary
    return {
        "loss": summary.metrics and summary.metrics.loss,
        "tableRows": summary.table_rows,
        "repeated": summary.repeated_ids.openable,
    }
