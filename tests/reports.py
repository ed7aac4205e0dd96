"""Small models and tables for tests of reports, and ways to read a report back."""

import base64
import html
import json
import re
import zlib

import numpy as np
import pandas as pd
import xgboost as xgb

from pages import contents_of

# Each tries to get out of one place where text is written.
HOSTILE = (
    "</script><img src=x onerror=alert(1)>",
    "{{ 7 * 191 }}{% raw %}{#x}",
    "'\"`*a* _b_ | \\ &amp; <!--fragment:0-->",
    "=cmd|' /C calc'!A0",
    "[link](javascript:alert(1)) $& {name}",
    "__proto__",
)


def people(rows=200):
    """A frame with a category, missing values and an unused feature, and a noisy score."""
    random = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "age": random.integers(18, 70, rows).astype(float),
            "income": random.normal(50, 15, rows).round(3),
            "city": pd.Categorical(random.choice(["Oslo", "Lima", "Pune"], rows)),
            "constant": 1.0,
        }
    )
    score = X.age / 10 + X.income / 8 + 2 * (X.city == "Lima") + random.normal(0, 1, rows)
    X.loc[::9, "age"] = np.nan
    return X, score


def fitted(kind, X, y, **settings):
    settings = {"n_estimators": 6, "max_depth": 3, "n_jobs": 1} | settings
    return kind(enable_categorical=True, **settings).fit(X, y)


def hostile():
    """A classifier and its frame, with hostile features, categories, classes and ids."""
    X, score = people()
    classes = pd.qcut(score, 3, labels=HOSTILE[:3])
    X["city"] = X.city.cat.rename_categories(HOSTILE[2:5])
    booster = fitted(xgb.XGBClassifier, X, classes.cat.codes).get_booster()
    # XGBoost refuses < and [ in a frame's names, but a model's file may hold them.
    X.columns = names = [HOSTILE[0], HOSTILE[4], HOSTILE[1], HOSTILE[5]]
    document = json.loads(booster.save_raw("json"))
    document["learner"]["feature_names"] = names
    booster = xgb.Booster(model_file=bytearray(json.dumps(document, ensure_ascii=False), "utf-8"))
    ids = [HOSTILE[row % len(HOSTILE)] for row in range(len(X))]
    return booster, X, classes.rename(HOSTILE[3]), ids


def _streams(page):
    packed = re.findall(r'data-packed="(\w+)">([^<]*)<', page)
    return {
        name: [zlib.decompress(base64.b64decode(each)) for each in text.split()]
        for name, text in packed
    }


def _array(planes, kind, start, length):
    size = np.dtype(kind.lower()).itemsize
    own = np.frombuffer(planes, np.uint8, size * length, start).reshape(size, length)
    return own.T.copy().view(kind.lower()).ravel()


def unpacked(page):
    """Each part's data, as the page's scripts get it."""
    parts = {}
    for name, (text, planes) in _streams(page.read_text("utf-8")).items():

        def revived(value, planes=planes):
            return _array(planes, *value["$array"]) if "$array" in value else value

        parts[name] = json.loads(text, object_hook=revived)[0]
    return parts


def everything(folder):
    """Every byte of a report, and of what is packed inside its page. Numbers are float32 too."""
    found = list(contents_of(folder).values())
    for text, planes in _streams((folder / "index.html").read_text("utf-8")).values():
        places = re.findall(rb'"\$array":(\[[^]]*])', text)
        arrays = [_array(planes, *json.loads(place)) for place in places]
        found += [text, *(each.tobytes() + each.astype(np.float32).tobytes() for each in arrays)]
    assert b'"$array"' in b"".join(found)
    return b"".join(found)


def text_of(page):
    """What can be read without scripts."""
    text = re.sub(r"(?s)<script.*?</script>|<style.*?</style>|<[^>]*>", "", page.read_text("utf-8"))
    return " ".join(html.unescape(text).split())


def exported(folder, name="predictions"):
    return pd.read_csv(folder / "data" / f"{name}.csv")
