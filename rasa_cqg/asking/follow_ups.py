"""Wording a checked question as a follow-up, with a pronoun for what the last turn was about."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.engines import Engine
from rasa_cqg.asking.questions import Cue, Question, Style
from rasa_cqg.passages.words import content_words, words

_DETERMINERS = {"the", "a", "an"}
# A noun phrase that a pronoun can replace comes straight after one of these.
_BEFORE_A_SUBJECT = re.compile(
    r"is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|must"
)
_DRAFTS = 2


def as_follow_up(question: Question, cue: Cue, engine: Engine) -> Question:
    """`question` itself, unless the engine swaps just the last turn's topic for a pronoun.

    So the pronoun's meaning is known, and the full wording's checks hold for the follow-up too.
    """
    last_turn = content_words(" ".join(cue.history[-1]))
    tokens = question.text.removesuffix("?").split()
    for first in _phrase_starts(tokens, last_turn):
        opening = " ".join(tokens[:first])
        [drafts] = engine.draft(
            [replace(cue, style=Style.FOLLOW_UP, opening=opening)], count=_DRAFTS
        )
        for draft in drafts:
            if text := _with_its_pronoun(tokens, first, draft.question, last_turn):
                return replace(question, text=text, full_text=question.text)
        break
    return question


def _phrase_starts(tokens: list[str], last_turn: set[str]) -> Iterator[int]:
    for index in range(1, len(tokens)):
        phrase = [token for token in tokens[index : index + 2] if token not in _DETERMINERS]
        is_known = phrase and content_words(phrase[0]) & last_turn
        if is_known and _BEFORE_A_SUBJECT.fullmatch(tokens[index - 1].lower()):
            yield index


def _with_its_pronoun(tokens: list[str], first: int, draft: str, last_turn: set[str]) -> str | None:
    """The draft chooses the pronoun, and its next word shows where the replaced phrase ends."""
    pronoun, *rest = draft.removesuffix("?").split()[first:] or [""]
    if pronoun not in form.PRONOUNS:
        return None
    for stop in range(first + 1, len(tokens) + 1):
        if not content_words(" ".join(tokens[first:stop])) <= last_turn:
            break
        is_a_phrase = tokens[stop - 1] not in _DETERMINERS
        if is_a_phrase and rest and words(" ".join(tokens[stop : stop + 1])) == words(rest[0]):
            return " ".join([*tokens[:first], pronoun, *tokens[stop:]]) + "?"
    return None
