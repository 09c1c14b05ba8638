"""One spelling of a text, however it was saved or pasted."""

import re
import unicodedata
from itertools import pairwise

from rasa_cqg.errors import TextError

MAX_CHARACTERS = 3_000_000

# Control characters could drive a terminal; the rest are invisible and would split words.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_LIST_ITEM = re.compile(r"([-*•–#>]+|\d{1,2}[.)]) ")
# Text is wrapped at widths in this range, and a wrapped line is at least this full.
_WRAP_WIDTHS = range(30, 133)
_FULL_LINE = 0.85


def clean_text(text: str) -> str:
    """Paragraphs on one line each, with single spaces, and a blank line between them."""
    if len(text) > MAX_CHARACTERS:
        raise TextError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    lines = (" ".join(_INVISIBLE.sub("", line).split()) for line in text.splitlines())
    blocks = re.split(r"\n{2,}", unicodedata.normalize("NFC", "\n".join(lines)).strip())
    return "\n\n".join(_unwrapped(block.split("\n")) for block in blocks)


def _unwrapped(lines: list[str]) -> str:
    """Joins the lines that a fixed width broke. Titles, list items and speakers keep theirs."""
    width = max(map(len, lines))
    parts = [lines[0]]
    for line, following in pairwise(lines):
        with_next_word = len(line) + 1 + len(following.partition(" ")[0])
        was_full = width in _WRAP_WIDTHS and with_next_word > _FULL_LINE * width
        runs_on = following[0].islower() and line[-1] not in ".!?:"
        is_wrapped = (was_full or runs_on) and not _LIST_ITEM.match(following)
        parts += [" " if is_wrapped else "\n", following]
    return "".join(parts)
