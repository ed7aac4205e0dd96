import numpy as np
import pytest
from bs4 import BeautifulSoup

from leafsum.course.render.twins import check_twins
from leafsum.errors import BuildError

QUESTION = "{% call exercise() %}Why?{% endcall %}\n"
SOLUTION = "{% call solution() %}Because.{% endcall %}\n"


def asking(call):
    return f"{QUESTION}{{{{ {call} }}}}\n{SOLUTION}"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (QUESTION, r"page\.md:3: this exercise needs a solution"),
        (QUESTION * 2 + SOLUTION, r"page\.md:4: the exercise on line 3 needs a solution"),
        (QUESTION + SOLUTION * 2, r"page\.md:5: this solution\(\) follows no exercise"),
        ("{{ ask('n', 1) }}", r"page\.md:3: put ask"),
        (asking("ask('n', 0.5)"), r"page\.md:4: Say how many decimals"),
        (asking("ask('n', 0.5, 1, slips={0.6: 'a'})"), r"could not tell 0\.5 from 0\.6"),
        (asking("ask('n', 2, slips={2: 'a'})"), "could not tell 2 from 2"),
        (asking("ask('n', blank, 1)"), "finite"),
        (asking("choose('n', 3, {1: 'a', 2: 'b'})"), "3 is not among the options: 1, 2"),
        (asking("choose('n', 1, {1: 'a', 2: 'b'}, slips={1: 'c'})"), "cannot be a slip"),
    ],
)
def test_mistakes_are_named(render, body, message):
    with pytest.raises(BuildError, match=message):
        render(body, blank=np.nan)


def test_the_solution_opens_with_the_computed_answers_as_text(render):
    calls = "ask('`a<b`', x, 2) }}{{ choose('<i>', x < 0, {false: 'No', true: 'Yes'})"
    *fields, outcome = render(asking(calls), x=np.float32(-1.256)).fragments
    assert BeautifulSoup(outcome.html, "html.parser").get_text() == "a<b: −1.26. <i>: Yes."
    assert 'data-value="1"' in fields[1].html


@pytest.mark.parametrize(
    "other", ["ask('数', 3)", "ask('数', 2)", "ask('数', 2, slips={3: '错'})", "''"]
)
def test_languages_must_mark_alike(render, other):
    english = render(asking("ask('n', 2, slips={1: 'a'})"), "en.md")
    check_twins([english, render(asking("ask('数', 2, slips={1: '错'})"), "zh.md")])
    with pytest.raises(BuildError, match=r"en\.md:4: this line shows answer-1-1"):
        check_twins([english, render(asking(other), "zh.md")])
