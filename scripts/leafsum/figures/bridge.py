"""Runs a live figure's JavaScript in an embedded engine, for the markup that a page starts with.

templates/scripts/runtime/element.js says how to write a figure.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import orjson
from markupsafe import Markup
lazy import quickjs

from leafsum.errors import BuildError
from leafsum.figures.assets import figure_scripts, pageless_scripts
from leafsum.figures.drawing import WIDTH, Drawing
from leafsum.figures.payload import Payload
from leafsum.text.locale import Locale


def live_figure(
    locale: Locale, name: str, /, *, controls: bool = True, width: int = WIDTH, **data: Any
) -> Drawing:
    """Draws templates/scripts/figures/NAME.js, which is given `data`.

    That may hold JSON values and NumPy's; NaN arrives as null. A `Payload` arrives as its name.
    """
    payloads = [value for value in data.values() if isinstance(value, Payload)]
    still = engine(locale, [f"figures/{name}"], payloads)("Leafsum.still", name, data, {}, width)
    html = Markup("<{tag} class=\"instrument {kind}\" data-given='{data}'>{markup}</{tag}>").format(
        tag=still["tag"],
        kind=still["kind"],
        data=Markup(_in_single_quotes(_json(data))),
        markup=Markup(still["markup"]),
    )
    scripts = {file: code for each in payloads for file, code in each.scripts.items()}
    header, *rows = still["table"]
    return Drawing(html, header, rows, live=controls, scripts=scripts | figure_scripts(name))


def engine(
    locale: Locale, scripts: Iterable[str] = (), payloads: Iterable[Payload] = ()
) -> Callable[..., Any]:
    """A fresh engine, as `call(function, *arguments)`. Arguments and results travel as JSON."""
    context = quickjs.Context()

    def run(name: str, code: str) -> Any:
        try:
            return context.eval(code)
        except quickjs.JSException as error:
            raise BuildError(f"templates/scripts: {name} failed. {error}") from None

    run("window", "globalThis.window = globalThis")
    for name, code in pageless_scripts(locale, *scripts).items():
        run(f"{name}.js", code)
    for each in payloads:
        run(each.name, b"".join(each.scripts.values()).decode())

    def call(function: str, *arguments: Any) -> Any:
        code = f"JSON.stringify(({function})(...{_json(arguments)}) ?? null)"
        return orjson.loads(run(", ".join(scripts) or function, code))

    return call


def _json(value: Any) -> str:
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_PASSTHROUGH_DATACLASS
    return orjson.dumps(value, _plain, options | orjson.OPT_NON_STR_KEYS).decode()


def _plain(value: Any) -> Any:
    if isinstance(value, Payload):
        return value.name
    if isinstance(value, np.ndarray) and not value.flags.c_contiguous:
        return np.ascontiguousarray(value)
    if isinstance(value, Mapping):
        return dict(value)
    return list(value)


def _in_single_quotes(json: str) -> str:
    """JSON is mostly double quotes, and escaping each would double its size."""
    return json.translate({ord(sign): f"\\u{ord(sign):04x}" for sign in "'&<>"})
