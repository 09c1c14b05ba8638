"""Whether an answer is of the kind that a question's opening asks for."""

import re

from rasa_cqg.passages.words import words

_NUMBER = (
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|half|(?:dozen|hundred|thousand|\w+illion)s?)\b"
)
_SPAN_OF_TIME = r"\b(?:second|minute|hour|day|night|week|month|year|decade|centur)"
_TIME = (
    rf"\d|{_SPAN_OF_TIME}|day\b|\b(?:morning|noon|afternoon|evening|midnight|tonight|tomorrow|dawn"
    r"|spring|summer|autumn|fall|winter|january|february|march|april|may|june|july|august"
    r"|september|october|november|december|when|whenever|while|after|before|during|once|until"
    r"|if|as soon as|era|period|age|time)\b"
)
_MANNER = r"^(?:by|with|through|via|in|on|as|like|from|\w+ing) |ly\b"
_NOT_ONLY_A_NUMBER = r"[^\W\d]{2}"
# The first opening that matches decides what the answer must hold.
_NEEDS = [
    (re.compile(opening), re.compile(needed))
    for opening, needed in {
        r"(?:\w+ )?(?:what|which) (?:year|percent)": r"\d",
        r"(?:\w+ )?how (?:many|old|far|tall|high|big|large)\b": _NUMBER,
        r"(?:\w+ )?how (?:long|much|often)\b": f"{_NUMBER}|{_SPAN_OF_TIME}",
        r"(?:\w+ )?(?:when|what (?:time|day|date|month))\b": _TIME,
        r"(?:\w+ )?(?:who|whom|whose|where)\b": _NOT_ONLY_A_NUMBER,
        r"how (?:do|does|did|is|are|was|were|can|could|will|would)\b(?!.* feel)": _MANNER,
        r"why\b": r" .* ",
    }.items()
]


def fits(question: str, answer: str) -> bool:
    asked, given = " ".join(words(question)), " ".join(words(answer))
    needed = next((needed for opening, needed in _NEEDS if opening.match(asked)), None)
    return needed is None or bool(needed.search(given))


def is_a_count(answer: str) -> bool:
    """It has a number, which is no year and no other time."""
    is_a_time = re.search(r"\b\d{4}s?\b", answer) or fits("When", re.sub(r"\d", "", answer))
    return fits("How many", answer) and not is_a_time
