"""T5's SentencePiece tokens, which every model here reads and writes."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from rasa_cqg.passages.spans import Span

PADDING, END, UNKNOWN = 0, 1, 2
# T5's sentinel tokens. No text is encoded to one, so they can serve as marks.
SENTINELS = range(32000, 32100)
VOCABULARY_SIZE = SENTINELS.stop
# Generous. A long text is cut to this many characters for each token wanted, then tokenized.
CHARACTERS_PER_TOKEN = 12

_WORD = re.compile(r"[^\s.,;:!?\"“”()'’]+")


class Tokens(NamedTuple):
    ids: list[int]
    offsets: list[Span]


class PieceTokenizer:
    def __init__(self, tokenizer_file: Path) -> None:
        self.tokenizer = Tokenizer.from_file(str(tokenizer_file))

    def encode(self, text: str) -> list[int]:
        return _as_plain_text(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def first_tokens(self, text: str, count: int) -> list[int]:
        return self.encode(text[: count * CHARACTERS_PER_TOKEN])[:count]

    def tokens(self, text: str, span: Span) -> Tokens:
        """The tokens of that part of `text`, with offsets into the whole."""
        encoded = self.tokenizer.encode(span.of(text), add_special_tokens=False)
        offsets = [Span(span.start + start, span.start + end) for start, end in encoded.offsets]
        return Tokens(_as_plain_text(encoded.ids), offsets)

    def spell(self, ids: Sequence[int], seen: Iterable[str] = ()) -> str:
        """Text for `ids`. Words with letters outside T5's vocabulary are respelt from `seen`."""
        text = self._decode(ids)
        if UNKNOWN not in ids:
            return text
        words = _WORD.findall(" ".join(seen))
        spellings = {self._decode(self.encode(word)): word for word in words}
        return _WORD.sub(lambda word: spellings.get(word.group(), word.group()), text)

    def last_tokens(self, words: Iterable[str]) -> tuple[int, ...]:
        return tuple(self.encode(word)[-1] for word in words)

    def starts_word(self) -> NDArray[np.bool_]:
        """For each token, whether it leaves the word before it as it is."""
        starts = [token for piece, token in self.tokenizer.get_vocab().items() if piece[0] in "▁?,"]
        return np.isin(np.arange(VOCABULARY_SIZE), [END, *starts])

    def _decode(self, ids: Sequence[int]) -> str:
        return str(self.tokenizer.decode(list(ids), skip_special_tokens=False)).strip()


def token_range(offsets: Sequence[Span], span: Span | None) -> range:
    """The tokens that overlap `span`."""
    inside = [index for index, token in enumerate(offsets) if span and token.overlaps(span)]
    return range(inside[0], inside[-1] + 1) if inside else range(0)


def _as_plain_text(ids: list[int]) -> list[int]:
    """A text that spells out `</s>` or a sentinel must not end or mark a model's input."""
    return [token if UNKNOWN < token < SENTINELS.start else UNKNOWN for token in ids]
