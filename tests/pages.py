"""Reading the built course in tests."""

import tomllib

from bs4 import BeautifulSoup

from leafsum.resources import DOCS

CONTENTS = tomllib.loads((DOCS / "contents.toml").read_text("utf-8"))
PAGES = [name for section in CONTENTS.values() for name in section]
LESSONS = [name for name in PAGES if name.startswith("lessons/")]


def article(site, language, name):
    html = (site / language / f"{name}.html").read_text("utf-8")
    html = html[html.index("<article") : html.rindex("</article>")]  # the menus take long to parse
    return BeautifulSoup(html, "html.parser").article


def table_rows(page, name):
    """The body of a numbered table, as text, with a plain minus sign."""
    rows = page.select(f"#table-{name} tbody tr")
    return [[cell.get_text().replace("−", "-") for cell in row.select("th, td")] for row in rows]


def contents_of(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def differing(first, second):
    """The names of the files in which two folders differ."""
    ours, theirs = contents_of(first), contents_of(second)
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))
