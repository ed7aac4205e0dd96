import re

import pytest

from leafsum.figures.charts import share_panels
from leafsum.text.locale import load_locales


@pytest.fixture(scope="module")
def drawing():
    panels = {"count": [1, 3], "mass": [900, 100], "time": [0, 2]}
    return share_panels.draw(load_locales()["en"], ["first", "<b>$x$"], panels, lit=1)


def test_each_panel_is_scaled_to_its_own_total(drawing):
    assert drawing.header == ["", "count", "mass", "time"]
    assert drawing.rows == [("first", 0.25, 0.9, 0), ("<b>$x$", 0.75, 0.1, 1)]


def test_the_lit_name_stands_out_and_stays_text(drawing):
    texts = re.findall(r"<text([^>]*)>([^<]*)", drawing.html)
    lit = [text for style, text in texts if "--ls-purple" in style and "700" in style]
    assert set(lit) == {"&lt;b&gt;$x$", "75.0%", "10.0%", "100.0%"}
