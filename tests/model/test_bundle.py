import gzip
import io
import json
import pickle
import tarfile

import pytest
import xgboost

from leafsum.errors import InputError
from leafsum.model import limits
from leafsum.model.load import load_model
from models import ZOO

PLAIN = ZOO / "3.5/reg_squarederror/model.json"
BOOSTER = xgboost.Booster(model_file=PLAIN)
JSON = PLAIN.read_bytes()
UBJSON = bytes(BOOSTER.save_raw("ubj"))  # which now bears the installed XGBoost's version
PICKLE = pickle.dumps(BOOSTER)


def card(name):
    return f"flavors:\n  python_function: {{env: x}}\n  xgboost:\n    data: {name}\n".encode()


def archive(parent, files, mode="w:gz"):
    with tarfile.open(parent / "model.tar.gz", mode) as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return parent / "model.tar.gz"


def folder(parent, files):
    for name, data in files.items():
        (parent / name).parent.mkdir(exist_ok=True)
        (parent / name).write_bytes(data)
    return parent


@pytest.mark.parametrize("pack", [archive, folder])
@pytest.mark.parametrize(
    "files",
    [
        {"xgboost-model": UBJSON, "._xgboost-model": b"\0\5\x16\7", "code/inference.py": b"pass"},
        {"m": JSON, "config.json": BOOSTER.save_config().encode(), "scaler.pkl": PICKLE},
        {"MLmodel": card("model.xgb"), "model.xgb": UBJSON, "other.json": JSON},
        {"model/MLmodel": card("model.json"), "model/model.json": JSON},
    ],
)
def test_the_model_is_found_and_nothing_is_unpacked(pack, files, tmp_path):
    path = pack(tmp_path, files)
    before = sorted(tmp_path.rglob("*"))
    found, wanted = (json.loads(load_model(each).saved)["learner"] for each in (path, PLAIN))
    assert found == wanted
    assert sorted(tmp_path.rglob("*")) == before


def test_a_plain_tar_a_gzipped_file_and_mlflows_own_file(tmp_path):
    folder(tmp_path, {"MLmodel": card("m"), "m": JSON, "m.gz": gzip.compress(JSON)})
    for path in (archive(tmp_path, {"m": JSON}, "w"), tmp_path / "m.gz", tmp_path / "MLmodel"):
        assert load_model(path).sha256 == load_model(PLAIN).sha256


@pytest.mark.parametrize("pack", [archive, folder])
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"xgboost-model": PICKLE}, "xgboost-model in .* is a pickle"),
        ({"MLmodel": card("model.xgb"), "model.xgb": PICKLE}, "is a pickle"),
        ({"MLmodel": b"flavors: {sklearn: {}}", "model.pkl": PICKLE}, "mlflow.sklearn.load_model"),
        ({"MLmodel": card(PLAIN)}, "not beside it"),
        ({"MLmodel": card("../model.json")}, "not beside it"),
        ({"MLmodel": card("[1]")}, "does not say which file"),
        ({"MLmodel": b"flavors: ["}, "does not say which file"),
        ({"a": JSON, "b": UBJSON}, "holds 2 models"),
        ({"rows.csv": b"a,b"}, "holds no XGBoost model"),
    ],
)
def test_other_contents_are_refused(pack, files, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        load_model(pack(tmp_path, files))


def test_a_cut_archive_is_damaged(tmp_path):
    for mode in ("w:gz", "w"):
        path = archive(tmp_path, {"xgboost-model": UBJSON}, mode)
        path.write_bytes(path.read_bytes()[:900])
        with pytest.raises(InputError, match="archive is cut short"):
            load_model(path)


def test_an_archive_is_given_up_at_its_limits(tmp_path, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "unpacked megabytes", (1, ""))
    monkeypatch.setitem(limits.LIMITS, "files in an archive", (2, ""))
    with pytest.raises(InputError, match=r"unpacked megabytes, and it has at least 4\."):
        load_model(archive(tmp_path, {"xgboost-model": bytes(10**7)}))
    with pytest.raises(InputError, match="at most 2 files"):
        load_model(archive(tmp_path, dict.fromkeys("abcd", b"")))
