"""XGBoost's outputs, explained and checked."""

from leafsum.api import explain
from leafsum.outcome import Outcome

__all__ = ["Outcome", "explain"]
