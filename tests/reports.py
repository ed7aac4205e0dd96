"""Small models and tables for tests of reports, and ways to read a report back."""

import base64
import json
import re

import numpy as np
import pandas as pd
import xgboost as xgb

from pages import contents_of

PAGES = ("index", "rows", "features", "trees", "ties")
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


def everything(folder):
    """Every byte of a report, and of the arrays packed inside its scripts."""
    files = contents_of(folder)
    scripts = b"".join(data for name, data in files.items() if "/assets/data/" in name)
    arrays = re.findall(rb'\["(?:Float|Int)\d+","([^"]*)"\]', scripts)
    assert arrays
    return b"".join([*files.values(), *map(base64.b64decode, arrays)])


def text_of(page):
    html = re.search(r"(?s)<article.*</article>", page.read_text("utf-8"))[0]
    return " ".join(re.sub(r"(?s)<script.*?</script>|<[^>]*>", "", html).split())


def exported(folder, name="predictions"):
    return pd.read_csv(folder / "data" / f"{name}.csv")
