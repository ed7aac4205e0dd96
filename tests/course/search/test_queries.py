"""Readers' questions, put to the built site's own search script. `pytest -s` prints the scores."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from leafsum.resources import DOCS, LANGUAGES
from pages import LESSONS, article
from searching import addresses

pytestmark = pytest.mark.xdist_group("search")  # one worker indexes the site

QUERIES = tomllib.loads(Path(__file__).with_name("queries.toml").read_text("utf-8"))


def is_answered(site, language, query, answers, within=3):
    found = [each.replace(".html", "") for each in addresses(site, language, query)[:within]]
    return any(each in answers or each.partition("#")[0] in answers for each in found)


@pytest.mark.parametrize(("name", "least"), [("tuning", 22), ("held_back", 20), ("in_use", 26)])
def test_most_questions_are_answered_in_the_first_three(site, name, least):
    score = sum(is_answered(site, **case) for case in QUERIES[name])
    print(f"{name}: {score} of {len(QUERIES[name])}")
    assert score >= least


def test_every_basic_query_is_answered_in_the_first_three(site):
    assert [case["query"] for case in QUERIES["basic"] if not is_answered(site, **case)] == []


@pytest.mark.parametrize(
    ("language", "query", "address"),
    [
        ("en", "ties", "lessons/ties.html"),
        ("en", "SHAP", "lessons/shap.html"),  # not "The shapes"
        ("zh", "ＳＨＡＰ", "lessons/shap.html"),
        ("zh", "为什么预测值相同", "lessons/ties.html"),
        ("en", "pred_con", "lessons/contributions.html"),
        ("en", "add a lesson", "manual/lessons.html"),
        ("zh", "如何发布网站", "manual/publish.html"),
    ],
)
def test_what_comes_first(site, language, query, address):
    assert addresses(site, language, query)[0].partition("#")[0] == address


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_lesson_and_faq_entry_is_found_by_its_own_question(site, language):
    headings = {name: article(site, language, name).h1 for name in LESSONS}
    headings |= {f"faq#{each['id']}": each for each in article(site, language, "faq")("h3")}
    questions = {name: heading.get_text().strip("¶") for name, heading in headings.items()}
    lost = [
        name for name, text in questions.items() if not is_answered(site, language, text, [name])
    ]
    assert lost == []


@pytest.mark.parametrize("query", ["", " ", "how do I", "？", "__", "(*[\\", "qzqzqz", "😀"])
def test_a_query_without_a_known_word_finds_nothing(site, query):
    assert addresses(site, "en", query) == []


def test_no_word_has_two_meanings():
    words = tomllib.loads((DOCS / "search.toml").read_text("utf-8"))
    phrases = [phrase.strip() for line in words["synonyms"] for phrase in line.split(",")]
    counts = Counter(phrases + words["ignored"].split())
    assert [phrase for phrase, count in counts.items() if count > 1] == []
