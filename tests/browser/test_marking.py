"""Exercises that mark themselves."""

from playwright.sync_api import expect

MARK = "cases => cases.map(([typed, question]) => Leafsum.mark(typed, question))"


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
