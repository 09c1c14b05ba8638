"""The models know English only."""

import re

import simplemma

from rasa_cqg.errors import TextError

_WORD = re.compile(r"[^\W\d_]+")
# Common in English, and rare in other languages.
_ENGLISH = re.compile(
    "the|and|that|with|this|from|were|which|it|they|you|have|has|not|she|his|their|would|been"
)
_SAMPLE_WORDS = 3_000
_MIN_ENGLISH_SHARE = 0.06
_MIN_KNOWN_SHARE = 0.65
_MIN_WORDS = 3
_MIN_LETTERS = 6


def check_english(text: str) -> None:
    tokens = text.split()
    sample = _WORD.findall(" ".join(tokens[:: len(tokens) // _SAMPLE_WORDS + 1]))
    if _is_foreign(sample):
        raise TextError("The text does not seem to be in English, the only language supported.")


def _is_foreign(words: list[str]) -> bool:
    if sum(bool(_ENGLISH.fullmatch(w.lower())) for w in words) >= _MIN_ENGLISH_SHARE * len(words):
        return False
    letters = "".join(words)
    # Accented letters count too, since that is how a legacy encoding of another script decodes.
    if len(letters) > _MIN_LETTERS and 3 * sum(not c.isascii() for c in letters) > len(letters):
        return True
    # Notes can lack those words, so ask the dictionary. Names say nothing about a language.
    common = [word for word in words if word.islower() and len(word) > 1]
    unknown = sum(not simplemma.is_known(word, "en") for word in common)
    return len(common) >= _MIN_WORDS and unknown > max(1, (1 - _MIN_KNOWN_SHARE) * len(common))
