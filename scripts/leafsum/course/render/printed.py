"""Follows each computed number from the template to the finished page.

While a template runs, two noncharacters enclose a number. In the Markdown they become a
`<data>` element, so that nothing can take "71." for the start of a list, and so that the
number can be found again in the HTML.
"""

import re

DATA = re.compile(r'<data value="([^"]*)">(.*?)</data>')

_MARKED = re.compile("\ufdd0([^\ufdd0\ufdd1]*)\ufdd1")
# Code, tags, addresses and anchors. Markdown leaves them alone, and they can hold no element.
_VERBATIM = re.compile(
    r"(?ms)(^`{3,}.*?^`{3,}$|`[^`\n]+`|<[a-z][^<>]*>|\]\([^)\n]*\)|\{#[^}\n]*\})"
)
_LIST_LIKE = re.compile(r"(?m)^((?:[ >*+-]|\d+\. )*<data [^>]*>\d+</data>)([.)])")


def marked(number: str) -> str:
    return f"\ufdd0{number}\ufdd1"


def unmarked(text: str) -> str:
    return _MARKED.sub(r"\1", text)


def as_elements(markdown: str) -> str:
    return "".join(
        unmarked(part) if index % 2 else _MARKED.sub(r'<data value="\1">\1</data>', part)
        for index, part in enumerate(_VERBATIM.split(markdown))
    )


def without_elements(markdown: str) -> str:
    """For Markdown that people will read and edit."""
    return DATA.sub(r"\2", _LIST_LIKE.sub(r"\1\\\2", markdown))
