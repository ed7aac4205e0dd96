"""The figures of lessons and reports, one to a module.

In a page, `draw.NAME(…)` calls `draw(locale, …)` in the module `NAME`, and gets a `Drawing`.
"""
