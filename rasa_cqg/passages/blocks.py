"""What every format is read into, before it is cleaned."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

CELL_SEPARATOR = " | "
CODE_FONT = re.compile(r"mono(?!type)|courier|consol|menlo|typewriter|nimbusmon|tt\d", re.I)
_MAX_CELL_WORDS = 12
_MIN_SENTENCE_WORDS = 3
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


class Role(Enum):
    PROSE = auto()
    HEADING = auto()
    ITEM = auto()
    """Of a list."""
    CODE = auto()
    """Set like code. It is kept only if it reads as prose."""
    UNREAD = auto()
    """Stands for a page that is a picture. Its text is the page's number."""


class Block(NamedTuple):
    """A paragraph, which may still hold line breaks."""

    text: str
    role: Role = Role.PROSE


def table_row(cells: Sequence[Block]) -> list[Block]:
    """A row of data is one line, which is not asked about. Cells with prose stay paragraphs."""
    texts = [text for cell in cells if (text := " ".join(cell.text.split()))]
    if len(texts) < 2 or any(map(_holds_prose, texts)) or any(c.role is Role.ITEM for c in cells):
        return list(cells)
    return [Block(CELL_SEPARATOR.join(texts))]


def superscript(text: str) -> str:
    """So that ten to the sixth does not become 106."""
    return text.translate(_RAISED)


def _holds_prose(cell: str) -> bool:
    count = len(cell.split())
    return count > _MAX_CELL_WORDS or (count >= _MIN_SENTENCE_WORDS and cell.endswith("."))
