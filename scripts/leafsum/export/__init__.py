"""Leaves, margins, contributions and ties: computed, checked and written."""
