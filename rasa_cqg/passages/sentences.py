"""Sentence boundaries, as offsets."""

import re
from collections.abc import Iterator

import sentencex

from rasa_cqg.passages.spans import Span

# Longer than this, a sentence is too much to show as evidence or to fit a model's input.
MAX_SENTENCE_WORDS = 60

_LINE = re.compile(r"[^\n]+")
_WORD = re.compile(r"\S+")
_WITHOUT_ENCLOSURES = str.maketrans(dict.fromkeys("\"“”‘’'()[]", " "))


def split_sentences(text: str) -> list[Span]:
    """Sentences in reading order. None crosses a line break."""
    return [
        piece
        for line in _LINE.finditer(text)
        for sentence in _boundaries(line.group(), line.start())
        for piece in _shortened(text, sentence.stripped(text))
    ]


def _boundaries(text: str, offset: int) -> Iterator[Span]:
    for found in sentencex.get_sentence_boundaries("en", text):
        if found["text"].strip():
            yield Span(offset + found["start_index"], offset + found["end_index"])


def _shortened(text: str, sentence: Span) -> Iterator[Span]:
    words = [Span(*word.span()) for word in _WORD.finditer(text, *sentence)]
    if len(words) <= MAX_SENTENCE_WORDS:
        yield sentence
        return
    # The splitter keeps a quotation whole, however long, so look again without the marks.
    unquoted = sentence.of(text).translate(_WITHOUT_ENCLOSURES)
    ends = {sentence.start + part.stripped(unquoted).end for part in _boundaries(unquoted, 0)}
    first = 0
    for index, word in enumerate(words):
        is_full = index + 1 - first == MAX_SENTENCE_WORDS
        if is_full or word is words[-1] or not ends.isdisjoint(range(word.start + 1, word.end + 1)):
            yield Span(words[first].start, word.end)
            first = index + 1
