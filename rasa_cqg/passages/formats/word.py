"""DOCX. Headers, footers, comments and footnotes are other parts of the file, and are not read."""

import re
from collections.abc import Iterator, Mapping

import docx
from docx.oxml.ns import qn
from lxml import etree
from lxml.etree import _Element as Element

from rasa_cqg.errors import TextError
from rasa_cqg.passages.blocks import CODE_FONT, Block, Role, superscript, table_row
from rasa_cqg.passages.formats.office import office_package

_PARAGRAPH, _ROW, _RUN, _TEXT = qn("w:p"), qn("w:tr"), qn("w:r"), qn("w:t")
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_MATH_TEXT = qn("m:t")
# The fallback is a second copy of a text box.
_UNSEEN = [qn("w:del"), qn("w:moveFrom"), "{*}Fallback"]
_STYLES = {
    Role.HEADING: re.compile(r"heading \d|(sub)?title|toc heading"),
    Role.ITEM: re.compile("list (bullet|number).*"),
    Role.CODE: re.compile(r".*\b(code|preformatted|verbatim|macro)\b.*"),
}
_RAISED_STYLES = re.compile("noteReference|superscript", re.IGNORECASE)
_SKIPPED_STYLES = re.compile(r"toc \d|index \d|table of figures|.*bibliography")


def read_blocks(content: bytes) -> list[Block]:
    with office_package(content, "DOCX") as package:
        document = docx.Document(package)
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        body = document.element.body
        etree.strip_elements(body, *_UNSEEN, with_tail=False)
        blocks = list(_blocks(body, styles))
    if not blocks and body.find(f".//{qn('w:drawing')}") is not None:
        raise TextError("The document holds only pictures or scans. Run it through OCR first.")
    return blocks


def _blocks(parent: Element, styles: Mapping[str, str]) -> Iterator[Block]:
    for element in parent:
        if element.tag == _ROW:
            yield from table_row(list(_blocks(element, styles)))
        elif element.tag == _PARAGRAPH:
            yield from _paragraph(element, styles)
        else:
            yield from _blocks(element, styles)


def _paragraph(paragraph: Element, styles: Mapping[str, str]) -> Iterator[Block]:
    boxes: list[Block] = []
    for box in list(paragraph.iter(qn("w:txbxContent"))):
        boxes += _blocks(box, styles)
        box.clear()
    style = styles.get(_setting(paragraph, "w:pPr", "w:pStyle") or "", "")
    runs = [(run, text) for run in paragraph.iter(_RUN, _MATH_TEXT) if (text := _run_text(run))]
    text = "".join(text for _, text in runs)
    if text.strip() and not _SKIPPED_STYLES.fullmatch(style):
        yield Block(text, _role(paragraph, style, [run for run, _ in runs]))
    yield from boxes


def _role(paragraph: Element, style: str, runs: list[Element]) -> Role:
    for role, names in _STYLES.items():
        if names.fullmatch(style):
            return role
    if paragraph.find(f"{qn('w:pPr')}/{qn('w:numPr')}") is not None:
        return Role.ITEM
    fonts = (_setting(run, "w:rPr", "w:rFonts", "w:ascii") or "" for run in runs)
    return Role.CODE if all(map(CODE_FONT.search, fonts)) else Role.PROSE


def _run_text(run: Element) -> str:
    if run.tag == _MATH_TEXT:
        return run.text or ""
    if _setting(run, "w:rPr", "w:vanish") in {"", "1", "true"}:
        return ""
    text = "".join(
        (part.text or "") if part.tag == _TEXT else _CHARACTERS.get(part.tag, "") for part in run
    )
    return superscript(text) if _is_raised(run) else text


def _is_raised(run: Element) -> bool:
    is_lifted = re.match(r"[1-9]", _setting(run, "w:rPr", "w:position") or "")
    is_styled = _RAISED_STYLES.search(_setting(run, "w:rPr", "w:rStyle") or "")
    return _setting(run, "w:rPr", "w:vertAlign") == "superscript" or bool(is_lifted or is_styled)


def _setting(element: Element, group: str, name: str, attribute: str = "w:val") -> str | None:
    for settings in element.iterchildren(qn(group)):
        for setting in settings.iterchildren(qn(name)):
            return str(setting.get(qn(attribute), ""))
    return None
