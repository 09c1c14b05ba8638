"""What a question's own words show. The checks and the choice of training targets share this."""

import re
from collections.abc import Sequence

from rasa_cqg.asking.questions import Exchange
from rasa_cqg.passages.words import content_words, words

PRONOUN_FAMILIES = ({"he", "him", "his"}, {"she", "her"}, {"it", "its"}, {"they", "them", "their"})
PRONOUNS = frozenset(pronoun for family in PRONOUN_FAMILIES for pronoun in family)
AUXILIARIES = frozenset(
    re.findall(r"\w+", "is are was were do does did has have had can could will would should must")
)
_QUESTION_WORDS = frozenset(re.findall(r"\w+", "what who whom whose which when where why how"))
# Words that point at something which only an earlier turn, or the text itself, can supply.
_POINTERS = re.compile(
    r"\b(?:this|these|those|else|other|another|next|then|too|also|either|again|here|mentioned"
    r"|article|story|passage|text|paragraph|author|narrator|speaker|i|me|my|we|us|our|you|your)\b"
    r"|\b(?:is|was|did|does|do|for|of|to|in|at|with|by|about|after|before) that\b"
    r"|\b(?:that|there|one)$"
)
NEGATION = re.compile(r"\b(?:not|never|cannot|no)\b(?! only|,)|n['’]t\b")
# A question may use these without assuming anything about the text.
_ASKING_WORDS = content_words(
    """name call know kind type sort many much long old far often big large happen result cause
    reason purpose main year date day time place person people group thing word term mean
    definition example one part number amount percentage color country city locate take use make
    get go need become feel say before after during when if some two three"""
)


def pronouns_in(question: str) -> list[str]:
    return [word for word in words(question) if word in PRONOUNS]


def needed_turns(history: Sequence[Exchange], sentence: str) -> Sequence[Exchange]:
    """Turns cost an engine time, and are only needed for the name behind a sentence's pronoun.

    Without them, an answer that was passed over is also worded only once.
    """
    return history if leans_on_a_pronoun(sentence) else []


def leans_on_a_pronoun(question: str) -> bool:
    """In "Why did Ann sell her car?" the pronoun has its noun, so the question stands alone."""
    plain = words(question)
    first = next((index for index, word in enumerate(plain) if word in PRONOUNS), None)
    return first is not None and len(content_words(" ".join(plain[:first])) - _ASKING_WORDS) < 2


def points_elsewhere(question: str) -> bool:
    # "US" is a country.
    return bool(_POINTERS.search(" ".join(words(question.replace("US", "USA")))))


def is_yes_no(question: str) -> bool:
    plain = words(question)
    return bool(plain) and plain[0] in AUXILIARIES and "or" not in plain


def asks_for_a_span(question: str) -> bool:
    """A whole question that opens with its question word, as "In what year" does too."""
    plain = words(question)
    is_open = not _QUESTION_WORDS.isdisjoint(plain[:2]) and plain[0] not in {"and", "but", "so"}
    return is_open and plain[0] not in AUXILIARIES and plain[-1] not in _QUESTION_WORDS


def asks_for_a_reason(question: str) -> bool:
    """Or for a method: "how" with a verb, unlike "how many"."""
    first, second, *_ = [*words(question), "", ""]
    return first == "why" or (first == "how" and second in AUXILIARIES)


def is_negated(text: str) -> bool:
    return bool(NEGATION.search(text))


def names_in(question: str) -> set[str]:
    return content_words(" ".join(word for word in question.split()[1:] if word[0].isupper()))


def topic_words(question: str) -> set[str]:
    """The words by which a question says what it is about."""
    return content_words(question) - _ASKING_WORDS
