"""Numbers and names as the figures' JavaScript writes them, and Python's agreement with it."""

import re

import numpy as np
import pytest

from leafsum.export.files import as_text
from leafsum.figures.bridge import engine
from leafsum.figures.payload import model_payload
from leafsum.figures.phrases import margin_decimals
from leafsum.resources import TEMPLATES
from leafsum.text import numbers
from leafsum.text.locale import load_locales
from models import random_model

LOCALE = load_locales()["en"]


@pytest.fixture(scope="module")
def each():
    call = engine(LOCALE)
    return lambda name, cases: call(f"(all) => all.map((one) => Leafsum.{name}(...one))", cases)


@pytest.mark.parametrize("name", ["num", "signed", "percent"])
def test_rounding_agrees(each, name):
    rng = np.random.default_rng(0)
    spread = rng.normal(size=1000) * 10.0 ** rng.integers(-9, 25, 1000)
    halves = rng.integers(-4000, 4000, 1000) / 2.0 ** rng.integers(0, 8, 1000)
    values = [*spread.tolist(), *halves.tolist(), 0.0, -0.0, -1e-9, 999.9995]
    cases = [(value, int(rng.integers(0, 8))) for value in values]
    assert each(name, cases) == [getattr(numbers, name)(*case) for case in cases]


def test_exact_agrees_on_any_float32(each):
    rng = np.random.default_rng(0)
    anything = rng.integers(0, 2**32, 3000, dtype=np.uint32).view(np.float32)
    round_ones = np.float32([*2.0 ** np.arange(-149, 128), *10.0 ** np.arange(-44, 39), 1.7e15, 0])
    halves = np.float32(rng.integers(2**20, 2**24, 500) / 2.0 ** rng.integers(1, 8, 500))
    values = np.r_[anything, round_ones, np.nextafter(round_ones, np.float32(0)), halves]
    cases = values[np.isfinite(values), None].tolist()
    assert each("exact", cases) == [numbers.exact(*case) for case in cases]


def test_the_formula_guard_agrees(each):
    rng = np.random.default_rng(0)
    signs = list("=+-@＝＋－＠ \t\r\n\x1c\x85\u3000\ufeff112.e%a'１")
    texts = ["".join(rng.choice(signs, rng.integers(0, 5))) for _ in range(4000)]
    assert each("asText", [[text] for text in texts]) == list(map(as_text, texts))


def test_a_page_chooses_the_decimals_that_python_does():
    forests = [random_model(seed)[0].forest for seed in range(8)]
    payloads = list(map(model_payload, forests))
    call = engine(LOCALE, ["views/phrases"], payloads)
    found = call(
        "(all) => all.map((m) => new Leafsum.Phrases(Leafsum.model(m)).decimals)", payloads
    )
    assert found == list(map(margin_decimals, forests))


def test_what_a_reader_types(each):
    read = {"4.5": 4.5, " −.5 ": -0.5, "１２。５": 12.5, "+1E-3": 0.001, "7.": 7}
    read |= dict.fromkeys(["4,5", "1,234", "４，５", "", "0x10", "1e999", "Infinity", "1 2", "2²"])
    assert each("parse", [[text] for text in read]) == list(read.values())


def test_short_numbers(each):
    short = {0: "0", 100: "100", 123456.7: "123,457", -0.019697: "−0.0197", 1.234e-9: "1.23e−9"}
    assert each("short", [[value, 3] for value in short]) == list(short.values())


@pytest.mark.parametrize("width", [60, 90, 160])
def test_two_names_never_shorten_to_one_text(each, width):
    rng = np.random.default_rng(width)
    words = ["Married-", "spouse", "_total_balance", "AF-", "civ-", "近三个月", "12", "😀"]
    names = sorted({"".join(rng.choice(words, rng.integers(1, 9))) for _ in range(120)})
    names += ["Married-AF-spouse-of-long-standing", "Married-civ-spouse-of-long-standing"]
    short = each("shorten", [[name, names, width] for name in names])
    assert len(set(short)) == len(names)
    assert max(each("textWidth", [[text] for text in short])) <= width


def test_long_names_keep_the_ends_that_tell_them_apart(each):
    names = ["short", "occupation_machine_operator_17", "occupation_machine_operator_18"]
    short, first, second = each("shorten", [[name, names, 100] for name in names])
    assert short == "short" and re.fullmatch(r"occ\w*…\w*7", first) and second.endswith("8")


def test_large_numbers_are_rounded(each):
    shown = each("rough", [[value, 3] for value in (5.9812e16, -1999999, 123456.7, 0.019697)])
    assert shown == ["5.98×10¹⁶", "−2×10⁶", "123,457", "0.0197"]


def test_every_label_that_a_script_names_exists():
    named = {
        (key, file.name)
        for file in (TEMPLATES / "scripts").rglob("*.js")
        for key in re.findall(
            r'\bt\("(\w+\.\w+)"', re.sub(r"(?m)^ *//.*", "", file.read_text("utf-8"))
        )
    }
    known = {key.removesuffix("_one") for key in LOCALE.labels}
    assert len(named) > 100 and [each for each in named if each[0] not in known] == []
