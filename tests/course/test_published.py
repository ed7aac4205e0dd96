"""Readers cite pages and anchors, so none that was published may disappear.

To add a built site's new addresses to the list:  python tests/course/test_published.py site
"""

import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from leafsum.resources import LANGUAGES

LIST = Path(__file__).with_name("published.txt")
_CITABLE = "article :is(h1, h2, h3, h4, h5, h6, figure, .formula, .exercise)[id]"


def addresses(folder):
    found = set()
    for file in folder.rglob("*.html"):
        path = file.relative_to(folder).as_posix()
        page = BeautifulSoup(file.read_text("utf-8"), "html.parser")
        found |= {f"{path}#{element['id']}" for element in page.select(_CITABLE)}
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_published_page_or_anchor_is_gone(site, language):
    published = set(LIST.read_text("utf-8").split())
    assert "index.html#top" in published
    assert sorted(published - addresses(site / language)) == []


if __name__ == "__main__":
    old = set(LIST.read_text("utf-8").split())
    new = addresses(Path(sys.argv[1], LANGUAGES[0])) - old
    LIST.write_text("".join(f"{address}\n" for address in sorted(old | new)), "utf-8")
    print(f"Added {len(new)} addresses to {LIST.name}.")
