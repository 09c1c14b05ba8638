"""The line that opens a passage when pages of its file could not be read.

It is part of the text, so it goes wherever that goes: to the page, the store and a `jsonl` quiz.
It has no closing punctuation, and so is not asked about.
"""

import re
from collections.abc import Sequence
from itertools import groupby

_MAX_RANGES = 6
_NOTICE = re.compile(r"\[(Not read: pages? \d[^]\n]{,120} scans?)\](?=\n\n)")


def unread_line(pages: Sequence[int]) -> str:
    """`pages` are counted from one, and in order."""
    if len(pages) == 1:
        return f"[Not read: page {pages[0]}, which is a picture or a scan]"
    by_run = groupby(enumerate(pages), key=lambda pair: pair[1] - pair[0])
    runs = [[page for _, page in run] for _, run in by_run]
    named = ", ".join(f"{r[0]}–{r[-1]}" if len(r) > 1 else str(r[0]) for r in runs[:_MAX_RANGES])
    others = sum(map(len, runs[_MAX_RANGES:]))
    more = f" and {others} more" if others else ""
    return f"[Not read: pages {named}{more}, which are pictures or scans]"


def notice_in(text: str) -> str:
    """That line as a message, or nothing."""
    return f"{found[1]}. Any text there needs OCR." if (found := _NOTICE.match(text)) else ""
