"""What a reader of the repository sees, where no template is filled in."""

import re

from leafsum.course.manual import FOLDER, plain_copies
from leafsum.resources import ROOT


def test_the_plain_copies_are_up_to_date():
    written = {file: file.read_text("utf-8") for file in FOLDER.rglob("*.md")}
    assert written == plain_copies(), "Run `make manual`."


def test_every_link_leads_to_a_finished_page():
    for file in [*ROOT.glob("README*.md"), *FOLDER.rglob("*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", file.read_text("utf-8"))
        assert not re.search(r"\{[{%#]|markdown=|<script|<!--\w", prose), file
        for path, anchor in re.findall(r"\]\(([^():#]*)(?:#([\w-]+))?\)", prose):
            target = (file.parent / (path or file.name)).resolve()
            assert target.is_file() and not target.is_relative_to(ROOT / "docs"), (file, path)
            if anchor and target.is_relative_to(FOLDER):
                assert f'name="{anchor}"' in target.read_text("utf-8"), (file, anchor)
