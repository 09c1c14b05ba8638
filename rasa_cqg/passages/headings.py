"""After this step a heading has no closing punctuation and a fact has, so text alone tells them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from rasa_cqg.passages.blocks import CELL_SEPARATOR, Block, Role
from rasa_cqg.passages.line_shapes import (
    MAX_HEADING_WORDS,
    ending,
    is_sentence_case,
    is_title_case,
    is_unpunctuated,
)
from rasa_cqg.passages.lists import as_sentence
from rasa_cqg.passages.sentences import split_sentences

_MIN_FACT_WORDS = 4
_MIN_VERSE_WORDS = 3
_MIN_VERSES = 3
_MAX_TITLE_WORDS = 12
_CHAPTER = re.compile(r"(chapter|part|book|section|lesson|unit) (\d+|[ivxlc]+)\b", re.IGNORECASE)


def punctuated(blocks: Sequence[Block]) -> Iterator[Block]:
    runs = [list(run) for _, run in groupby(map(_closed, blocks), key=_may_be_heading)]
    for run in runs:
        facts = [_may_be_heading(b) and is_sentence_case(b.text, _MIN_FACT_WORDS) for b in run]
        # A heading stands alone above its text. Notes come several in a row, or last.
        are_notes = sum(facts) > 1 or run is runs[-1]
        for block, is_fact in zip(run, facts, strict=True):
            if not (are_notes and is_fact):
                yield block
            elif block.role is not Role.HEADING:
                yield Block(as_sentence(block.text))


def without_title(blocks: Sequence[Block]) -> Sequence[Block]:
    """The models see what comes before a sentence, so a title would change the questions."""
    start = next((index for index, block in enumerate(blocks) if not _is_title(block)), 0)
    unmarked = [index for index in range(start) if blocks[index].role is not Role.HEADING]
    verses = sum(is_sentence_case(blocks[index].text, _MIN_VERSE_WORDS) for index in unmarked)
    return blocks[unmarked[0] if verses >= _MIN_VERSES else start :]


def _closed(block: Block) -> Block:
    text, role = block
    if role is Role.ITEM:
        return Block(as_sentence(text))
    if _CHAPTER.match(text) and is_title_case(text):
        role = Role.HEADING
    if role is Role.HEADING and _is_short(text) and not _has_two_sentences(text):
        return Block(text.rstrip(".!:;, ") or text, role)
    is_cut_short = is_unpunctuated(text) and _has_two_sentences(text)
    return Block(as_sentence(text) if is_cut_short else text)


def _may_be_heading(block: Block) -> bool:
    return is_unpunctuated(block.text) and _is_short(block.text)


def _is_title(block: Block) -> bool:
    text, role = block
    if role is Role.HEADING:
        return True
    if ending(text) in {"?", "!", ":"}:
        is_speech = text[0] in "\"“‘'" or " " not in text
        return _is_short(text) and is_title_case(text) and not is_speech and not text.isupper()
    is_clause = text.count(" ") >= _MAX_TITLE_WORDS or ", " in text
    return _may_be_heading(block) and (is_title_case(text) or not is_clause)


def _is_short(text: str) -> bool:
    return text.count(" ") < MAX_HEADING_WORDS


def _has_two_sentences(text: str) -> bool:
    if CELL_SEPARATOR in text or not re.search(r"[.!?]\S? ", text):
        return False
    finished = split_sentences(text)[:-1]
    return any(is_sentence_case(sentence.of(text), _MIN_VERSE_WORDS) for sentence in finished)
