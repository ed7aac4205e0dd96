"""Static charts and tables, one to a module."""
