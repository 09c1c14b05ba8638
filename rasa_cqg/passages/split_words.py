"""A hyphen at the end of a line either splits a word or belongs to it."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import simplemma

from rasa_cqg.passages.blocks import Block
from rasa_cqg.passages.characters import SOFT_HYPHEN

_SPLIT = re.compile(r"\b(\w+)([-‐])\n(?=(\w*)([-‐]\w)?)")
_WORD = re.compile(r"\w+(?:-\w+)*")
# The dictionary also lists their compounds without the hyphen.
_KEEP_HYPHEN = {"well", "self", "long", "short", "high", "low", "full", "half", "non", "cross"}
# Words of their own, whose compounds are all but always closed.
_DROP_HYPHEN = {"photo", "micro", "auto", "inter", "trans", "thermo", "hydro", "electro", "some"}
_SUFFIX = re.compile("(ment|ward|hood|ship)s?|less|fully|able|ally|[dgp]ing")
_CONJUNCTIONS = {"and", "or"}
_MAX_SYLLABLE = 3
# A typesetter that splits words would have shown it in a text this long.
_TELLING_WORDS = 200


class _Habit(Enum):
    """Of whatever broke the lines."""

    SPLITS_WORDS = auto()
    KEEPS_WORDS = auto()
    """Most editors break a line only at a space, or at a hyphen that is there already."""
    UNKNOWN = auto()


class _Split(NamedTuple):
    head: str
    tail: str
    in_compound: bool
    """As in "sister-in-law"."""

    @classmethod
    def at(cls, found: re.Match[str]) -> "_Split | None":
        """None where digits or a capital show that the hyphen belongs."""
        head, _, tail, more = found.groups()
        if not (head + tail).isalpha() or not tail or tail[0].isupper() != head.isupper():
            return None
        before = found.string[max(found.start() - 1, 0) : found.start()]
        return cls(head.lower(), tail.lower(), bool(more) or before in {"-", "‐"})


def with_whole_words(blocks: Sequence[Block]) -> list[Block]:
    if not any("\n" in block.text for block in blocks):
        return list(blocks)
    whole = " ".join(block.text for block in blocks)
    words = _WORD.findall(whole.lower())
    used = set(words)
    splits = list(filter(None, map(_Split.at, _SPLIT.finditer(whole))))
    if SOFT_HYPHEN in whole or _show_hyphenation(splits):
        habit = _Habit.SPLITS_WORDS
    else:
        habit = _Habit.KEEPS_WORDS if len(words) >= _TELLING_WORDS else _Habit.UNKNOWN

    def mended(found: re.Match[str]) -> str:
        head, hyphen, tail, more = found.groups()
        if (split := _Split.at(found)) and _is_one_word(split, used, habit):
            return head
        # As in "pre- and post-war".
        is_suspended = tail in _CONJUNCTIONS and not more and not head.isdigit()
        return head + hyphen + (" " if is_suspended else "")

    return [
        Block(_SPLIT.sub(mended, text.replace(f"{SOFT_HYPHEN}\n", "")), role)
        for text, role in blocks
    ]


def _is_one_word(split: _Split, used: set[str], habit: _Habit) -> bool:
    """The text's own spelling decides, and then its habit and the dictionary."""
    head, tail, in_compound = split
    if f"{head}-{tail}" in used:
        return False
    if head + tail in used:
        return True
    if habit is not _Habit.SPLITS_WORDS and (in_compound or _is_listed_compound(split)):
        return False
    if not _is_known(tail):
        return True
    is_syllable = len(tail) <= _MAX_SYLLABLE
    if not _is_known(head + tail):
        may_be_name = is_syllable and not _is_known(head) and tail not in _CONJUNCTIONS
        return may_be_name and habit is not _Habit.KEEPS_WORDS
    if habit is _Habit.KEEPS_WORDS and _is_two_words(split):
        return False
    return head not in _KEEP_HYPHEN or is_syllable


def _show_hyphenation(splits: Sequence[_Split]) -> bool:
    """One word that is cut into syllables shows it, and so do two that could be compounds."""
    closed = [s for s in splits if _is_known(s.head + s.tail) and not _is_listed_compound(s)]
    in_syllables = any(not (_is_known(head) and _is_known(tail)) for head, tail, _ in closed)
    return in_syllables or len({(head, tail) for head, tail, _ in closed}) > 1


def _is_two_words(split: _Split) -> bool:
    are_long = min(len(split.head), len(split.tail)) > _MAX_SYLLABLE
    return are_long and split.head not in _DROP_HYPHEN and not _SUFFIX.fullmatch(split.tail)


def _is_listed_compound(split: _Split) -> bool:
    return _is_known(f"{split.head}-{split.tail}")


def _is_known(word: str) -> bool:
    return simplemma.is_known(word, "en")
