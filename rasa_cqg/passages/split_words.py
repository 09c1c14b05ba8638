"""A hyphen at the end of a line either splits a word or belongs to it."""

import re
from collections.abc import Sequence

import simplemma

from rasa_cqg.passages.blocks import Block
from rasa_cqg.passages.characters import SOFT_HYPHEN

_SPLIT = re.compile(r"\b(\w+)([-‐])\n(?=(\w*))")
_WORD = re.compile(r"\w+(?:-\w+)*")
# The dictionary also lists their compounds without the hyphen.
_KEEP_HYPHEN = {"well", "self", "long", "short", "high", "low", "full", "half", "non", "cross"}
_CONJUNCTIONS = {"and", "or"}
_MAX_SYLLABLE = 3


def with_whole_words(blocks: Sequence[Block]) -> list[Block]:
    if not any("\n" in block.text for block in blocks):
        return list(blocks)
    used = {word for block in blocks for word in _WORD.findall(block.text.lower())}

    def mended(split: re.Match[str]) -> str:
        head, hyphen, tail = split.groups()
        if _is_one_word(head, tail, used):
            return head
        # As in "pre- and post-war".
        return head + hyphen + (" " if tail in _CONJUNCTIONS and not head.isdigit() else "")

    return [
        Block(_SPLIT.sub(mended, text.replace(f"{SOFT_HYPHEN}\n", "")), role)
        for text, role in blocks
    ]


def _is_one_word(head: str, tail: str, used: set[str]) -> bool:
    """The text's own spelling decides, and then the dictionary."""
    if not (head + tail).isalpha() or not tail or tail[0].isupper() != head.isupper():
        return False
    head, tail = head.lower(), tail.lower()
    if f"{head}-{tail}" in used:
        return False
    if head + tail in used:
        return True
    is_word, is_syllable = simplemma.is_known(tail, "en"), len(tail) <= _MAX_SYLLABLE
    if simplemma.is_known(head + tail, "en"):
        return head not in _KEEP_HYPHEN or not is_word or is_syllable
    if tail in _CONJUNCTIONS:
        return False
    return not is_word or (is_syllable and not simplemma.is_known(head, "en"))
