"""A model that has learnt from rated questions which ones are fit for a class."""

import math
from functools import lru_cache

from rasa_cqg.asking import question_form as form
from rasa_cqg.asking.encoders import tuned_entailment
from rasa_cqg.asking.questions import Question
from rasa_cqg.model_folders import ModelFolder
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words

_CHARACTERS_BEFORE = 200


class Critic:
    def __init__(self, folder: ModelFolder) -> None:
        entailment = tuned_entailment(folder)
        # Neighbouring turns on one text consider the same questions.
        self._recently_read = lru_cache(maxsize=4096)(lambda _, pair: entailment(*pair))

    def confidence(self, question: Question, passage: Passage, fluency: float) -> float:
        """The chance that the question is valid. docs/questions.md gives the weights' source."""
        odds = math.exp(1.4 + 0.9 * self.log_odds(question, passage)) * fluency**1.2
        return float(odds / (1 + odds))

    def log_odds(self, question: Question, passage: Passage) -> float:
        """Above 0, the question with its answer is more likely good than not."""
        return self._recently_read(passage.digest, critics_pair(question, passage)).log_odds


def critics_pair(question: Question, passage: Passage) -> tuple[str, str]:
    """The evidence, and the question with its answer. Training and serving share this."""
    start, end = question.evidence
    # The text before takes time to read, so it is shown only where the question draws on it.
    if form.topic_words(question.text) - content_words(passage.text[start:end]):
        start = max(0, start - _CHARACTERS_BEFORE)
    pair = passage.text[start:end], f"{question.text} {question.answer_text(passage)}."
    return " ".join(pair[0].split()), " ".join(pair[1].split())
