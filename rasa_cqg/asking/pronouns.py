"""Which pronouns agree with a phrase, as far as rules can tell."""

import re

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import lemma, words

POSSESSIVE = re.compile(r"['’]s$|(?<=s)['’]$")
_SUBJECTS = {"he", "she", "it", "they"}
_OBJECTS = {"him", "her", "it", "them"}
_OWNERS = {"his", "her", "its", "their"}
_PERSONAL = {"he", "him", "his", "she", "her"}
_PLURALS = {"people", "police", "cattle", "staff"}
_NEARBY_CHARACTERS = 800


def agreeing(before: str, phrase: list[str], question: Question, passage: Passage) -> list[str]:
    """`before` is the question's word before the phrase."""
    # Kelly is not "she" in a text that only ever says "he".
    genders = _PERSONAL.intersection(words(nearby_text(question, passage))) or _PERSONAL
    return [
        pronoun
        for family in form.PRONOUN_FAMILIES
        # Not "How does it hide their name?"
        if family.issuperset(form.pronouns_in(question.text))
        and _has_its_number(family, phrase)
        and (family.isdisjoint(_PERSONAL) or not family.isdisjoint(genders))
        for pronoun in sorted(family & _in_its_case(before, phrase))
    ]


def nearby_text(question: Question, passage: Passage) -> str:
    start, end = question.evidence
    return passage.text[max(0, start - _NEARBY_CHARACTERS) : end + _NEARBY_CHARACTERS]


def head_of(phrase: list[str]) -> str:
    return POSSESSIVE.sub("", phrase[phrase.index("of") - 1] if "of" in phrase else phrase[-1])


def _in_its_case(before: str, phrase: list[str]) -> set[str]:
    if POSSESSIVE.search(phrase[-1]):
        return _OWNERS
    return _SUBJECTS if before.lower() in form.AUXILIARIES else _SUBJECTS | _OBJECTS


def _has_its_number(family: set[str], phrase: list[str]) -> bool:
    head = head_of(phrase)
    if "and" not in phrase and not head.islower() and head.endswith("s"):
        return True  # "Jones" only looks plural and "the Beatles" are, which is left to the model.
    is_inflected = head.islower() and any(lemma(word) != word for word in words(head)[-1:])
    is_plural = "and" in phrase or head in _PLURALS or (is_inflected and not head.endswith("ing"))
    return is_plural == ("they" in family)
