"""The explorer's ledger as an ordinary table, which a slide can hold."""

from bs4 import BeautifulSoup, Tag

from leafsum.course.kit.chapters import words

_PATH = 1  # the column that has room for a label which spans several
_NUMBERS = 2  # the first column of numbers


def plain_ledger(ledger: Tag) -> Tag:
    soup = BeautifulSoup("", "html.parser")
    table = soup.new_tag("table")
    for row in ledger.select("tr:not([hidden])"):
        texts = []
        for cell in row.select("th, td"):
            spanned = [""] * int(str(cell.get("colspan", "1")))
            text = " → ".join(map(words, cell.select(".path > span"))) or words(cell)
            spanned[min(_PATH, len(spanned) - 1)] = text
            texts += spanned
        line = soup.new_tag("tr")
        name = "th" if row.css.match("thead tr, .last") else "td"
        for column, text in enumerate(texts):
            side = "right" if column >= _NUMBERS else "left"
            line.append(soup.new_tag(name, style=f"text-align: {side}", string=text))
        table.append(line)
    return table
