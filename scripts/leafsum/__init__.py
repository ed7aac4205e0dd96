"""XGBoost's outputs, explained and checked."""

from leafsum.api import explain
lazy from leafsum.result.pictures import Figure
lazy from leafsum.result.result import Result
lazy from leafsum.result.row import Row

__all__ = ["Figure", "Result", "Row", "explain"]
