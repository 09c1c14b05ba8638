"""What a line looks like, where no markup says what it is."""

import re

from rasa_cqg.passages.blocks import CELL_SEPARATOR

# A longer line is prose, however it is marked or punctuated.
MAX_HEADING_WORDS = 20
CLOSERS = "\"”’')]»"

_WORD = re.compile(r"[^\W\d_][\w'’-]*")
_LOWER_IN_TITLES = re.compile(
    "an?|the|and|but|n?or|as|at|by|for|from|in|into|of|on|to|with|vs|de|van|von"
)
_PLAIN_WORD = re.compile(r"[\"“‘'(]*(?:[^\W\d_][^\W_]*(?:['’-]\w+)*|\d[\d,.]*)[\"”’').,;:!?]*")
_PLAIN_SHARE = 0.9
_MIN_PROSE_WORDS = 6


def ending(line: str) -> str:
    """The last character before any closing quotes and brackets."""
    return line.rstrip(CLOSERS)[-1:]


def ends_sentence(line: str) -> bool:
    return ending(line) in {".", "!", "?", "…"}


def is_unpunctuated(line: str) -> bool:
    return not ends_sentence(line) and ending(line) not in {":", ";", ",", "—", "–", "-"}


def is_title_case(line: str) -> bool:
    return not any(
        word.islower() and not _LOWER_IN_TITLES.fullmatch(word) for word in _WORD.findall(line)
    )


def is_sentence_case(line: str, min_words: int) -> bool:
    if len(line.split()) < min_words or CELL_SEPARATOR in line:
        return False
    # "Founded in 1903" would also pass for title case.
    return not is_title_case(line) or line[1:].islower()


def reads_as_prose(text: str) -> bool:
    """Tells an indented or typewritten paragraph from code."""
    tokens = text.split()
    plain = sum(bool(_PLAIN_WORD.fullmatch(token)) for token in tokens)
    has_sentence = re.search(r"\w\w[.!?][\"”’']?(\s|$)", text) and not text.startswith((">>>", "$"))
    return bool(has_sentence) and plain >= max(_MIN_PROSE_WORDS, _PLAIN_SHARE * len(tokens))
