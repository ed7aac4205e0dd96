"""Leaves, margins, contributions and ties: computed, and checked against XGBoost."""
