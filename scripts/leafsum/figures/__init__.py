"""The figures of lessons, reports and notebooks.

In a page, `draw.NAME(…)` calls `draw(locale, …)` in `charts/NAME.py` or `live/NAME.py`.
"""
