"""Turns rendered pages into a site. Only this folder knows MkDocs."""
