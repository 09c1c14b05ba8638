"""Whether a pronoun can stand for a phrase: whether it agrees, and has no other meaning."""

import re

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words, lemma, words

POSSESSIVE = re.compile(r"['’]s$|(?<=s)['’]$")
_OWNING = {"his", "her", "its", "their"}
_PERSONAL = {"he", "him", "his", "she", "her"}
_PLURALS = {"people", "police", "cattle", "staff"}
_JOINED = re.compile(r"(\w+),? (?:and|or) (?:(?:the|an?|his|her|its|their) )?(\w+)")
_ASKS_FOR_AN_OBJECT = re.compile(r"Whom? (?:did|does|do|had|has|have) ")
_NEARBY_CHARACTERS = 800


def agrees(pronoun: str, phrase: list[str], question: Question, passage: Passage) -> bool:
    return (
        # Not "How does it hide their name?"
        _family(pronoun).issuperset(form.pronouns_in(question.text))
        and _has_its_case(pronoun, phrase)
        and _has_its_number(pronoun, phrase)
        and _has_its_gender(pronoun, question, passage)
    )


def is_clear(pronoun: str, phrase: list[str], last: Question, passage: Passage) -> bool:
    """Whether someone who saw only the last turn would take `pronoun` to mean `phrase`."""
    family, (asked, answer) = _family(pronoun), last.as_exchange(passage)
    if _is_one_of_several(phrase, f"{asked} ; {answer}"):
        return False
    if last.full_text and not family.isdisjoint(form.pronouns_in(asked)):
        # The pronoun is taken already, by whatever the last turn used it for.
        is_replaced = content_words(" ".join(phrase)).isdisjoint(content_words(asked))
        return is_replaced and _words_before(phrase, last.full_text) is not None
    if _words_before(phrase, answer) is not None:
        # After "Who did Tom help?", "he" could still be Tom.
        return not (pronoun in _PERSONAL and _ASKS_FOR_AN_OBJECT.match(last.standalone.text))
    if (before := _words_before(phrase, asked)) is None:
        return False
    # After "Who helped Tom?", "he" could be the helper. A subject outranks such a rival.
    rivals = {"it": ("What", "Which"), "they": ("Who", "What", "Which")}
    has_rival = asked.startswith(next((rivals[p] for p in rivals if p in family), ("Who",)))
    return not has_rival or not form.AUXILIARIES.isdisjoint(before[-2:])


def _has_its_case(pronoun: str, phrase: list[str]) -> bool:
    """A possessive needs "his", not "he"."""
    return pronoun == "her" or (pronoun in _OWNING) == bool(POSSESSIVE.search(phrase[-1]))


def _has_its_number(pronoun: str, phrase: list[str]) -> bool:
    head = _head(phrase)
    if "and" not in phrase and not head.islower() and head.endswith("s"):
        return True  # "Jones" only looks plural and "the Beatles" are, which is left to the engine.
    is_inflected = head.islower() and any(lemma(word) != word for word in words(head)[-1:])
    is_plural = "and" in phrase or head in _PLURALS or (is_inflected and not head.endswith("ing"))
    return is_plural == ("they" in _family(pronoun))


def _has_its_gender(pronoun: str, question: Question, passage: Passage) -> bool:
    """An engine guesses from a name. Kelly is not "she" in a text that only ever says "he"."""
    start, end = question.evidence
    nearby = passage.text[max(0, start - _NEARBY_CHARACTERS) : end + _NEARBY_CHARACTERS]
    used = _PERSONAL.intersection(words(nearby))
    return pronoun not in _PERSONAL or not used or not used.isdisjoint(_family(pronoun))


def _words_before(phrase: list[str], text: str) -> list[str] | None:
    """None unless `text` names the phrase: its head in the same number, with its other words by."""
    said, meant = words(text), content_words(" ".join(phrase))
    for place in (n for n, word in enumerate(said) if [word] == words(_head(phrase))[-1:]):
        near = said[max(0, place - len(phrase)) : place + len(phrase)]
        if meant <= content_words(" ".join(near)):
            first = next(n for n, word in enumerate(said) if content_words(word) & meant)
            return said[:first]
    return None


def _is_one_of_several(phrase: list[str], turn: str) -> bool:
    """After a turn about "Brownie and Spotty", no pronoun can pick out one of them."""
    meant = content_words(" ".join(phrase))
    pairs = (map(content_words, pair) for pair in _JOINED.findall(turn))
    return any(meant.isdisjoint(one) != meant.isdisjoint(other) for one, other in pairs)


def _head(phrase: list[str]) -> str:
    return POSSESSIVE.sub("", phrase[phrase.index("of") - 1] if "of" in phrase else phrase[-1])


def _family(pronoun: str) -> set[str]:
    return next(family for family in form.PRONOUN_FAMILIES if pronoun in family)
