import random

import markdown
import numpy as np
import pytest
from bs4 import BeautifulSoup

from leafsum.course.render.twins import check_twins
from leafsum.errors import BuildError
from leafsum.figures.charts import bars
from leafsum.text.locale import load_locales
from leafsum.text.numbers import exact, num, sci, signed

ENGLISH = load_locales()["en"]


def test_any_text_stays_text_in_markdown(render):
    pieces = [*"*_`[]()<>&#|\\!{}-+:=~.\"' a1叶", "{{ 7*7 }}", "<b>", "&amp;", "1. ", "<!--", "---"]
    generator = random.Random(0)
    for _ in range(150):
        text = "".join(generator.choices(pieces, k=generator.randint(1, 7))).strip() or "a"
        page = render("{{ text }}\n\n| a |\n|---|\n| {{ text }} |\n\n{{ text | code }}", text=text)
        html = markdown.markdown(page.text, extensions=["tables", "attr_list", "md_in_html"])
        shown = BeautifulSoup(html, "html.parser").select("p, td")
        assert [tag.get_text() for tag in shown] == [text] * 3


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{{ 0.1 + 0.2 }}", r"page\.md:3: Say how to print"),
        ("{% if %}", r"page\.md:3: TemplateSyntaxError"),
        ("## No anchor", r"page\.md:3: end this heading"),
        ("## Again {#top}", "used twice"),
        ("{{ ref('fig-gone') }}", r"page\.md:3: this page has no"),
        ("{{ t('page.gone') }}", r"page\.md:3: There is no label"),
    ],
)
def test_mistakes_are_named(render, body, message):
    with pytest.raises(BuildError, match=message):
        render(body)


def test_languages_must_show_the_same_numbers(render):
    english = render("{{ x | num(2) }}", "en.md", x=0.25)
    check_twins([english, render("是 {{ x | num(2) }}", "zh.md", x=0.25)])
    with pytest.raises(BuildError, match=r"en\.md:3: this line shows 0\.25"):
        check_twins([english, render("{{ x | num(2) }}", "zh.md", x=0.5)])
    nested = "{{ x | num(2) }}\n{% call short_answer() %}\n多了\n{{ x | num(1) }}\n{% endcall %}"
    with pytest.raises(BuildError, match=r"zh\.md:6: this line shows 0\.2,"):
        check_twins([english, render(nested, "zh.md", x=0.25)])


def test_languages_must_keep_one_order(render):
    english = render("## A {#a}\n## B {#b}", "en.md")
    with pytest.raises(BuildError, match=r"en\.md:3 has 'a' where .*zh\.md:3 has 'b'"):
        check_twins([english, render("## 乙 {#b}\n## 甲 {#a}", "zh.md")])


def test_numbers_are_written_for_readers():
    assert [num(-1234.5, 1), num(-1e-9, 2), signed(0.25, 2), signed(1e-9, 2), sci(2.4e-7)] == [
        "−1,234.5",
        "0.00",
        "+0.25",
        "0.00",
        "2.4\u00a0×\u00a010⁻⁷",
    ]


def test_exact_numbers_round_trip():
    values = np.random.default_rng(0).integers(0, 2**32, 2000, np.uint32).view(np.float32)
    for value in values[np.isfinite(values)]:
        assert np.float32(exact(value).replace("−", "-")) == value


def test_a_chart_keeps_its_labels_as_text():
    names = ["$x^$", '<b id="1.23456">', "花瓣 #0a0b01"]
    chart = bars.draw(ENGLISH, names, {"a": [1, 2, 3]}, x_label="x").html
    assert set(names) <= {tag.get_text() for tag in BeautifulSoup(chart, "html.parser")("text")}
    assert "var(--ls-blue)" in chart and "<style" not in chart
