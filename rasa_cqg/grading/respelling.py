"""Putting a reply into the answer's spelling, wherever the two say the same thing."""

from collections.abc import Callable, Collection, Iterator
from itertools import pairwise

import simplemma
from rapidfuzz.distance import OSA

from rasa_cqg.grading.phrases import Phrase, is_number, term_of
from rasa_cqg.grading.units import amounts, is_same_amount

Words = tuple[str, ...]
# The reply's `words[start:end]`, and the answer's words for the same thing.
Swap = tuple[int, int, Words]

_MAX_RUN = 6


def respelled(reply: Phrase, answer: Phrase, known: Collection[str]) -> Phrase:
    """`known` words are in the question or the evidence, so they are not slips for the answer."""
    words = reply.words
    finders: list[Callable[[Words, Words], Iterator[Swap]]] = [
        _equal_amounts,
        _short_decades,
        _other_spacing,
        _initials,
        _name_initials,
        lambda said, wanted: _typos(said, wanted, known),
    ]
    for find in finders:
        free_from = len(words)
        for start, end, replacement in sorted(find(words, answer.words), reverse=True):
            if end <= free_from:
                words, free_from = words[:start] + replacement + words[end:], start
    return Phrase(words)


def _equal_amounts(said: Words, wanted: Words) -> Iterator[Swap]:
    for theirs in amounts(wanted):
        for ours in amounts(said):
            if is_same_amount(ours, theirs):
                between = said[ours.start + 1 : ours.end - 1]
                yield ours.start, ours.end, (wanted[theirs.start], *between, theirs.spelling)


def _short_decades(said: Words, wanted: Words) -> Iterator[Swap]:
    """As in "The 60s" for "the 1960s"."""
    decades = {year[2:]: year for year, mark in pairwise(wanted) if mark == "s" and len(year) == 4}
    for index, word in enumerate(said):
        if word in decades:
            yield index, index + 1, (decades[word],)


def _other_spacing(said: Words, wanted: Words) -> Iterator[Swap]:
    """As in "Sea horse" for "seahorse", and the reverse."""
    joined = {"".join(run): run for _, _, run in _runs(wanted) if "".join(run).isalpha()}
    for start, end, run in _runs(said):
        match = joined.get("".join(run))
        if match and 1 in (len(run), len(match)) and run != match:
            yield start, end, match


def _initials(said: Words, wanted: Words) -> Iterator[Swap]:
    """As in "EU" for "European Union", and the reverse."""
    long_forms = {_abbreviated(run): run for _, _, run in _runs(wanted)}
    for start, end, run in _runs(said):
        short, word = _abbreviated(run), " ".join(run)
        is_spelled_out = short in wanted and short not in said and short not in long_forms
        if is_spelled_out and _stands_out(short, wanted):
            yield start, end, (short,)
        elif word in long_forms and word not in wanted and _stands_out(word, said):
            yield start, end, long_forms[word]


def _name_initials(said: Words, wanted: Words) -> Iterator[Swap]:
    """As in "M. Shelley" for "Mary Shelley"."""
    first_names = {(first[0], last): first for first, last in pairwise(wanted) if first.isalpha()}
    for index, pair in enumerate(pairwise(said)):
        if pair in first_names and term_of(pair[0]):
            yield index, index + 1, (first_names[pair],)


def _abbreviated(run: Words) -> str:
    if not term_of(run[0]) or not term_of(run[-1]) or "," in run or any(map(is_number, run)):
        return ""
    letters = "".join(word[0] for word in run if term_of(word))
    return letters if len(letters) > 1 else ""


def _stands_out(letters: str, words: Words) -> bool:
    """A small word such as "us" is an abbreviation only where nothing else is said."""
    return bool(term_of(letters)) or (words[-1] == letters and not Phrase(words).terms)


def _typos(said: Words, wanted: Words, known: Collection[str]) -> Iterator[Swap]:
    missing = [word for word in wanted if word not in said and word.isalpha()]
    for index, word in enumerate(said):
        if word.isalpha() and word not in wanted and word not in known:
            meant = min(missing, key=lambda other: OSA.distance(word, other), default="")
            if meant and _is_slip(word, meant):
                yield index, index + 1, (meant,)


def _is_slip(word: str, meant: str) -> bool:
    """A real word is not a slip: "Ireland" is another answer than "Iceland"."""
    allowed = 0 if len(meant) < 4 else 1 if len(meant) < 8 else 2
    if simplemma.is_known(word, "en"):
        # Unless it is one letter from a word that the dictionary lacks, such as a rare name.
        allowed = 0 if simplemma.is_known(meant, "en") else min(allowed, 1)
    return bool(OSA.distance(word, meant) <= allowed)


def _runs(words: Words) -> Iterator[tuple[int, int, Words]]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + _MAX_RUN, len(words)) + 1):
            yield start, end, words[start:end]
