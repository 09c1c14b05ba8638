"""Words, as they are compared between questions, answers and replies."""

import re
import unicodedata

import simplemma

_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an the this that these those of in on at to for from by with as into about and or but
        is are was were be been being am do does did has have had will would can could s
        i me my we us our you your he him his she her it its they them their there
        what who whom whose which when where why how because so""",
    )
)


def words(text: str) -> list[str]:
    """Lower-case, without accents, punctuation or the commas inside numbers."""
    plain = re.sub(r"[\u0300-\u036f]|(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKD", text))
    return _WORD.findall(plain.casefold())


def content_words(text: str) -> set[str]:
    """The words that carry meaning, in their dictionary forms."""
    return {lemma(word) for word in words(text) if word not in _FUNCTION_WORDS}


def lemma(word: str) -> str:
    return simplemma.lemmatize(word, "en").casefold()
