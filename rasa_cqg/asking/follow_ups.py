"""Wording a checked question as a follow-up, with a pronoun for what the last turn was about."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.engines import Engine
from rasa_cqg.asking.pronouns import POSSESSIVE, agrees, is_clear
from rasa_cqg.asking.questions import Cue, Question, Style
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words, words

# Further on than this, the topic is new, and a new topic starts with a full question.
_MAX_GAP_CHARACTERS = 800
_DETERMINERS = {"the", "a", "an"}
_JOINING = {*_DETERMINERS, "of", "and"}
# People say "there" and "its roof", not "in it" and "the roof of it".
_CLUMSY_AFTER = {"at", "in", "on", "of"}
_DRAFTS = 3


class _Swap(NamedTuple):
    """A pronoun for a question's words from `first` up to `stop`."""

    first: int
    stop: int
    pronoun: str


def could_follow(question: Question, last: Question, passage: Passage) -> bool:
    return any(_allowed_swaps(question, last, passage))


def as_follow_up(question: Question, last: Question, passage: Passage, engine: Engine) -> Question:
    """`question` itself, unless the engine swaps just the last turn's topic for a pronoun.

    So the pronoun's meaning is known, and the full wording's checks hold for the follow-up too.
    """
    if not (swaps := list(_allowed_swaps(question, last, passage))):
        return question
    tokens = _tokens(question.text)
    rewording = Cue(
        passage=passage,
        history=[last.as_exchange(passage)],
        focus=question.evidence,
        answer=question.answer,
        style=Style.FOLLOW_UP,
        opening=" ".join(tokens[: swaps[0].first]),
        full_wording=question.text,
    )
    for draft in engine.draft([rewording], count=_DRAFTS)[0]:
        for first, stop, pronoun in swaps:
            swapped = [*tokens[:first], pronoun, *tokens[stop:]]
            # The draft chooses the pronoun, and its next word shows where the phrase ends.
            drafted, wanted = (t[: first + 2] for t in (_tokens(draft.question), swapped))
            if words(" ".join(drafted)) == words(" ".join(wanted)):
                return replace(question, text=" ".join(swapped) + "?", full_text=question.text)
    return question


def _allowed_swaps(question: Question, last: Question, passage: Passage) -> Iterator[_Swap]:
    if abs(question.evidence.start - last.evidence.end) > _MAX_GAP_CHARACTERS:
        return
    tokens = _tokens(question.text)
    known = content_words(" ".join(last.standalone.as_exchange(passage)))
    for first, stop in _known_phrases(tokens, known):
        phrase = tokens[first:stop]
        if tokens[first - 1] in _CLUMSY_AFTER and not POSSESSIVE.search(phrase[-1]):
            continue
        for pronoun in sorted(form.PRONOUNS):
            fits = agrees(pronoun, phrase, question, passage)
            if fits and is_clear(pronoun, phrase, last, passage):
                yield _Swap(first, stop, pronoun)


def _known_phrases(tokens: list[str], known: set[str]) -> Iterator[tuple[int, int]]:
    """What may be whole noun phrases, made of `known` words alone."""
    for first in range(1, len(tokens)):
        if not _may_begin_a_phrase(tokens[first - 1], tokens[first]):
            continue
        for stop, token in enumerate(tokens[first:], first + 1):
            meaning, following = content_words(token), "".join(tokens[stop : stop + 1])
            if not (meaning <= known if meaning else token.lower() in _JOINING):
                break
            goes_on = following[:1].isupper() or following == "and" or token.endswith(",")
            if meaning and (POSSESSIVE.search(token) or not goes_on):
                yield first, stop


def _may_begin_a_phrase(before: str, token: str) -> bool:
    is_a_name = token[0].isupper() and before.islower() and before not in _DETERMINERS
    is_subject = before.lower() in form.AUXILIARIES and not token.endswith(("ed", "ing"))
    can_open = token.lower() == "the" or is_a_name or (is_subject and token not in _JOINING)
    return can_open and before != "and"


def _tokens(question: str) -> list[str]:
    return question.removesuffix("?").split()
