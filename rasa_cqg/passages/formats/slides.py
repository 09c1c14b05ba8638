"""PPTX: each visible slide from top to bottom, and then its speaker's notes."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.exc import PythonPptxError
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn
from pptx.shapes.group import GroupShape

from rasa_cqg.errors import TextError
from rasa_cqg.passages.blocks import CODE_FONT, Block, Role, superscript, table_row
from rasa_cqg.passages.formats.office import office_package

_HEADINGS = {PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE, PP_PLACEHOLDER.VERTICAL_TITLE}
_FURNITURE = {
    PP_PLACEHOLDER.DATE,
    PP_PLACEHOLDER.FOOTER,
    PP_PLACEHOLDER.HEADER,
    PP_PLACEHOLDER.SLIDE_NUMBER,
}


def read_blocks(content: bytes) -> list[Block]:
    blocks: list[Block] = []
    with office_package(content, "PPTX") as package:
        try:
            slides = list(pptx.Presentation(package).slides)
        except PythonPptxError as error:
            raise ValueError(error) from error
        shown = [slide for slide in slides if slide.element.get("show") not in {"0", "false"}]
        for slide in shown:
            _unwrap_equations(slide.element)
        footers = _typed_footers(shown)
        for slide in shown:
            blocks += _shapes(shape for shape in slide.shapes if _typed(shape) not in footers)
            if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame):
                blocks.append(Block(notes.text))
    if slides and not any(block.text.strip() for block in blocks):
        raise TextError("The slides hold no text. If they are pictures or scans, run OCR first.")
    return blocks


def _unwrap_equations(slide: Any) -> None:
    """A box with an equation is stored beside a picture of it, and python-pptx lists neither."""
    for box in list(slide.iterfind(f".//{{*}}AlternateContent/{{*}}Choice/{qn('p:sp')}")):
        box.getparent().getparent().addprevious(box)


def _typed_footers(slides: Sequence[Any]) -> set[str]:
    """What a text box says on most slides."""
    counts = Counter(text for slide in slides for text in set(map(_typed, slide.shapes)) if text)
    return {text for text, count in counts.items() if count > max(2, len(slides) / 2)}


def _typed(shape: Any) -> str:
    return shape.text_frame.text if shape.has_text_frame and not shape.is_placeholder else ""


def _shapes(shapes: Iterable[Any]) -> Iterator[Block]:
    for shape in _in_reading_order(list(shapes)):
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            for row in shape.table.rows:
                yield from table_row([Block(cell.text) for cell in row.cells])
        elif (smart_art := shape.element.find(".//{*}relIds")) is not None:
            nodes = parse_xml(shape.part.related_part(smart_art.get(qn("r:dm"))).blob)
            yield from (Block(_line(node), Role.ITEM) for node in nodes.iter(qn("a:p")))
        elif shape.has_text_frame and _placeholder(shape) not in _FURNITURE:
            yield from (_paragraph(paragraph, shape) for paragraph in shape.element.iter(qn("a:p")))


def _in_reading_order(shapes: list[Any]) -> list[Any]:
    """The title, the layout's own boxes in their order, and then added ones by position."""
    placed = [shape for shape in shapes if shape.is_placeholder]
    added = [shape for shape in shapes if not shape.is_placeholder]
    return [
        *sorted(placed, key=lambda shape: _placeholder(shape) not in _HEADINGS),
        *sorted(added, key=lambda shape: (shape.top or 0, shape.left or 0)),
    ]


def _paragraph(paragraph: Any, shape: Any) -> Block:
    text = _line(paragraph)
    placeholder = _placeholder(shape)
    if placeholder in _HEADINGS or placeholder == PP_PLACEHOLDER.SUBTITLE:
        return Block(text, Role.HEADING)
    fonts = paragraph.xpath("a:r/a:rPr/a:latin/@typeface")
    if fonts and len(fonts) == len(paragraph.r_lst) and all(map(CODE_FONT.search, fonts)):
        return Block(text, Role.CODE)
    is_item = placeholder or paragraph.xpath("a:pPr/a:buChar | a:pPr/a:buAutoNum")
    return Block(text, Role.ITEM if is_item else Role.PROSE)


def _line(paragraph: Any) -> str:
    return "".join(map(_text, paragraph.iterchildren(qn("a:r"), qn("a:br"), qn("a:fld"), "{*}m")))


def _text(run: Any) -> str:
    if run.tag.endswith("}m"):
        # An equation's letters are mathematical italics.
        return unicodedata.normalize("NFKC", "".join(t.text or "" for t in run.iter("{*}t")))
    is_raised = run.xpath("a:rPr[@baseline > 0]")
    return superscript(run.text) if is_raised else str(run.text)


def _placeholder(shape: Any) -> Any:
    return shape.placeholder_format.type if shape.is_placeholder else None
