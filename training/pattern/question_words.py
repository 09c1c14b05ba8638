"""Patterns that are the first words of a question."""

import re
from collections import Counter
from collections.abc import Container, Iterable

OTHER = "other"

_WORD = re.compile(r"\w+(?:'\w+)?")


def words_of(question: str) -> list[str]:
    return _WORD.findall(question.lower().replace("’", "'"))


def commonest_openings(questions: Iterable[str], *, count: int, longest: int) -> list[str]:
    """The `count` commonest openings of up to `longest` words, the commonest first."""
    counts = Counter(opening for question in questions for opening in _openings(question)[:longest])
    del counts[OTHER]  # A question can begin with that word, and the class must stay single.
    return [opening for opening, _ in counts.most_common(count)]


def label(question: str, openings: Container[str]) -> str:
    """The longest of `openings` that the question begins with."""
    return next((found for found in reversed(_openings(question)) if found in openings), OTHER)


def _openings(question: str) -> list[str]:
    words = words_of(question)
    return [" ".join(words[:size]) for size in range(1, len(words) + 1)]
