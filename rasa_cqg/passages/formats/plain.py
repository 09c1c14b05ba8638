"""Plain text, from a file or pasted. It may hold pieces of Markdown, or pages copied from a PDF."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from rasa_cqg.passages.blocks import Block, Role
from rasa_cqg.passages.characters import decode, tidy_lines
from rasa_cqg.passages.limits import check_length
from rasa_cqg.passages.page_edges import NAMED_PAGE, page_furniture

_HEADING = re.compile(r"#{1,6} (?=[^a-z])(.+)")
_RULE = re.compile(r"([-=*_~^] ?){3,}")
_FENCE = re.compile(r"```[\w+-]*")
_BOLD = re.compile(r"(?<![\w*])\*\*(\w[^*]*)\*\*(?![\w*])")
_MIN_PAGE_CHARACTERS = 100


def read_blocks(content: bytes) -> list[Block]:
    return text_blocks(decode(content))


def text_blocks(text: str) -> list[Block]:
    check_length(text)
    lines = _without_code(_without_furniture([tidy_lines(page) for page in text.split("\f")]))
    blocks: list[Block] = []
    for role, group in groupby(lines, key=_role):
        if role is Role.HEADING:
            blocks += [Block(line.strip("# "), role) for line in group]
        elif role:
            blocks.append(Block(_BOLD.sub(r"\1", "\n".join(group))))
    return blocks


def _role(line: str) -> Role | None:
    if not line or _RULE.fullmatch(line):
        return None
    return Role.HEADING if _HEADING.fullmatch(line) else Role.PROSE


def _without_code(lines: list[str]) -> list[str]:
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line)]
    for start, end in zip(fences[::2], fences[1::2], strict=False):
        lines[start : end + 1] = [""] * (end + 1 - start)
    return lines


def _without_furniture(pages: list[list[str]]) -> list[str]:
    if len(pages) == 1:
        pages = list(_numbered_pages(pages[0]))
    if len(pages) == 1:
        return pages[0]
    filled = [[index for index, line in enumerate(page) if line] for page in pages]
    furniture = page_furniture([list(filter(None, page)) for page in pages])
    lines: list[str] = []
    for page, indices, dropped in zip(pages, filled, furniture, strict=True):
        if kept := [index for place, index in enumerate(indices) if place not in dropped]:
            lines += page[kept[0] : kept[-1] + 1]
    return lines


def _numbered_pages(lines: list[str]) -> Iterator[list[str]]:
    """Split at page numbers. A bare number is one only if the count goes on a page away."""
    offsets: dict[int, list[int]] = defaultdict(list)
    offset = 0
    for line in lines:
        offset += len(line)
        if re.fullmatch(r"\d{1,3}", line):
            offsets[int(line)].append(offset)
    numbers = {
        str(number)
        for first in offsets
        if first + 1 in offsets
        and offsets[first + 1][0] - offsets[first][0] >= _MIN_PAGE_CHARACTERS
        for number in (first, first + 1)
        if len(offsets[number]) == 1
    }
    page: list[str] = []
    for line in lines:
        if line in numbers or NAMED_PAGE.fullmatch(line):
            yield page
            page = []
        else:
            page.append(line)
    yield page
