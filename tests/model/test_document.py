import codecs
import json
import pickle
import re
from pathlib import Path

import joblib
import numpy as np
import pytest
import xgboost

from leafsum.errors import InputError
from leafsum.model.load import load_model
from models import ZOO, edited, random_booster

PLAIN = ZOO / "3.2/reg_squarederror/model.json"


def load_bytes(folder, data, name="model.json"):
    (folder / name).write_bytes(data)
    return load_model(folder / name)


@pytest.mark.parametrize("seed", range(10))
def test_the_format_is_told_by_content(seed, tmp_path):
    booster, _ = random_booster(seed)
    from_json = load_bytes(tmp_path, booster.save_raw("json"), "model.ubj")
    assert load_bytes(tmp_path, booster.save_raw("ubj"), "model.json").saved == from_json.saved


def test_json_that_another_program_rewrote(tmp_path):
    text = json.dumps(json.loads(PLAIN.read_bytes()), indent=2)
    text, whole_numbers = re.subn(r"(?<=\d)\.0\b", "", text)
    assert whole_numbers
    data = codecs.BOM_UTF8 + b"\r\n" + text.encode()
    assert load_bytes(tmp_path, data).saved == load_model(PLAIN).saved


def test_escaped_names_are_decoded_for_xgboost_too(tmp_path):
    names = ["年龄", "收入", "größe", "😀"]
    path = edited(tmp_path, "3.2/reg_squarederror", {"feature_names": names})
    assert path.read_bytes().isascii()
    model = load_model(path)
    assert model.forest.names == tuple(names)
    assert "[年龄<" in model.referee.dump()


def test_backslashes_in_names_survive_xgboosts_own_json(tmp_path):
    booster = xgboost.Booster(model_file=PLAIN)
    booster.feature_names = names = [r"cost\unit", r"a\\unit", 'say "x"', "end\\"]
    assert load_bytes(tmp_path, booster.save_raw("json")).forest.names == tuple(names)


class Trap:
    """Creates a file if it is ever unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("protocol", range(6))
def test_pickles_are_refused_unopened(protocol, tmp_path):
    for content in (Trap(tmp_path / "ran"), xgboost.Booster(model_file=PLAIN)):
        with pytest.raises(InputError, match=r"pickle.*leafsum\.explain\(model, X\)"):
            load_bytes(tmp_path, pickle.dumps(content, protocol))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("compress", [0, 3, "gzip", "bz2", "xz", "lzma"])
def test_joblib_files_are_refused(compress, tmp_path):
    joblib.dump(xgboost.Booster(model_file=PLAIN), tmp_path / "model", compress=compress)
    with pytest.raises(InputError, match=r"joblib.*leafsum\.explain"):
        load_model(tmp_path / "model")


@pytest.mark.parametrize("layout", ["text", "json"])
def test_dumps_are_refused(layout, tmp_path):
    booster = xgboost.Booster(model_file=PLAIN)
    booster.dump_model(tmp_path / "dump", dump_format=layout)
    trees = booster.get_dump(dump_format=layout)
    for text in ((tmp_path / "dump").read_text(), "".join(trees), json.dumps(trees)):
        with pytest.raises(InputError, match=r"is a dump.*save_model"):
            load_bytes(tmp_path, text.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(
            (Path(__file__).parent / "old/binary_header.bin").read_bytes(),
            "old binary format.*xgboost<3.1",
            id="binary",
        ),
        (b"", "is empty"),
        (b"a,b\n1,2\n", "the model comes first"),
        (b'{"name": "x"}', "not an XGBoost model"),
        pytest.param(bytes(500), "not an XGBoost model", id="zeros"),
        pytest.param(b'{"a":' * 100_000, "malformed", id="nested"),
        pytest.param(PLAIN.read_bytes()[:-40], "cut short", id="cut"),
        (b"tree\nversion=v4\nnum_class=1\n", "LightGBM's"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_other_files_are_refused(data, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        load_bytes(tmp_path, data)


def test_ubjson_cut_anywhere_is_refused(tmp_path):
    data = xgboost.Booster(model_file=PLAIN).save_raw("ubj")
    for end in np.random.default_rng(0).integers(2, len(data), 50):
        with pytest.raises(InputError, match="cut short"):
            load_bytes(tmp_path, data[:end])
