"""Turns an Export into a report's pages."""
