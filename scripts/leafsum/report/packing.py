"""Data as it lies in the page: compressed, so that no text of the user's meets the HTML parser.

templates/scripts/report/unpack.js reads it back.
"""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
import orjson
from markupsafe import Markup
from numpy.typing import NDArray

from leafsum.figures.payload import Payload, narrowed

_OPTIONS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS


def pack(name: str, data: Any) -> Markup:
    """Arrays arrive flat and typed, a payload as its name, and NaN outside an array as null."""
    planes: list[NDArray[np.uint8]] = []
    payloads: dict[str, Any] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, Payload):
            payloads[value.name] = value.fields
            return value.name
        if isinstance(value, np.ndarray):
            array = narrowed(value).ravel()
            start = sum(each.size for each in planes)
            # Every number's first byte, then every second byte, and so on: like compresses well.
            planes.append(np.ascontiguousarray(array.view(np.uint8).reshape(-1, array.itemsize).T))
            return {"$array": [array.dtype.name.title(), start, array.size]}
        if isinstance(value, np.generic):
            return value.item()
        return dict(value) if isinstance(value, Mapping) else list(value)

    text = b"[%b,%b]" % (
        orjson.dumps(data, plain, _OPTIONS),
        orjson.dumps(payloads, plain, _OPTIONS),
    )
    # Searching numbers for repeated stretches takes thrice the time, and finds few.
    numbers = zlib.compressobj(1, strategy=zlib.Z_RLE)
    streams = zlib.compress(text, 1), b"".join([*map(numbers.compress, planes), numbers.flush()])
    encoded = b" ".join(map(base64.b64encode, streams)).decode()
    return Markup(f'<script type="text/plain" data-packed="{name}">{encoded}</script>')
