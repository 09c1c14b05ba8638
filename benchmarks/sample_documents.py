"""The same paragraphs, saved in each format that is read."""

import html
import textwrap
from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import chain
from typing import NamedTuple

import docx
import pptx

_LINES_A_PAGE = 45
_PARAGRAPHS_A_SLIDE = 3


class Placed(NamedTuple):
    """A line of a PDF. Its place is in points from the bottom left corner."""

    text: str
    y: float
    size: float = 11
    font: str = "Helvetica"
    x: float = 72


class Picture(NamedTuple):
    """A grey rectangle, measured in points. By default it fills the page."""

    width: float = 612
    height: float = 792


def _drawn(item: Placed | Picture) -> str:
    if isinstance(item, Picture):
        return f"q {item.width} 0 0 {item.height} 0 0 cm BI/W 1/H 1/BPC 8/CS/G/F/AHx ID 80> EI Q"
    text, y, size, font, x = item
    return f"BT /{font} {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"


def pdf_from_pages(pages: Sequence[Sequence[Placed | Picture]], trailer: str = "") -> bytes:
    fonts = " ".join(
        f"/{font} <</Type/Font/Subtype/Type1/BaseFont/{font}/Encoding/WinAnsiEncoding>>"
        for font in sorted({item.font for item in chain(*pages) if isinstance(item, Placed)})
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for page in pages:
        stream = "\n".join(map(_drawn, page))
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<<{fonts}>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    file, table = bytearray(b"%PDF-1.4\n"), ["0000000000 65535 f \n"]
    for number, body in enumerate(objects, start=1):
        table.append(f"{len(file):010} 00000 n \n")
        file += f"{number} 0 obj\n{body}\nendobj\n".encode()
    end = f"trailer\n<</Size {len(table)}/Root 1 0 R{trailer}>>\nstartxref\n{len(file)}\n%%EOF\n"
    return bytes(file) + f"xref\n0 {len(table)}\n{''.join(table)}{end}".encode()


def _pdf(title: str, paragraphs: Sequence[str]) -> bytes:
    lines = [line for paragraph in paragraphs for line in [*textwrap.wrap(paragraph, 85), ""]]
    pages = []
    for number, start in enumerate(range(0, len(lines), _LINES_A_PAGE), start=1):
        rows = enumerate(lines[start : start + _LINES_A_PAGE])
        body = [Placed(line, 700 - 14 * row) for row, line in rows if line]
        pages.append([Placed(title, 750, size=9), *body, Placed(str(number), 36)])
    return pdf_from_pages(pages)


def _docx(title: str, paragraphs: Sequence[str]) -> bytes:
    document, file = docx.Document(), BytesIO()
    document.add_heading(title)
    end = document.add_paragraph()
    for paragraph in paragraphs:
        end.insert_paragraph_before(paragraph)
    document.save(file)
    return file.getvalue()


def _pptx(title: str, paragraphs: Sequence[str]) -> bytes:
    deck, file = pptx.Presentation(), BytesIO()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = title
    for start in range(0, len(paragraphs), _PARAGRAPHS_A_SLIDE):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.placeholders[1].text = "\n".join(paragraphs[start : start + _PARAGRAPHS_A_SLIDE])
    deck.save(file)
    return file.getvalue()


def _html(title: str, paragraphs: Sequence[str]) -> bytes:
    body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"<!doctype html><h1>{html.escape(title)}</h1>{body}".encode()


WRITERS: dict[str, Callable[[str, Sequence[str]], bytes]] = {
    "txt": lambda title, paragraphs: "\n\n".join([title, *paragraphs]).encode(),
    "md": lambda title, paragraphs: "\n\n".join([f"# {title}", *paragraphs]).encode(),
    "html": _html,
    "pdf": _pdf,
    "docx": _docx,
    "pptx": _pptx,
}
