"""Exercises that mark themselves."""

from itertools import takewhile

from playwright.sync_api import expect

from leafsum.resources import LANGUAGES
from pages import LESSONS, article

MARK = "cases => cases.map(([typed, question]) => Leafsum.mark(typed, question))"
ANSWER_ALL = """exercises => exercises.flatMap(([html, outcome]) => {
  const holder = document.querySelector("article");
  holder.innerHTML = html;
  return [...holder.children].flatMap((field) => {
    const form = field.firstChild;
    const label = form.querySelector("legend, label").textContent;
    const sentence = outcome.split(/[.](?: |$)|。/).find((part) => part.startsWith(label));
    const said = sentence.slice(label.length + 1).trim();
    const options = [...form.querySelectorAll("fieldset label")];
    const option = options.find((it) => it.textContent === said);
    const verdict = (typed) => {
      form.elements.answer.value = typed;
      form.requestSubmit();
      return form.querySelector(".verdict").textContent;
    };
    const faults = verdict(option?.control.value ?? said) === "Right." ? [] : [outcome];
    for (const { dataset, content } of field.querySelectorAll("template")) {
      const { decimals } = field.dataset;
      const typed = decimals ? Number(dataset.value).toFixed(decimals) : dataset.value;
      if (!verdict(typed).endsWith(content.textContent)) faults.push(content.textContent);
    }
    return faults;
  });
})"""


def question(value, decimals=None, share=False, slips=()):
    return {"value": value, "decimals": decimals, "share": share, "slips": list(slips)}


READINGS = [
    (question(45), {
        "right": ["45", " ４５　", "+45", "45.0", "4.5e1"],
        "comma": ["4,5", "4，5", "0,045", "45,0"],
        "unreadable": ["", " ", "4 5", "45 kg", "0x2d", "4⁵", "四十五", "90/2", "4.5.", "Infinity"],
        "wrong": ["45.4", "44", "1e999"],
        "no_share": ["45%", "4500%"],
        "sign": ["-45"],
    }),
    (question(1048576), {
        "right": ["1,048,576", "1 048 576", "1，048，576", "1048576"],
        "comma": ["10,48,576", "1,048 576"],
    }),
    (question(-4.59512, 3), {
        "right": ["-4.595", "−4.595", "－４．５９５", "-4。595", "-4.5951198", "-4.5946"],
        "close": ["-4.596", "-4.594", "-4.6"],
        "comma": ["-4,595"],
        "sign": ["4.595"],
        "wrong": ["-4.5", "-4595", "0"],
    }),
    (question(0.55091, 3, share=True, slips=[0.20437]), {
        "right": [".551", "55.1%", "55.09 ％"],
        "percent": ["55.1"],
        "slip": ["0.204", "20.4%"],
        "close": ["0.55", "55%"],
    }),
    (question(0.125, 2), {"right": ["0.12", "0.13", "0.125"], "close": ["0.14"]}),
    (question(1234.56, 1), {"right": ["1,234.6"], "comma": ["1.234,6", "1,234"]}),
    (question(0, 2), {"right": ["0", "-0.00", "0.004"], "unreadable": ["", "-", "."]}),
]  # fmt: skip


def test_typed_numbers_are_read_strictly(visit, site):
    page = visit(site / "en/lessons/leaf-sum.html")
    for asked, verdicts in READINGS:
        wanted = {typed: verdict for verdict, texts in verdicts.items() for typed in texts}
        marks = page.evaluate(MARK, [[typed, asked] for typed in wanted])
        assert {typed: mark["verdict"] for typed, mark in zip(wanted, marks, strict=True)} == wanted


def test_a_reader_answers_by_keyboard_and_paper_has_no_fields(visit, site):
    page = visit(site / "zh/lessons/leaf-sum.html")
    trees = page.get_by_role("textbox", name="树的棵数")
    verdict = page.locator("leafsum-answer", has=trees).get_by_role("status")
    expect(trees).to_have_accessible_description("填整数")
    for typed, words in (("70", "少了一棵"), ("7,1", "逗号"), ("７１", "答对了")):
        trees.fill(typed)
        expect(verdict).to_be_empty()
        trees.press("Enter")
        expect(verdict).to_contain_text(words)
    expect(trees).to_have_attribute("aria-invalid", "false")
    expect(page).to_have_url((site / "zh/lessons/leaf-sum.html").as_uri())
    page.emulate_media(media="print")
    expect(page.locator("leafsum-answer:visible, .outcome:visible")).to_have_count(0)


def test_without_scripts_the_answer_only_folds(visit, site):
    page = visit(site / "en/lessons/leaf-sum.html", java_script_enabled=False)
    expect(page.locator("leafsum-answer:visible, .outcome:visible")).to_have_count(0)
    page.locator("details.solution summary").last.click()
    expect(page.locator(".outcome:visible")).to_have_text("Trees: 71.")


def test_a_choice_is_made_with_the_arrow_keys(visit, site):
    page = visit(site / "en/lessons/ties.html")
    field = page.locator("leafsum-answer", has=page.get_by_role("group", name="Surer"))
    field.get_by_role("button", name="Check Exercise 1").press("Enter")
    expect(field.get_by_role("status")).to_have_text("Choose an answer first.")
    field.get_by_role("radio", name="Yes").focus()
    for keys, words in (("Space", "Not right. A tree sees only"), ("ArrowRight", "Right.")):
        page.keyboard.press(keys)
        page.keyboard.press("Enter")
        expect(field.get_by_role("status")).to_contain_text(words)


def test_every_field_accepts_what_its_solution_says_and_knows_its_slips(visit, site):
    """Every lesson's exercises, moved into one page so that it is loaded once."""
    page = visit(site / "en/lessons/leaves.html")
    exercises = []
    for language in LANGUAGES:
        for name in LESSONS:
            lesson = article(site, language, name)
            assert lesson.select("leafsum-answer"), name
            for outcome in lesson.select(".outcome"):
                before = outcome.parent.find_previous_siblings()
                fields = takewhile(lambda tag: tag.name == "leafsum-answer", before)
                exercises.append(["".join(map(str, fields)), outcome.get_text()])
    assert page.evaluate(ANSWER_ALL, exercises) == []
