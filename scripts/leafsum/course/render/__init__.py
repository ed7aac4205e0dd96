"""Markdown, figures and notebooks, in one language at a time."""
