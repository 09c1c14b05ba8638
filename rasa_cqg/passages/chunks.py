"""A text cut into parts of equal word count."""

import re
from itertools import pairwise

from rasa_cqg.passages.spans import Span

_WORD = re.compile(r"\S+")


def split_words(text: str, within: Span | None = None) -> list[Span]:
    """What white space separates, in all of `text` or in the part `within`."""
    return [Span(*word.span()) for word in _WORD.finditer(text, *within or (0, len(text)))]


def split_chunks(text: str, count: int, within: Span | None = None) -> list[Span]:
    """`count` chunks whose word counts differ by at most one, with offsets into `text`.

    No chunk is empty: with fewer words than `count`, each word is a chunk.
    """
    words = split_words(text, within)
    # Rounded up, so that word i of n lies in chunk `i * count // n`.
    bounds = sorted({-(-len(words) * chunk // count) for chunk in range(count + 1)})
    return [Span(words[first].start, words[stop - 1].end) for first, stop in pairwise(bounds)]
