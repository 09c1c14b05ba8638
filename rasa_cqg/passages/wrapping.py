"""Lines that a margin broke become paragraphs again."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rasa_cqg.passages.blocks import CELL_SEPARATOR, Block, Role
from rasa_cqg.passages.characters import SOFT_HYPHEN
from rasa_cqg.passages.line_shapes import ends_sentence, is_title_case, is_unpunctuated
from rasa_cqg.passages.lists import MARKER

_MIN_WIDTH = 24
# A longer line that ends a sentence also ends its paragraph.
_MAX_WIDTH = 132
# In a proportional font, full lines differ this much.
_FULL_LINE = 0.85
_MIN_BROKEN_PARAGRAPH = 30
_SPLIT_WORD = re.compile(rf"\w[-‐{SOFT_HYPHEN}]")
_UNFINISHED = re.compile(r"(,|\b(an?|the|of|and|or|by|with|from|than|its|their|Mrs?\.|Dr\.))$")
# With a capital, these words all but always open a sentence.
_OPENER = re.compile(r"(The|An?|In|On|At|It|This|These|There|They|He|She|We|When|Every|Most) ")
_SPEAKER = re.compile(r"[A-Z]\w*( [A-Z]\w*)?: ")


def unwrapped(blocks: Iterable[Block]) -> Iterator[Block]:
    """A paragraph a block. A line break is left only inside a split word."""
    for lines, role in _rejoined(blocks):
        if role is Role.HEADING:
            yield Block("".join(line + _joint(line, "") for line in lines).strip(), role)
        else:
            yield from (Block(paragraph, role) for paragraph in _paragraphs(lines))


def runs_on(line: str, following: str) -> bool:
    """Whether the words alone show that a sentence goes on in the next line."""
    if MARKER.match(following) or CELL_SEPARATOR in line or CELL_SEPARATOR in following:
        return False
    if _SPLIT_WORD.fullmatch(line[-2:]):
        return True
    word = following.partition(" ")[0]
    starts_lower = word[0].isalpha() and word.islower()
    is_open = not ends_sentence(line) and not line.endswith(":")
    return (starts_lower and is_open) or bool(_UNFINISHED.search(line[-8:]) and " " in line)


def _rejoined(blocks: Iterable[Block]) -> list[tuple[list[str], Role]]:
    """A page break, or a paragraph mark after every line, can cut a sentence in two."""
    joined: list[tuple[list[str], Role]] = []
    for text, role in blocks:
        lines = text.split("\n")
        last = joined[-1][0][-1] if joined and joined[-1][1] is role is Role.PROSE else ""
        introduces = last.endswith(",") and not lines[0][0].islower()
        if len(last) >= _MIN_BROKEN_PARAGRAPH and runs_on(last, lines[0]) and not introduces:
            joined[-1][0].extend(lines)
        else:
            joined.append((lines, role))
    return joined


def _paragraphs(lines: Sequence[str]) -> Iterator[str]:
    width = _wrap_width(lines)
    has_list = sum(bool(MARKER.match(line)) and line[0] != "–" for line in lines) > 1
    parts = [lines[0]]
    for line, following in pairwise(lines):
        room = width - len(line) - 1 - len(following.partition(" ")[0])
        is_full = width > 0 and room < (1 - _FULL_LINE) * width
        if MARKER.match(following):
            # A dash or a number can also land at the start of a wrapped line.
            in_list = has_list or MARKER.match(parts[0])
            goes_on = is_full and room < 0 and is_unpunctuated(line) and not in_list
        elif runs_on(line, following):
            goes_on = True
        elif is_unpunctuated(line):
            # A title or a note can come close to the margin by chance.
            is_title = len(parts) == 1 and _is_title(line) and (room >= 0 or len(lines) == 2)
            goes_on = is_full and not is_title and not _OPENER.match(following)
        else:
            goes_on = is_full and width <= _MAX_WIDTH and not _SPEAKER.match(following)
        if goes_on:
            parts += [_joint(line, following), following]
        else:
            yield "".join(parts)
            parts = [following]
    yield "".join(parts)


def _wrap_width(lines: Sequence[str]) -> int:
    """Zero if the lines are not wrapped. A few long ones, such as addresses, do not count."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    is_prose = not is_unpunctuated(lines[-1]) or any(runs_on(*pair) for pair in pairwise(lines))
    return width if width >= _MIN_WIDTH and is_prose else 0


def _is_title(line: str) -> bool:
    return is_title_case(line) and not re.search(r"[,\"“(]|\w{4}\. ", line)


def _joint(line: str, following: str) -> str:
    if _SPLIT_WORD.fullmatch(line[-2:]):
        return "\n"
    has_closed_dash = re.search(r"[^\s-]([—–]|--+)$", line[-5:]) or re.match(r"--+\w", following)
    return "" if has_closed_dash else " "
