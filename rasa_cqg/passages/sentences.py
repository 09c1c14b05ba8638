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
# The splitter takes these for abbreviations in any case, and so would not stop after them.
_ALSO_WORDS = (
    "(?i:ala|arc|ark|art|bart|cal|con|etc|fed|id|ida|ill|ken|la|ll|me|med|min|mm|mo|no|ok|op|ore"
    "|pa|re|sec|al|del|tex|penn|jan|mar|may|jun)"
    # With a capital, these stand before a name or a label.
    "|brig|col|fig|gen|hon|hr|miss|ref|reps?|rev"
)
# And a lone capital for an initial.
_ALSO_LETTERS = (
    r"(?i:war|vitamin|plan|type|grade|class|group|hepatitis|appendix|part|point) [A-Z]"
    r"|(?:than|as|and|am|was|do|did|have|had|can|could|will|would|shall|said|not) I"
)
_LAST_WORD = re.compile(rf"(?<![\w.])(?<!\bet )(?:{_ALSO_WORDS}|{_ALSO_LETTERS})$")
_LONGEST_LAST_WORD = len("hepatitis B")
# Not before a label, as in "No. IV", "fig. B" and "Art. 5". Each of those words is short.
_LIKELY_STOP = re.compile(
    r"\.(?<![^\W\d]{5}\.)(?= +[\"“‘'(]?(?:[A-ZÀ-Þ][a-zß-ÿ'’]|[AI] [a-z]|(?![IVXL]+\b)[A-Z]{2}))"
)


def split_sentences(text: str) -> list[Span]:
    """Sentences in reading order. None crosses a line break."""
    return [
        piece
        for line in _LINE.finditer(text)
        for sentence in _boundaries(line.group(), line.start())
        for piece in _shortened(text, sentence.stripped(text))
    ]


def _boundaries(text: str, offset: int) -> Iterator[Span]:
    for found in sentencex.get_sentence_boundaries("en", _with_plain_words(text)):
        if found["text"].strip():
            yield Span(offset + found["start_index"], offset + found["end_index"])


def _with_plain_words(text: str) -> str:
    """A last word that looks like an abbreviation is overwritten, letter for letter."""
    pieces, copied = [], 0
    for stop in _LIKELY_STOP.finditer(text):
        start = max(stop.start() - _LONGEST_LAST_WORD, copied)
        if word := _LAST_WORD.search(text, start, stop.start()):
            pieces += [text[copied : word.start()], "x" * len(word[0])]
            copied = word.end()
    return "".join([*pieces, text[copied:]])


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
