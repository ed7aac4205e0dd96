"""The model's bytes, from a file, an MLflow folder or an archive such as SageMaker's.

An archive is read in memory. Nothing is unpacked to disk, and no pickle is opened.
"""

import io
import posixpath
import re
import zlib
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path
lazy import gzip
lazy import tarfile

lazy import yaml

from leafsum.errors import InputError
from leafsum.model.document import HEAD, SAVE, damaged, other_format
from leafsum.model.limits import LIMITS, check_limit

# Each file's name, and a function that reads so many of its first bytes, or `_ALL`.
type Members = Mapping[str, Callable[[int], bytes]]

_ALL = -1
_MLFLOW = "MLmodel"


def read_model_bytes(path: Path) -> bytes:
    try:
        if path.name == _MLFLOW and path.is_file():
            path = path.parent
        if path.is_dir():
            return _choose(_in_folder(path), path)
        data = _read_file(path, _ALL)
    except OSError as error:
        raise InputError(
            f"Cannot read the model {path}: {error.strerror}. Give the path of a file saved "
            f"with {SAVE}."
        ) from error
    try:
        if data.startswith(b"\x1f\x8b"):
            data = _decompress(data)
        return _choose(_in_tar(data), path) if data[257:263] in (b"ustar\0", b"ustar ") else data
    except (OSError, EOFError, zlib.error, tarfile.TarError) as error:
        raise damaged(f"the archive is cut short or malformed ({error})") from error


def _read_file(path: Path, size: int) -> bytes:
    if size == _ALL:
        check_limit("megabytes", path.stat().st_size // 10**6)
    with path.open("rb") as file:
        return file.read(size)


def _decompress(data: bytes) -> bytes:
    """In pieces, because a small file can hold gigabytes."""
    unpacked = io.BytesIO()
    with gzip.open(io.BytesIO(data)) as file:
        while piece := file.read(2**22):
            unpacked.write(piece)
            check_limit("unpacked megabytes", unpacked.tell() // 10**6)
    return unpacked.getvalue()


def _in_folder(folder: Path) -> Members:
    # An MLflow run keeps its model one folder down.
    if not (folder / _MLFLOW).exists() and len(inner := list(folder.glob(f"*/{_MLFLOW}"))) == 1:
        folder = inner[0].parent
    return {path.name: partial(_read_file, path) for path in folder.iterdir() if path.is_file()}


def _in_tar(data: bytes) -> Members:
    archive = tarfile.TarFile(fileobj=io.BytesIO(data))
    members = list(islice(archive, LIMITS["files in an archive"][0] + 1))
    check_limit("files in an archive", len(members))

    def read(member: tarfile.TarInfo, size: int) -> bytes:
        check_limit("unpacked megabytes", member.size // 10**6)  # it may be sparse
        file = archive.extractfile(member)
        return file.read(size) if file else b""

    return {posixpath.normpath(each.name): partial(read, each) for each in members if each.isfile()}


def _choose(members: Members, path: Path) -> bytes:
    cards = [name for name in members if posixpath.basename(name) == _MLFLOW]
    if len(cards) == 1:
        return members[_mlflow_file(members, cards[0], path)](_ALL)
    heads = {name: members[name](HEAD) for name in sorted(members)}
    models = [name for name, head in heads.items() if _is_model(head)]
    if len(models) == 1:
        return members[models[0]](_ALL)
    if models:
        raise InputError(
            f"{path} holds {len(models)} models, among them {models[0]} and {models[1]}. Give the "
            "path of one, after unpacking it if it is in an archive."
        )
    for name, head in heads.items():
        if "model" in name.lower() and (cause := other_format(head)):
            raise InputError(f"Cannot use {name} in {path}. {cause}")
    raise InputError(
        f"{path} holds no XGBoost model. Give a file saved with {SAVE}, an MLflow model's folder "
        "or SageMaker's model.tar.gz; the model comes first, and then the table."
    )


def _is_model(head: bytes) -> bool:
    """`save_config` also writes a learner, but with training's parameters."""
    opens = re.match(rb"(\xef\xbb\xbf)?\s*\{.{1,80}?learner[\"{]", head, re.DOTALL)
    return bool(opens) and b'"generic_param"' not in head


def _mlflow_file(members: Members, card: str, path: Path) -> str:
    try:
        flavors = dict(yaml.safe_load(members[card](10**6))["flavors"])
        name = flavors["xgboost"]["data"] if "xgboost" in flavors else None
        file = name and posixpath.normpath(posixpath.join(posixpath.dirname(card), name))
    except (yaml.YAMLError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise damaged(f"{_MLFLOW} does not say which file holds it") from error
    if not file:
        raise InputError(
            f"The MLflow model {path} was not logged with mlflow.xgboost: its flavors are "
            f"{', '.join(map(str, flavors))}. Those can hold a pickle, which can run any code, so "
            "leafsum never opens them. If you trust the model and XGBoost is inside, load it in "
            "Python, as with mlflow.sklearn.load_model, and call leafsum.explain(model, X)."
        )
    if file not in members:
        raise damaged(f"{_MLFLOW} names {name}, which is not beside it")
    return file
