"""Markdown, by way of the HTML that it stands for."""

import re

from markdown_it import MarkdownIt

from rasa_cqg.passages.blocks import Block
from rasa_cqg.passages.characters import decode
from rasa_cqg.passages.formats.html import html_blocks
from rasa_cqg.passages.limits import check_length, check_marks

_FRONT_MATTER = re.compile(r"\A---\s*\n[\w-]+:(?:.*\n){1,100}?---\s*\n")
_FOOTNOTE = re.compile(r"^\[\^[\w-]+\]:.*|(?<=[.,;])\^\[[^][]+\]", re.MULTILINE)


def read_blocks(content: bytes) -> list[Block]:
    text = decode(content)
    check_length(text)
    check_marks(sum(map(text.count, "*_`|[<>")), "Markdown marks")
    # Line breaks are kept, so that they are judged as in plain text.
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100})
    parser.enable(["table", "strikethrough"])
    tokens = parser.parse(_FOOTNOTE.sub("", _FRONT_MATTER.sub("", text)))
    for token in tokens:
        if token.type == "fence":
            token.content = ""
    return html_blocks(parser.renderer.render(tokens, parser.options, {}))
