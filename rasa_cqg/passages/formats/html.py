"""HTML: the page's own text, without its menus."""

import re
from dataclasses import dataclass, field

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from rasa_cqg.errors import TextError
from rasa_cqg.passages.blocks import Block, Role, superscript, table_row
from rasa_cqg.passages.characters import decode
from rasa_cqg.passages.formats.html_chrome import is_chrome, main_content
from rasa_cqg.passages.limits import check_length, check_marks
from rasa_cqg.passages.line_shapes import ends_sentence

_ROLES = {"li": Role.ITEM, "pre": Role.CODE} | {f"h{level}": Role.HEADING for level in range(1, 7)}
_BLOCK_TAG = re.compile(
    "p|div|section|article|main|aside|header|blockquote|center|address|figure|figcaption|details"
    "|summary|form|fieldset|[uod]l|li|d[td]|table|caption|t[rdh]|h[1-6r]|pre"
)
_BLOCK_EDGE = re.compile(rf"<(?=(?:{_BLOCK_TAG.pattern}|br)[\s/>])", re.IGNORECASE)
_MENU_LINK_SHARE = 0.8
_MAX_MENU_WORDS = 3


def read_blocks(content: bytes) -> list[Block]:
    markup = decode(content)
    check_marks(markup.count("<"), "tags")
    return html_blocks(markup)


def html_blocks(markup: str) -> list[Block]:
    # So that the words can be counted before the slow walk.
    markup = _BLOCK_EDGE.sub(" <", markup)
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    if parser.error_log.filter_from_fatals() and root is not None:
        raise TextError("The HTML is damaged or nested too deeply. Save the page as text or PDF.")
    if root is None:
        return []
    etree.strip_elements(root, "head", "script", "style", "svg", "template", with_tail=False)
    content = main_content(root)
    text = content.text_content()
    check_length(text)
    collector = _Collector()
    walk = etree.iterwalk(content, events=("start", "end"))
    skipped = None
    for event, element in walk:
        if event == "start" and is_chrome(element, page_length=len(text)):
            walk.skip_subtree()
            skipped = element
        elif event == "start":
            collector.open(element)
        else:
            if element is not skipped:
                collector.close(element)
            collector.add(element.tail if element is not content else None)
    collector.end_block()
    return collector.blocks


@dataclass
class _Collector:
    blocks: list[Block] = field(default_factory=list)
    _pieces: list[str] = field(default_factory=list)
    _linked: int = 0
    _open_links: int = 0
    _open_superscripts: int = 0
    _roles: list[Role] = field(default_factory=lambda: [Role.PROSE])
    _row_starts: list[int] = field(default_factory=list)

    def open(self, element: HtmlElement) -> None:
        self._cross(element, +1)
        if element.tag in _ROLES:
            self._roles.append(_ROLES[element.tag])
        elif element.tag == "tr":
            self._row_starts.append(len(self.blocks))
        elif element.tag == "br":
            self._pieces.append("\n")
        self.add(element.text)

    def close(self, element: HtmlElement) -> None:
        self._cross(element, -1)
        if element.tag in _ROLES:
            self._roles.pop()
        elif element.tag == "tr":
            start = self._row_starts.pop()
            self.blocks[start:] = table_row(self.blocks[start:])

    def add(self, text: str | None) -> None:
        if text:
            text = text if self._roles[-1] is Role.CODE else re.sub(r"\s+", " ", text)
            self._pieces.append(superscript(text) if self._open_superscripts else text)
            self._linked += len(text.strip()) if self._open_links else 0

    def end_block(self) -> None:
        text, role = "".join(self._pieces).strip(), self._roles[-1]
        is_link = self._linked > _MENU_LINK_SHARE * len(text) and role is not Role.HEADING
        is_sentence = ends_sentence(text) and text.count(" ") >= _MAX_MENU_WORDS
        if text and (is_sentence or not is_link):
            self.blocks.append(Block(text, role))
        self._pieces, self._linked = [], 0

    def _cross(self, element: HtmlElement, step: int) -> None:
        if _BLOCK_TAG.fullmatch(element.tag):
            self.end_block()
        elif element.tag == "a" and element.get("href"):
            self._open_links += step
        elif element.tag == "sup":
            self._open_superscripts += step
