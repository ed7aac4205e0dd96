import pytest

from leafsum.course.render.prose import render_page
from leafsum.text.locale import load_locales


@pytest.fixture
def render(tmp_path):
    english = load_locales()["en"]

    def run(body, name="page.md", **values):
        (tmp_path / name).write_text(f"# Title {{#top}}\n\n{body}\n", "utf-8")
        return render_page(tmp_path / name, name, english, values)

    return run
