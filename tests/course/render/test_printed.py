"""A computed number reaches the finished page as it is."""

import markdown
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from leafsum.course.render.finished import check_finished
from leafsum.course.render.printed import without_elements
from leafsum.errors import BuildError


def finish(page):
    return markdown.markdown(page.text, extensions=["tables", "attr_list", "fenced_code"])


@pytest.mark.parametrize("value", [0, 71, "36"])
@pytest.mark.parametrize(
    "body",
    [
        "{{ n }}. Then",
        "{{ n }}) Then",
        "- {{ n }}. Then",
        "> {{ n }}. Then",
        "First\n{{ n }}. Then",
        "1. {{ n }}. Then",
        "{% macro say() %}{{ n }}{% endmacro %}{{ say() }}. Then",
        "`{{ n }}. Then`",
        "```\n{{ n }}. Then\n```",
        "[{{ n }}. Then](page-{{ n }}.html)",
    ],
)
def test_no_number_starts_a_list(render, body, value):
    page = render(body, n=value)
    in_a_notebook = MarkdownIt().render(without_elements(page.text))
    for html in (finish(page), in_a_notebook):
        text = BeautifulSoup(html, "html.parser").get_text()
        assert f"{value}. Then" in text.replace(")", ".") and "<" not in text
        assert html.isascii()


def test_a_number_that_markdown_drops_stops_the_build(render):
    page = render("{{ 7 }}\n\n| a |\n|---|\n| b | {{ 7 }} |", "en.md")
    with pytest.raises(BuildError, match=r"en\.md:3: Markdown drops or changes 7"):
        check_finished({page: finish(page)})


def test_each_section_shows_the_same_numbers_in_every_language(render):
    body = "## A {#a}\n{{ x }}\n\n## B {#b}\n{{ y }}"
    english = render(body, "en.md", x=1, y=2)
    check_finished({page: finish(page) for page in (english, render(body, "zh.md", x=1, y=2))})
    with pytest.raises(BuildError, match=r"en\.md:3: this section shows 1, and in .*zh\.md"):
        check_finished({page: finish(page) for page in (english, render(body, "zh.md", x=2, y=1))})
