"""A model file's bytes as a document, and checked access to the document's fields.

The format is told by content, since XGBoost's users name their files anything.
"""

import codecs
import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from leafsum.errors import InputError
from leafsum.model.limits import check_limit
from leafsum.model.ubjson import is_ubjson, read_ubjson

Document = dict[str, Any]

HEAD = 4096  # how many bytes tell a file's format
SAVE = "model.save_model('model.json')"
ONLY_XGBOOST = "leafsum explains only XGBoost's models. For others, try the shap package."
_DUMP = (
    "The model file is a dump, from dump_model or get_dump. A dump lacks the intercept and the "
    f"objective, so predictions cannot be derived from it. Save the model with {SAVE}."
)
_PICKLE_REMEDY = (
    "Opening a pickle can run any code, so leafsum never does. If you trust the file, load it in "
    f"Python and call leafsum.explain(model, X), or save it with {SAVE}."
)
# How other kinds of file begin, and what to tell the user who brings one.
_OTHER_FORMATS = {
    rb"\x80[\x02-\x05]|c[\w.]+\n\w+\n[pq(]|\(dp\d+\n": (
        f"The model file is a pickle or a joblib file. {_PICKLE_REMEDY}"
    ),
    rb"\x1f\x8b|\x78[\x01\x5e\x9c\xda]|BZh|\xfd7zXZ|\x5d\0\0|\x04\x22\x4d\x18|PK\x03\x04": (
        "The model file is compressed. If it is an archive, unpack it. If joblib or R wrote it, "
        f"it holds a pickle or an R object (use xgb.save in R). {_PICKLE_REMEDY}"
    ),
    rb'booster\[\d+\]|0:(\[|leaf=)|bias:|(\[\s*)?\{\s*"(nodeid|bias)"|\[\s*"(0:|\s*\{)': _DUMP,
    # The old header has no signature, but reserves a long run of zeros before the objective.
    rb"binf|bs64|CONFIG-offset:|(?!\0{8}).{36}\0{90}": (
        "The model file is in XGBoost's old binary format, which XGBoost 3.1 removed. Convert it "
        "under an older version: pip install 'xgboost<3.1', then "
        "xgboost.Booster(model_file='old.model').save_model('model.json')."
    ),
    rb"tree\r?\nversion=|\{\s*\"name\": ?\"tree\"": f"The model file is LightGBM's. {ONLY_XGBOOST}",
    rb"CBM1": f"The model file is CatBoost's. {ONLY_XGBOOST}",
    rb"version https://git-lfs": (
        "The model file is a Git LFS pointer. Fetch the model itself with: git lfs pull"
    ),
}


def damaged(cause: str) -> InputError:
    return InputError(
        f"The model is damaged: {cause}. Copy the file again, or save it again with {SAVE}."
    )


def other_format(data: bytes) -> str | None:
    """What to tell the user, if the file begins as something that is often taken for a model."""
    for signature, message in _OTHER_FORMATS.items():
        if re.match(signature, _start(data), re.DOTALL):
            return message
    return None


def _start(data: bytes) -> bytes:
    return data[:HEAD].removeprefix(codecs.BOM_UTF8).lstrip(b"\t\n\r ")


def parse(data: bytes) -> Document:
    if message := other_format(data):
        raise InputError(message)
    try:
        document = read_ubjson(data) if is_ubjson(data) else _read_json(data)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        if _start(data).startswith(b"{"):
            raise damaged(f"the file is cut short or malformed ({error})") from error
        document = None
    if not isinstance(document, dict) or "learner" not in document:
        raise InputError(
            f"The model file is {'not an XGBoost model' if data else 'empty'}. Give a JSON or "
            f"UBJSON file saved with {SAVE}; the model comes first, and then the table."
        )
    return document


def _read_json(data: bytes) -> Any:
    # Parsing a model that is past the limit would take many seconds and gigabytes.
    check_limit("nodes", sum(map(int, re.findall(rb'"num_nodes": ?"([0-9]{1,18})"', data))))
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        # XGBoost's JSON is not always valid. It writes NaN, and does not escape a backslash that
        # precedes a "u", as in a feature named "cost\unit".
        return json.loads(re.sub(rb"\\(\\|(?=u(?![0-9a-fA-F]{4})))", rb"\\\\", data))


def member(parent: Any, key: str, kind: type, default: Any = None) -> Any:
    """`parent[key]`, which must be a `kind`. It may be absent only if it has a default."""
    value = parent.get(key, default) if isinstance(parent, dict) else None
    if not isinstance(value, (list, np.ndarray) if kind is list else kind):
        raise damaged(f"“{key}” is missing or of the wrong type")
    return value


def count(parent: Any, key: str, default: str | None = None) -> int:
    """A whole number, which XGBoost saves as text."""
    text = member(parent, key, str, default)
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise damaged(f"“{key}” is not a whole number")
    return int(text)


def texts(parent: Any, key: str) -> list[str]:
    """An optional list of strings."""
    values = list(member(parent, key, list, []))
    if not all(isinstance(value, str) for value in values):
        raise damaged(f"“{key}” holds something other than text")
    return values


def numbers(parts: Sequence[Any], key: str, dtype: type[np.generic]) -> NDArray[Any]:
    """Lists of numbers, joined into one array. Floats are rounded; integers must fit exactly."""
    try:
        joined = np.concatenate([part for part in parts if len(part)] or [[]])
    except ValueError:
        joined = np.array(None)
    if joined.ndim != 1 or joined.dtype.kind not in "biuf":
        raise damaged(f"“{key}” holds something other than numbers")
    with np.errstate(all="ignore"):
        cast = joined.astype(dtype)
    if dtype is not np.float32 and (cast != joined).any():
        raise damaged(f"“{key}” holds a number that is fractional or out of range")
    return cast


def integers(parent: Any, key: str) -> NDArray[np.int32]:
    return numbers([member(parent, key, list)], key, np.int32)
