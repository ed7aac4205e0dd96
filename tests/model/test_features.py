import numpy as np
import pandas as pd
import pytest
import xgboost

from leafsum.errors import InputError
from leafsum.model.forest import Feature
from leafsum.model.load import load_model
from models import ZOO, ZooCase, edited


def case(name):
    return ZooCase(ZOO / name / "model.json")


@pytest.mark.parametrize(
    "name",
    [
        "3.2/categorical_onehot",
        "3.2/categorical_integers",
        "3.5/categorical_partition",
        "3.5/categorical_integers",
        "3.5/categorical_unicode",
    ],
)
def test_recorded_names_are_read_and_outrank_a_frames_order(name):
    names = case(name).categories["f0"]
    for given in (None, {"f0": names[::-1]}):
        features = load_model(case(name).path, categories=given).forest.features
        assert features[:2] == (Feature("f0", True, tuple(names)), Feature("f1"))


def test_a_file_with_codes_only_takes_supplied_names():
    path = case("2.1/categorical_integers").path
    assert load_model(path).forest.features[0] == Feature("f0", True, None)
    feature = load_model(path, categories={"f0": pd.Index(range(10, 16))}).forest.features[0]
    assert feature.categories == ("10", "11", "12", "13", "14", "15")


def test_splits_show_a_feature_to_be_categorical_when_types_are_absent(tmp_path):
    path = edited(tmp_path, "2.1/categorical_onehot", {"feature_types": [], "feature_names": []})
    forest = load_model(path).forest
    assert [feature.categorical for feature in forest.features] == [True, False, False, False]
    assert not forest.named


def test_a_named_model_without_types_can_be_dumped(tmp_path):
    path = edited(tmp_path, "2.1/categorical_onehot", {"feature_types": []})
    assert load_model(path).referee.dump() == case("2.1/categorical_onehot").model.referee.dump()


def test_cut_names_must_be_supplied_and_must_fit_what_is_left():
    cut = case("3.2/categorical_unicode")
    names = cut.categories["f0"]
    with pytest.raises(InputError, match=r"'f0' are incomplete.*--categories"):
        load_model(cut.path)
    for wrong in (sorted(names), names[:-1], [*names, "Lima"], ["Zurich", *names[1:]]):
        with pytest.raises(InputError, match="do not match"):
            load_model(cut.path, categories={"f0": wrong})
    assert cut.model.forest.features[0].categories == tuple(names)


def test_cut_names_stay_cut_when_a_later_version_saves_them(tmp_path):
    with pytest.raises(InputError, match="incomplete"):
        load_model(edited(tmp_path, "3.2/categorical_unicode", {"version": [3, 5, 0]}))


def test_cut_names_that_still_decode_are_not_trusted(tmp_path):
    # Six names of three characters leave eighteen bytes: six whole characters.
    encoding = {
        "offsets": list(range(0, 19, 3)),
        "values": np.frombuffer("哈尔滨石家庄".encode(), np.int8).tolist(),
    }
    with pytest.raises(InputError, match="incomplete"):
        load_model(edited(tmp_path, "3.2/categorical_unicode", {"enc/0": encoding}))


def test_chinese_names_from_the_frame_that_trained_a_wrapper():
    names = ("上海", "北京", "哈尔滨", "广州")
    frame = pd.DataFrame({"城市": pd.Categorical(names * 20, names)})
    wrapper = xgboost.XGBRegressor(n_estimators=2, enable_categorical=True)
    wrapper.fit(frame, frame["城市"].cat.codes)
    model = load_model(wrapper, categories={"城市": frame["城市"].cat.categories})
    assert model.forest.features == (Feature("城市", True, names),)
    predictions = model.referee.prediction(np.arange(4, dtype=np.float32)[:, None])
    assert (np.diff(predictions[:, 0]) > 0).all()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"F0": list("abcdef")}, r"'F0', which is not one of the model's categorical.*\(f0\)"),
        ({"f1": list("abcdef")}, "'f1', which is not one"),
        ({"f0": list("abc")}, "but 3 names were given"),
        ({"f0": list("abcdea")}, "repeat 'a'"),
        ({"f0": "abcdef"}, "as a list for each feature"),
        ({"f0": set("abcdef")}, "as a list for each feature"),
        (list("abcdef"), "as a list for each feature"),
    ],
)
def test_unusable_names_are_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        load_model(case("2.1/categorical_partition").path, categories=given)
