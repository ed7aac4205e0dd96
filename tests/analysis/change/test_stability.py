"""The report's PSI is the one that the lesson on drift teaches."""

import numpy as np
import pytest

from leafsum.analysis.change.stability import NumberBins, chance_psi
from leafsum.resources import DOCS


@pytest.fixture(scope="module")
def taught():
    cell = (DOCS / "lessons/drift/lesson.py").read_text("utf-8").split("# %% psi")[1]
    names = {"np": np}
    exec(cell.partition("\nquiet = ")[0], names)
    return names["psi"]


def shift(baseline, current, private=False):
    bins = NumberBins(baseline)
    for side, values in enumerate((baseline, current)):
        for part in np.array_split(values, 3):
            bins.add(side, part)
    return bins.shift(private)


def column(random, kind):
    values = random.lognormal(random.random(), 1, random.integers(30, 900))
    if kind == "counts":
        values = values.round()
    elif kind == "mostly zero":
        values *= random.random(len(values)) < 0.06
    values[random.random(len(values)) < random.choice([0, 0.2])] = np.nan
    return values.astype(np.float32)


@pytest.mark.parametrize("kind", ["amounts", "counts", "mostly zero"])
def test_it_is_the_lessons_index(taught, kind):
    random = np.random.default_rng(0)
    for _ in range(40):
        baseline, current = column(random, kind), column(random, kind)
        expected = taught(baseline.astype(float), current.astype(float))
        assert shift(baseline, current).psi == pytest.approx(expected)
        assert not (shift(baseline, current, private=True).counts % 10).any()


def test_a_rare_flag_that_becomes_common_is_a_shift():
    rare, common = (np.repeat(np.float32([0, 1]), [100 - ones, ones]) for ones in (5, 50))
    assert shift(rare, common).psi == pytest.approx(0.45 * np.log(19))


def test_one_population_passes_the_mark_of_chance_once_in_twenty():
    random = np.random.default_rng(0)
    found = [shift(random.random(600), random.random(400)).psi for _ in range(600)]
    assert np.mean(np.array(found) > chance_psi(10, (600, 400))) == pytest.approx(0.05, abs=0.025)


@pytest.mark.parametrize("share", [0.08, 0.15, 0.4])
def test_a_mostly_zero_amount_in_another_unit_is_a_large_shift(share):
    random = np.random.default_rng(0)
    before, now = random.lognormal(7, 1, (2, 2000)) * (random.random((2, 2000)) < share)
    assert shift(before, now).psi < 0.02 and shift(before, 100 * now).psi > 0.25


def test_hiding_a_few_blanks_invents_no_shift():
    values = np.random.default_rng(0).random(400)
    for few in range(10):
        before, now = (np.where(np.arange(400) < blanks, np.nan, values) for blanks in (few, 14))
        assert shift(before, now, private=True).psi < shift(before, now).psi + 0.001
