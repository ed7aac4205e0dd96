"""manifest.json: what was explained, with what, and how it was checked."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.metadata import version

import numpy as np
import pyarrow as pa

from leafsum.analysis.explanation import Explanation
from leafsum.model.referee import xgboost_version
lazy from leafsum.analysis.change.comparison import Comparison

FORMAT_VERSION = 1


def manifest(
    explanation: Explanation,
    options: Mapping[str, object],
    columns: list[str],
    files: Sequence[str],
    comparison: Comparison | None = None,
) -> str:
    """`columns` are the features' names in the contributions table."""
    summary, piped = explanation.summary, explanation.model.pipeline
    content = {
        "format_version": FORMAT_VERSION,
        "versions": {
            "leafsum": version("leafsum"),
            "xgboost": xgboost_version(),
            "numpy": np.__version__,
            "pyarrow": pa.__version__,
        },
        "inputs": _inputs(explanation),
        # JSON has no NaN or infinity, but either can be the missing value.
        "options": {
            name: str(value) if isinstance(value, float) and not math.isfinite(value) else value
            for name, value in options.items()
        },
        "explained_rows": summary.explained_rows,
        "seed": summary.seed,
        "checks": [asdict(check) for check in summary.checks],
        "fit": asdict(explanation.fit),
        "pipeline": piped and {"kind": piped.kind, "output_columns": piped.outputs},
        "baseline": comparison and _baseline(comparison),
        "renamed_columns": {
            name: column
            for name, column in zip(explanation.whole.names, columns, strict=True)
            if column != name
        },
        "files": files,
    }
    return json.dumps(content, indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _inputs(explanation: Explanation) -> dict[str, object]:
    model, table = explanation.model, explanation.table
    return {
        "model": {"sha256": model.sha256, "rounds_used": model.forest.rounds},
        "table": {"sha256": table.sha256, "rows": table.rows},
    }


def _baseline(comparison: Comparison) -> dict[str, object]:
    """An input is null where the current one stood in."""
    baseline, change = comparison.baseline, comparison.change
    inputs = _inputs(baseline.explanation)
    return {
        "model": inputs["model"] if baseline.other_model else None,
        "table": inputs["table"] if baseline.other_table else None,
        "explained_rows": change.rows[0],
        "checks": [asdict(check) for check in change.checks],
        "fit": asdict(baseline.explanation.fit),
        "psi": [each.shift.psi for each in change.scores],
    }
