"""The reader's tokens for a question and a stretch of text, and the spans it may answer with."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from rasa_cqg.passages.spans import Span

MAX_ANSWER_TOKENS = 20
_MAX_QUESTION_TOKENS = 40
_MAX_TEXT_TOKENS = 320
_OPEN, _CLOSE = 0, 2  # RoBERTa's <s> and </s>.

# An answer begins and ends at the edge of one of these, so "$2,500" or "by-product" is never cut.
_UNIT = re.compile(r"[$£€]?\w+(?:(?:[.,:](?=\d)|[-/&]|['’](?!s\b))\w+)*%?")


@dataclass(frozen=True)
class ReaderInput:
    ids: list[int]
    offsets: list[Span]
    """Into the passage. Empty for the question's tokens."""
    can_start: list[bool]
    can_end: list[bool]

    def allowed_spans(self) -> NDArray[np.bool_]:
        """(first token, last token)."""
        lengths = span_lengths(len(self.ids))
        return np.outer(self.can_start, self.can_end) & (lengths > 0)

    def span(self, first: int, last: int) -> Span:
        return Span(self.offsets[first].start, self.offsets[last].end)


def span_lengths(tokens: int) -> NDArray[np.int64]:
    """(first token, last token): the span's length, or 0 where it is backwards or too long."""
    positions = np.arange(tokens)
    lengths = positions[None, :] - positions[:, None] + 1
    return np.where((lengths > 0) & (lengths <= MAX_ANSWER_TOKENS), lengths, 0)


class ReaderTokenizer:
    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.encode_special_tokens = True  # "</s>" in a text is text.
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def __call__(self, question: str, text: str, stretch: Span) -> ReaderInput:
        asked = self._tokenizer.encode(question, add_special_tokens=False).ids
        before = [_OPEN, *asked[:_MAX_QUESTION_TOKENS], _CLOSE, _CLOSE]
        encoded = self._tokenizer.encode(
            stretch.of(text).replace("\n", " "), add_special_tokens=False
        )
        offsets = [
            Span(stretch.start + start, stretch.start + end).stripped(text)
            for start, end in encoded.offsets[:_MAX_TEXT_TOKENS]
        ]
        offsets = [Span(-1, -1)] * len(before) + offsets + [Span(-1, -1)]
        units = [unit.span() for unit in _UNIT.finditer(text, *stretch)]
        starts, ends = {start for start, _ in units}, {end for _, end in units}
        return ReaderInput(
            ids=[*before, *encoded.ids[:_MAX_TEXT_TOKENS], _CLOSE],
            offsets=offsets,
            can_start=[start < end and start in starts for start, end in offsets],
            can_end=[start < end and end in ends for start, end in offsets],
        )
