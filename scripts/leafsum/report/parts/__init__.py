"""The parts of a report. To add the part NAME, list it in `report/build.py` and write:

- `parts/NAME.py`, with `data(report)`: what its script is given, or None to leave the part out.
  That may hold JSON values, NumPy arrays and payloads, at any depth. A `lesson` in it replaces
  the one that `build.py` lists. The module may also have `findings(report, words)`, which yields
  `Finding`s for the first screen.
- `templates/scripts/report/parts/NAME.js`, which draws it: see `report/page.js` there.
- `templates/labels/{en,zh}/report_NAME.toml`, with at least `title`.
- Any styles, in `templates/styles/report/`.
"""
