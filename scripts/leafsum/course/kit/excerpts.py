"""Sets parts of many pages in one document, where ids must not clash and links must lead inside."""

import copy
import re
from collections.abc import Callable, Sequence
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

from leafsum.course.kit.chapters import Chapter

_SHORT_CELL = 22  # lines of code and output; moving more to the next page leaves too large a gap
_SEE = re.compile(r'<span class="see" data-for="([^"]*)">.*?</span>')
# Beautiful Soup writes attributes in alphabetical order.
_LINK = re.compile(r'(?: data-online="([^"]*)"([^<>]*?))? href="#([^"]*)"')


def anchor(page: str, name: str) -> str:
    """What an id on a page, such as lessons/ties, becomes."""
    return f"{page.replace('/', '-')}--{name}"


def excerpt(
    chapter: Chapter, tags: Sequence[Tag], see: Callable[[str], str] | None = None
) -> Markup:
    """`see` makes what follows a link to another chapter, or in a table: paper has no clicks."""
    holder = BeautifulSoup("", "html.parser")
    holder.extend([copy.copy(tag) for tag in tags])
    for tag in holder.find_all(id=True):
        tag["id"] = anchor(chapter.name, str(tag["id"]))
    prefix = anchor(chapter.name, "")
    for tag in (part for svg in holder.find_all("svg") for part in svg.find_all()):
        for name, value in tag.attrs.items():
            if name.endswith("href"):
                tag[name] = str(value).replace("#", f"#{prefix}")
            elif "url(#" in value:
                tag[name] = str(value).replace("url(#", f"url(#{prefix}")
    for link in holder.find_all("a", href=True):
        if not urlsplit(str(link["href"])).scheme:
            if chapter.url:
                link["data-online"] = urljoin(chapter.url, str(link["href"]))
            page, name = chapter.target_of(str(link["href"]))
            target = anchor(page, name or "top")
            link["href"] = f"#{target}"
            is_far = page != chapter.name or link.find_parent("td")
            if see and is_far and not link.find_parent("svg"):
                link.insert_after(BeautifulSoup(see(target), "html.parser"))
    _bind_short_cells(holder)
    return Markup(holder)


def _bind_short_cells(holder: BeautifulSoup) -> None:
    """Chromium does not always obey `break-after: avoid`, but it keeps one box whole."""
    for output in holder.select(".highlight + .output"):
        code = output.find_previous_sibling()
        if code and (code.get_text() + output.get_text()).count("\n") <= _SHORT_CELL:
            code.wrap(holder.new_tag("div", attrs={"class": "whole"})).append(output)


def without_loose_links(html: str) -> str:
    """A link to what the document lacks leads to the published site, or else is plain text."""
    ids = set(re.findall(r'\sid="([^"]*)"', html))
    html = _SEE.sub(lambda note: note[0] * (note[1] in ids), html)

    def settle(link: re.Match[str]) -> str:
        online, between, target = link.groups("")
        if target in ids:
            return f'{between} href="#{target}"'
        return between + (f' href="{online}"' if online else "")

    return _LINK.sub(settle, html)
