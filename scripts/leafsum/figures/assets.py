"""The one stylesheet and the one script that every page loads."""

import json

from leafsum.resources import TEMPLATES
from leafsum.text.locale import Locale

# Later folders use what earlier ones define. Within a folder, files load in name order.
_SCRIPT_FOLDERS = ("base", "engine", "views", "live", "tools")


def _joined(folder: str, pattern: str) -> str:
    files = sorted((TEMPLATES / folder).glob(pattern))
    return "\n".join(file.read_text("utf-8") for file in files)


def chart_styles() -> str:
    """What styles the inside of a chart, on the page and off it."""
    return _joined("styles/chart", "*.css")


def assets(locale: Locale, kind: str) -> dict[str, bytes]:
    """`kind` names one more folder of scripts, which only that kind of site needs."""
    shared = json.dumps({"language": locale.language, "labels": locale.labels}, ensure_ascii=False)
    scripts = [_joined(f"scripts/{folder}", "*.js") for folder in (*_SCRIPT_FOLDERS, kind)]
    return {
        "assets/leafsum.js": "\n".join([f"window.Leafsum = {shared};", *scripts]).encode(),
        "assets/leafsum.css": (chart_styles() + _joined("styles", "*.css")).encode(),
    }
