"""A text as the grader reads it: lower-case words, with one spelling for each number and date."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from rasa_cqg.grading.dates import with_full_months, with_plain_dates
from rasa_cqg.grading.numbers import NUMBER, with_digits
from rasa_cqg.grading.units import with_named_units
from rasa_cqg.passages.words import content_words, lemma

MAX_CHARACTERS = 1000
NEGATIONS = frozenset({"no", "not", "never", "none", "neither", "nor", "nobody", "nothing"})

_WORD = re.compile(rf"{NUMBER}|\d+|[a-z]{{1,2}}\d[a-z\d]*|[^\W\d_]+|,")  # "h2o" is one word.
_HEDGES = re.compile(
    r"\b(?:i (?:think|believe|guess|reckon|suppose)|i(?: would|'d) say|the answer is"
    r"|(?:i am |i'm )?(?:pretty|fairly|quite) sure|maybe|perhaps|probably|u+m+|hm+)\b(?! so\b)"
    r"|^(?:well|oh|ok|okay) ,|, (?:mostly|mainly|actually|obviously)$"
)
_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"[\u0300-\u036f\u200b-\u200f\ufeff]", ""),
    (r"[‘’`]", "'"),
    (r"[\u2010-\u2015\u2212]", "-"),
    (r"\s+", " "),
    (r"\b[a-z](?:\.[a-z]\b)+\.?", lambda letters: letters[0].replace(".", "")),
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"\bwon'?t\b", "will not"),
    (r"\b(do|does|did|is|are|was|were|has|have|had|could|would|should|must)n'?t\b", r"\1 not"),
    (r"\b(it|he|she|that|there)'s\b", r"\1 is"),
    (r"'re\b", " are"),
    (r"'s\b", ""),
    (r"\bno[ -]one\b", "nobody"),
    (r" ?& ?| \+ ", " and "),
    (r"(?<=[a-z]{2}) ?/ ?(?=[a-z]{2})", " or "),
    (r";", ","),
]


@dataclass(frozen=True)
class Phrase:
    words: tuple[str, ...]
    """Commas are among them, since they part the items of a list."""

    @classmethod
    def read(cls, text: str, *, day_first: bool = False) -> "Phrase":
        """Only the first `MAX_CHARACTERS` are read."""
        text = unicodedata.normalize("NFKD", text[:MAX_CHARACTERS]).casefold()
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text)
        text = with_digits(with_plain_dates(text, day_first=day_first))
        return cls(tuple(_WORD.findall(with_named_units(with_full_months(text)))))

    def __str__(self) -> str:
        return " ".join(self.words).replace(" ,", ",")

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The words that carry meaning, in order and in their dictionary forms."""
        return tuple(term for word in self.words if (term := term_of(word)))

    @property
    def is_negated(self) -> bool:
        return not NEGATIONS.isdisjoint(self.words)

    def without_articles(self) -> list[str]:
        return [word for word in self.words if word not in ("a", "an", "the", ",")]

    def without_hedges(self) -> "Phrase":
        return Phrase(tuple(_HEDGES.sub("", " ".join(self.words)).strip(" ,").split()))

    def split(self, *separators: str) -> list["Phrase"]:
        """The stretches between `separators` that say something."""
        parts: list[list[str]] = [[]]
        for word in self.words:
            if word in separators:
                parts.append([])
            else:
                parts[-1].append(word)
        return [phrase for part in parts if (phrase := Phrase(tuple(part))).terms]


def term_of(word: str) -> str | None:
    if is_number(word):
        return word
    return lemma(word) if content_words(word) else None


def is_number(word: str) -> bool:
    return word[-1].isdigit() and not word[0].isalpha()
