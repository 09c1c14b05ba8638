"""Lines that a margin broke become paragraphs again."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from rasa_cqg.passages.blocks import CELL_SEPARATOR, Block, Role
from rasa_cqg.passages.characters import SOFT_HYPHEN
from rasa_cqg.passages.line_shapes import ending, ends_sentence, is_title_case, is_unpunctuated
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
# A space on one side only is lost where a line breaks there, so it is dropped everywhere.
_OPEN_DASH = re.compile(r"(—(?<=\S—)|-(?<=[^\s-]-)-+) (?=\w)")
_SPEAKER = re.compile(r"[A-Z]\w*( [A-Z]\w*)?: ")


def unwrapped(blocks: Iterable[Block]) -> Iterator[Block]:
    """A paragraph a block. A line break is left only inside a split word."""
    joined = _rejoined(blocks)
    margin = _wrap_width([line for lines, _ in joined if _any_runs_on(lines) for line in lines])
    for lines, role in joined:
        if role is Role.HEADING:
            yield Block("".join(line + _joint(line, "") for line in lines).strip(), role)
        else:
            yield from (Block(_OPEN_DASH.sub(r"\1", p), role) for p in _paragraphs(lines, margin))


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
        before = joined[-1][0] if joined and joined[-1][1] is role is Role.PROSE else [""]
        # The last line of a wrapped sentence may be short.
        is_wrapped = len(before) > 1 and not ends_sentence(before[-2])
        last = " ".join(before[-2:]) if is_wrapped else before[-1]
        introduces = last.endswith(",") and not lines[0][0].islower()
        dangles = last[-1:].isalpha() and _UNFINISHED.search(last[-8:]) and lines[0][0].islower()
        is_cut = len(last) >= _MIN_BROKEN_PARAGRAPH or dangles
        if is_cut and runs_on(last, lines[0]) and not introduces:
            joined[-1][0].extend(lines)
        else:
            joined.append((lines, role))
    return joined


def _paragraphs(lines: Sequence[str], margin: int) -> Iterator[str]:
    """`margin` is the width of the text's wrapped paragraphs, or zero."""
    fills_margin = all(_is_full(*pair, margin) for pair in pairwise(lines))
    is_wrapped = _any_runs_on(lines) or (fills_margin and max(map(len, lines)) <= _MAX_WIDTH)
    width = _wrap_width(lines) if is_wrapped or not is_unpunctuated(lines[-1]) else 0
    has_list = sum(bool(MARKER.match(line)) and line[0] != "–" for line in lines) > 1
    parts = [lines[0]]
    for line, following in pairwise(lines):
        room = _room(line, following, width)
        is_full = _is_full(line, following, width)
        if MARKER.match(following):
            # A dash or a number can also land at the start of a wrapped line.
            in_list = has_list or MARKER.match(parts[0])
            goes_on = is_full and room < 0 and not ends_sentence(line) and not in_list
        elif runs_on(line, following):
            goes_on = True
        elif is_unpunctuated(line):
            # A title or a note can come close to the margin by chance.
            is_title = len(parts) == 1 and _is_title(line) and (room >= 0 or len(lines) == 2)
            is_pushed = room < 0 and is_wrapped
            goes_on = is_full and not is_title and (is_pushed or not _OPENER.match(following))
        else:
            is_new_turn = _SPEAKER.match(following) and ending(line) not in {",", ";"}
            goes_on = is_full and width <= _MAX_WIDTH and not is_new_turn
        if goes_on:
            parts += [_joint(line, following), following]
        else:
            yield "".join(parts)
            parts = [following]
    yield "".join(parts)


def _any_runs_on(lines: Sequence[str]) -> bool:
    return any(runs_on(*pair) for pair in pairwise(lines))


def _is_full(line: str, following: str, width: int) -> bool:
    return width > 0 and _room(line, following, width) < (1 - _FULL_LINE) * width


def _room(line: str, following: str, width: int) -> int:
    """What `line` would have to spare, if it took the next word too."""
    return width - len(line) - 1 - len(following.partition(" ")[0])


def _wrap_width(lines: Sequence[str]) -> int:
    """Zero if the lines are not wrapped. A few long ones, such as addresses, do not count."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10] if lines else 0
    return width if width >= _MIN_WIDTH else 0


def _is_title(line: str) -> bool:
    return is_title_case(line) and not re.search(r"[,\"“(]|\w{4}\. ", line)


def _joint(line: str, following: str) -> str:
    if _SPLIT_WORD.fullmatch(line[-2:]):
        return "\n"
    has_closed_dash = re.search(r"[^\s-]([—–]|--+)$", line[-5:]) or re.match(r"--+\w", following)
    return "" if has_closed_dash else " "
