"""An empty 16:9 presentation with our layouts, colours and fonts."""

import re

import pptx
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.presentation import Presentation
from pptx.util import Pt

from leafsum.figures.assets import chart_styles
from leafsum.resources import TEMPLATES
from leafsum.text.authored import read_toml
from leafsum.text.locale import Locale

LAYOUTS = read_toml(TEMPLATES / "kit" / "layouts.toml")


def blank_deck(locale: Locale, credit: str) -> Presentation:
    """python-pptx starts from a 4:3 template, whose parts we refill."""
    deck = pptx.Presentation()
    deck.slide_width, deck.slide_height = Pt(960), Pt(540)
    del deck.element.sldSz.attrib["type"]
    master = deck.slide_master
    for spare in list(deck.slide_layouts)[len(LAYOUTS) :]:
        deck.slide_layouts.remove(spare)
    for layout, (name, design) in zip(deck.slide_layouts, LAYOUTS.items(), strict=True):
        made = parse_xml(locale.html("kit/layout.xml", name=name, design=design, pt=Pt))
        layout.element.clear()
        layout.element.attrib.update(made.attrib)
        layout.element.extend(made)
    made = parse_xml(locale.html("kit/master.xml", design=LAYOUTS["points"], credit=credit, pt=Pt))
    for part in list(made):
        master.element.replace(master.element.find(part.tag), part)

    # The light colours come first in the style sheet.
    colours = dict(reversed(re.findall(r"--ls-([\w-]+): #(\w{6});", chart_styles())))
    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    schemes = locale.html("kit/theme.xml", colours=colours).encode()
    theme.blob = re.sub(rb"(?s)<a:clrScheme.*</a:fontScheme>", lambda _: schemes, theme.blob)

    for owner in (deck.part, deck.part.package):
        for key, link in list(owner._rels.items()):
            if link.reltype in (RELATIONSHIP_TYPE.PRINTER_SETTINGS, RELATIONSHIP_TYPE.THUMBNAIL):
                owner.drop_rel(key)
    deck.core_properties._element.clear()  # the template's author and dates
    return deck
