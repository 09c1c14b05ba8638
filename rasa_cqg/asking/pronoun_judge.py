"""A model that has learnt from rated follow-ups which pronoun is right, and when it is clear."""

import math
from operator import attrgetter
from typing import NamedTuple

from rasa_cqg.asking.encoders import tuned_entailment
from rasa_cqg.asking.follow_ups import follow_ups, swap_in
from rasa_cqg.asking.pronouns import mentions_of
from rasa_cqg.asking.questions import Question
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage

_MIN_CHANCE = 0.8
_MAX_WORDINGS = 8


class Wording(NamedTuple):
    question: Question
    chance: float
    """That it has no wrong or unclear pronoun."""


class PronounJudge:
    def __init__(self, folder: ModelFolder) -> None:
        self._entailment = tuned_entailment(folder)

    def best_wording(self, question: Question, last: Question, passage: Passage) -> Wording:
        """As a follow-up to `last` where a pronoun is clear, and otherwise as it is."""
        judged = (
            Wording(wording, 1 / (1 + math.exp(-self.log_odds(wording, last, passage))))
            for wording in list(follow_ups(question, last, passage))[:_MAX_WORDINGS]
        )
        clear = (wording for wording in judged if wording.chance >= _MIN_CHANCE)
        return max(clear, key=attrgetter("chance"), default=Wording(question, 1.0))

    def log_odds(self, follow_up: Question, last: Question, passage: Passage) -> float:
        return self._entailment(*judges_pair(follow_up, last, passage)).log_odds


def judges_pair(follow_up: Question, last: Question, passage: Passage) -> tuple[str, str]:
    """What the text and the last turn say, and the follow-up. Training and serving share this."""
    mentions = mentions_of(swap_in(follow_up)[1], follow_up, passage)
    clues = " ".join([*mentions.introduction, *mentions.pronouns])
    known = f"{clues}. {_glossed(last)} {last.answer_text(passage)}."
    return " ".join(known.split()), _glossed(follow_up)


def _glossed(question: Question) -> str:
    """As in "When did she [Marie Curie] move?"."""
    if not question.full_text:
        return question.text
    start, phrase, rest = swap_in(question)
    return " ".join([*start, f"[{' '.join(phrase)}]", *rest]) + "?"
