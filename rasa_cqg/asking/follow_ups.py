"""The ways to word a question as a follow-up, with a pronoun for what the last turn was about."""

from collections.abc import Iterator
from dataclasses import replace

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.pronouns import POSSESSIVE, agreeing, is_outranked
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words

# Further on than this, the topic is new, and a new topic starts with a full question.
_MAX_GAP_CHARACTERS = 800
_DETERMINERS = {"the", "a", "an"}
_JOINING = {*_DETERMINERS, "of", "and"}
# People say "there" and "its roof", not "in it" and "the roof of it".
_CLUMSY_AFTER = {"at", "in", "on", "of"}


def follow_ups(question: Question, last: Question, passage: Passage) -> Iterator[Question]:
    """Each has a pronoun for one phrase and no other change, so `question`'s checks hold for it."""
    if abs(question.evidence.start - last.evidence.end) > _MAX_GAP_CHARACTERS:
        return
    tokens = _tokens(question.text)
    known = content_words(" ".join(last.standalone.as_exchange(passage)))
    for first, stop in _known_phrases(tokens, known):
        before, phrase = tokens[first - 1], tokens[first:stop]
        if before in _CLUMSY_AFTER and not POSSESSIVE.search(phrase[-1]):
            continue
        for pronoun in agreeing(before, phrase, question, passage):
            if not is_outranked(pronoun, phrase, last):
                swapped = " ".join([*tokens[:first], pronoun, *tokens[stop:]])
                yield replace(question, text=f"{swapped}?", full_text=question.text)


def swap_in(follow_up: Question) -> tuple[list[str], list[str], list[str]]:
    """Its words up to and with the pronoun, the phrase that this stands for, and the rest."""
    said, full = _tokens(follow_up.text), _tokens(follow_up.full_text)
    first = next((n for n, pair in enumerate(zip(said, full, strict=False)) if len({*pair}) > 1), 0)
    rest = said[first + 1 :]
    return said[: first + 1], full[first : len(full) - len(rest)], rest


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
