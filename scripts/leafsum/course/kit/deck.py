"""Writes slides into PowerPoint's own placeholders, so that a trainer can edit and restyle them."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from leafsum.course.kit.archive import zipped
from leafsum.course.kit.master import LAYOUTS, blank_deck
from leafsum.course.kit.pictures import Picture
from leafsum.course.kit.runs import Paragraph, depth, write_runs
from leafsum.course.kit.slides import Slide
from leafsum.course.kit.tables import place_table
from leafsum.text.locale import Locale


def write_deck(locale: Locale, slides: Sequence[Slide], credit: str) -> bytes:
    deck = blank_deck(locale, credit)
    deck.core_properties.title = slides[0].title
    for slide in slides:
        page = deck.slides.add_slide(deck.slide_layouts.get_by_name(slide.layout))
        texts: dict[str, Sequence[Paragraph]] = {
            "title": [slide.title],
            "body": slide.body,
            "kicker": [slide.kicker],
        }
        boxes = LAYOUTS[slide.layout]["boxes"]
        for shape, (role, box) in zip(list(page.placeholders), boxes.items(), strict=True):
            if role in texts:
                _fill(shape, texts[role], box["size"])
            elif isinstance(slide.exhibit, Picture):
                _place_picture(shape, slide.exhibit)
            elif slide.exhibit:
                place_table(shape, slide.exhibit, box["size"])
        page.notes_slide.notes_text_frame.text = "\n".join(slide.notes)
        for part in (page, page.notes_slide):
            for run in part.element.xpath(".//a:r"):
                run.get_or_add_rPr().set("lang", locale.t("kit.language_tag"))
    _list_notes_master(deck)
    saved = io.BytesIO()
    deck.save(saved)
    with zipfile.ZipFile(saved) as dated:
        return zipped({name: dated.read(name) for name in dated.namelist()})


def _list_notes_master(deck: Any) -> None:
    """python-pptx adds the master without listing it, and Keynote then refuses the deck."""
    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    listed = parse_xml(
        f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{link}"/>'
        "</p:notesMasterIdLst>"
    )
    deck.element.sldMasterIdLst.addnext(listed)  # the schema fixes the order


def _fill(holder: Any, paragraphs: Sequence[Paragraph], usual: int) -> None:
    """In smaller type than the layout's only if the text would overflow."""
    for size in range(usual, 9, -1):
        height = sum(depth(text, holder.width.pt / size) for text in paragraphs)
        if (height + 0.8 * (len(paragraphs) - 1)) * size <= holder.height.pt:
            break
    write_runs(holder.text_frame, paragraphs, None if size == usual else size)


def _place_picture(holder: Any, picture: Picture) -> None:
    left, top, width, height = holder.left, holder.top, holder.width, holder.height
    shape = holder.insert_picture(io.BytesIO(picture.png))
    shape.crop_left = shape.crop_right = shape.crop_top = shape.crop_bottom = 0
    scale = min(width / picture.width, height / picture.height)
    shape.width, shape.height = round(picture.width * scale), round(picture.height * scale)
    shape.left, shape.top = left + (width - shape.width) // 2, top + (height - shape.height) // 2
    shape.element.nvPicPr.cNvPr.set("descr", picture.alt)
