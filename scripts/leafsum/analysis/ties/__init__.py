"""Rows that share one prediction."""
