"""Reference lists. A section called "Sources" or "Notes" that holds prose is kept."""

import re
from collections.abc import Sequence

from rasa_cqg.passages.blocks import Block, Role
from rasa_cqg.passages.lists import MARKER

_HEADING = re.compile(
    r"([\dA-Z]{1,3}\.?\d? )?(?i:references?( list)?|(select(ed)? )?bibliography|sources|citations"
    r"|(works|literature) cited|(foot|end)?notes( and references)?|further reading|external links)"
    r":?( ?\[edit\])?"
)
_NAME = r"(?:(?:van|von|de|der) )*[A-ZÀ-Þ][\w'’-]*\.?"
_YEAR = r"\b(?:1[5-9]|20)\d\d[a-z]?\b"
# Authors, then a full stop or a year in brackets.
_AUTHORS = re.compile(
    rf"{_NAME}(?:[,;]? (?:(?:and|&) )?{_NAME}){{0,30}}(?:,? et al\.)?"
    rf"(?:(?<=\.) |,? \((?:{_YEAR}|n\.d\.)[^)]{{0,20}}\)[.,:]|, [\"“])"
)
_DATED = re.compile(rf"{_YEAR}|n\.d\.")
_SURE_SIGN = re.compile(
    r"^(\[\w{1,12}\]|[\^↑])|\b(doi:|doi\.org|ISBN|ISSN|arXiv|Retrieved |pp\. ?\d)|\d\(\d+\)[,:] ?\d"
    rf"|\. \((?:{_YEAR}|n\.d\.)[^)]{{0,20}}\)\.|\bAccessed:? (?:on )?\w+\.? \w+\.?,? {_YEAR}"
)
_WEAK_SIGN = re.compile(rf"https?://|www\.|\({_YEAR}\)|, {_YEAR}\.?$|\d[–-]\d+\.$|\bPress\b")
_CLAUSE = re.compile(r"\b(is|are|was|were|has|have|had|can|will|must|should|it|they|he|she|you)\b")
# Entries that show no sign, or pieces of entries, may lie between those that do.
_MAX_GAP = 3


def without_reference_lists(blocks: Sequence[Block]) -> list[Block]:
    dropped: set[int] = set()
    for index, block in enumerate(blocks):
        if _HEADING.fullmatch(block.text) and (entries := _entries_after(blocks, index)):
            dropped |= {index, *entries}
    return [block for index, block in enumerate(blocks) if index not in dropped]


def _entries_after(blocks: Sequence[Block], heading: int) -> list[int]:
    entries: list[int] = []
    gap: list[int] = []
    for index in range(heading + 1, len(blocks)):
        text, role = blocks[index]
        if role is Role.HEADING or _HEADING.fullmatch(text) or len(gap) > _MAX_GAP:
            break
        if _is_entry(text):
            entries += [*(at for at in gap if not _CLAUSE.search(blocks[at].text)), index]
            gap = []
        else:
            gap.append(index)
    return entries


def _is_entry(text: str) -> bool:
    entry = text[marker.end() :] if (marker := MARKER.match(text)) else text
    if _SURE_SIGN.search(entry):
        return True
    is_signed = _AUTHORS.match(entry) and _DATED.search(entry)
    if is_signed and re.match(rf"{_NAME},? [A-Z]{{1,3}}\b", entry):
        return True
    # "The treaty ended on May 5, 1920." has a weak sign too, but is one clause.
    is_listed = _WEAK_SIGN.search(entry) and re.search(r"[.:] \S|^http|://\S+$", entry)
    return bool(is_signed or is_listed) and not _CLAUSE.search(entry)
