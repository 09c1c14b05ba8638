"""Which pronouns can stand for a phrase, as far as rules can tell."""

import re
from typing import NamedTuple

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
_COULD_MEAN_THE_ANSWER = {"who": {"he", "she", "they"}, "what": {"it", "they"}}
_NEARBY_CHARACTERS = 800
_MENTIONS_READ = 4
_CHARACTERS_TO_A_PRONOUN = 200


class Mentions(NamedTuple):
    """The text's clues to a phrase's gender."""

    introduction: list[str]
    """The words of its first mention, which may have a first name or a title."""
    pronouns: list[str]
    """The next one after each mention."""


def agreeing(before: str, phrase: list[str], question: Question, passage: Passage) -> list[str]:
    """`before` is the question's word before the phrase."""
    # A model guesses from a name. Kelly is not "he" where the text goes on with "she".
    genders = (
        _PERSONAL.intersection(mentions_of(phrase, question, passage).pronouns)
        or _PERSONAL.intersection(words(_nearby_text(question, passage)))
        or _PERSONAL
    )
    return [
        pronoun
        for family in form.PRONOUN_FAMILIES
        # Not "How does it hide their name?"
        if family.issuperset(form.pronouns_in(question.text))
        and _has_its_number(family, phrase)
        and (family.isdisjoint(_PERSONAL) or not family.isdisjoint(genders))
        for pronoun in sorted(family & _in_its_case(before, phrase))
    ]


def is_outranked(pronoun: str, phrase: list[str], last: Question) -> bool:
    """After "What replaces NFS?", "it" would be the answer, which was the subject."""
    asked, head = words(last.text), words(_head(phrase))[-1:]
    if not head or head[0] not in asked:
        return False
    is_an_object = form.AUXILIARIES.isdisjoint(asked[: asked.index(head[0])])
    return is_an_object and pronoun in _COULD_MEAN_THE_ANSWER.get(asked[0], ())


def mentions_of(phrase: list[str], question: Question, passage: Passage) -> Mentions:
    text = _nearby_text(question, passage)
    pattern = rf"(?<!\w){re.escape(_head(phrase))}(?!\w)"
    ends = [found.end() for found in re.finditer(pattern, text)][:_MENTIONS_READ]
    following = (form.pronouns_in(text[end : end + _CHARACTERS_TO_A_PRONOUN]) for end in ends)
    introduction = text[: ends[0]].split()[-3:] if ends else []
    return Mentions(introduction, [found[0] for found in following if found])


def _nearby_text(question: Question, passage: Passage) -> str:
    start, end = question.evidence
    return passage.text[max(0, start - _NEARBY_CHARACTERS) : end + _NEARBY_CHARACTERS]


def _head(phrase: list[str]) -> str:
    return POSSESSIVE.sub("", phrase[phrase.index("of") - 1] if "of" in phrase else phrase[-1])


def _in_its_case(before: str, phrase: list[str]) -> set[str]:
    if POSSESSIVE.search(phrase[-1]):
        return _OWNERS
    return _SUBJECTS if before.lower() in form.AUXILIARIES else _SUBJECTS | _OBJECTS


def _has_its_number(family: set[str], phrase: list[str]) -> bool:
    head = _head(phrase)
    if "and" not in phrase and not head.islower() and head.endswith("s"):
        return True  # "Jones" only looks plural and "the Beatles" are, which is left to the model.
    is_inflected = head.islower() and any(lemma(word) != word for word in words(head)[-1:])
    is_plural = "and" in phrase or head in _PLURALS or (is_inflected and not head.endswith("ing"))
    return is_plural == ("they" in family)
