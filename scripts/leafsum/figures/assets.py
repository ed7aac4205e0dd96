"""The stylesheet and the script that every page loads, and the scripts of single figures."""

import json
import re
from collections.abc import Iterable

from leafsum.resources import TEMPLATES
from leafsum.text.locale import Locale

_SCRIPTS = TEMPLATES / "scripts"
# Later ones use what earlier ones define. These need no page, so the build can run them too.
_PAGELESS = ("base/text", "engine/*", "draw/markup", "draw/scale", "draw/*")
_IN_PAGE = ("base/*", "runtime/*", "tools/*")


def _joined(folder: str, pattern: str) -> str:
    files = sorted((TEMPLATES / folder).glob(pattern))
    return "\n".join(file.read_text("utf-8") for file in files)


def chart_styles() -> str:
    """What styles the inside of a chart, on the page and off it."""
    return _joined("styles/chart", "*.css")


def scripts(patterns: Iterable[str]) -> dict[str, str]:
    """Files under templates/scripts/ by name, such as "figures/tree", each after what it needs."""
    found: dict[str, str] = {}

    def add(pattern: str) -> None:
        for file in sorted(_SCRIPTS.glob(f"{pattern}.js")):
            name = file.as_posix().removeprefix(f"{_SCRIPTS.as_posix()}/").removesuffix(".js")
            if name not in found:
                code = file.read_text("utf-8")
                needs = re.match(r"// needs: (.*)", code)
                for needed in needs[1].split() if needs else ():
                    add(needed)
                # Readers need no comments or indents. Each line keeps its number, for errors.
                lines = (line.lstrip(" ") for line in code.split("\n"))
                found[name] = "\n".join("" if line.startswith("//") else line for line in lines)

    for pattern in patterns:
        add(pattern)
    return found


def _labels(locale: Locale) -> str:
    # open.html brings its own labels, since no other page needs them.
    labels = {key: text for key, text in locale.labels.items() if not key.startswith("open.")}
    shared = json.dumps({"language": locale.language, "labels": labels}, ensure_ascii=False)
    return f"globalThis.Leafsum = {shared};"


def pageless_scripts(locale: Locale, *more: str) -> dict[str, str]:
    """All that runs without a page: the engine, the drawing helpers, and any `more`."""
    return {"labels": _labels(locale)} | scripts([*_PAGELESS, *more])


def figure_scripts(name: str, folder: str = "figures") -> dict[str, bytes]:
    """For `Drawing.scripts`. They load before leafsum.js, so each waits for it in a queue."""
    queued = "(globalThis.leafsumQueue ??= []).push(() => {{{}}});\n"
    return {
        f"{path.replace('/', '-')}.js": queued.format(code).encode()
        for path, code in scripts([f"{folder}/{name}"]).items()
    }


def page_script(locale: Locale, *more: str) -> str:
    """All that a page runs. `more` names other files to build in, such as "figures/explorer"."""
    own = pageless_scripts(locale, *_IN_PAGE)
    own["queue"] = "for (const run of globalThis.leafsumQueue ?? []) run();"
    return "\n".join((own | scripts(more)).values())


def report_script(parts: Iterable[str]) -> str:
    """All that a report runs. Its labels come with its data."""
    tools = (f"tools/{name}" for name in ("element", "csv", "picture", "toolbar"))
    own = (f"report/parts/{name}" for name in parts)
    code = scripts([*_PAGELESS, "runtime/*", *tools, "report/page", *own, "report/start"])
    return "\n".join(["globalThis.Leafsum = {};", *code.values()])


def page_styles(*folders: str) -> str:
    """`folders` are those under templates/styles/ that only this kind of page needs."""
    more = (_joined(f"styles/{folder}", "*.css") for folder in folders)
    return chart_styles() + _joined("styles", "*.css") + "".join(more)


def labels_for(locale: Locale, code: str) -> dict[str, str]:
    """Without the files of labels that `code` never names."""
    named = set(re.findall(r"[\"`](\w+)\.", code))
    return {key: text for key, text in locale.labels.items() if key.split(".")[0] in named}


def assets(locale: Locale) -> dict[str, bytes]:
    files = (file for file in _SCRIPTS.rglob("*.js") if _SCRIPTS / "report" not in file.parents)
    labels = labels_for(locale, "".join(file.read_text("utf-8") for file in files))
    return {
        "assets/leafsum.js": page_script(Locale(locale.language, labels), "course/*").encode(),
        "assets/leafsum.css": page_styles().encode(),
    }
