"""Quoting the text without giving away the answer to the open question."""

import re

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.passages.words import content_words
from rasa_cqg.tutoring.state import Quiz
from rasa_cqg.tutoring.steps import Say

BLANK = "____"
WORD = re.compile(r"\w+(?:[.,:]\d+)*")
_RUN_OF_BLANKS = re.compile(rf"{BLANK}(?:[ ,'’-]*{BLANK})+")


def key_words(question: Question, passage: Passage) -> set[str]:
    """The words of the answer that the question does not already hold."""
    answer = content_words(question.answer_text(passage))
    return answer - content_words(question.text) or answer


def holds_answer(text: str, question: Question, passage: Passage) -> bool:
    """Whether `text` has most of the answer's own words. A yes or no has none."""
    keys = key_words(question, passage) if isinstance(question.answer, Span) else set()
    return 2 * len(keys & content_words(text)) > len(keys)


def gives_away(quoted: Span, question: Question, passage: Passage) -> bool:
    secret = question.answer_place or question.evidence
    return quoted.overlaps(secret) or holds_answer(quoted.of(passage.text), question, passage)


def masked(quoted: Span, question: Question | None, passage: Passage) -> str | None:
    """The quotation with blanks for the answer, or None where blanks cannot hide it."""
    text = quoted.of(passage.text)
    if question is None or not gives_away(quoted, question, passage):
        return text
    if not (answer := question.answer_place):
        return None
    keys = key_words(question, passage)

    def hide(word: re.Match[str]) -> str:
        place = Span(quoted.start + word.start(), quoted.start + word.end())
        return BLANK if place.overlaps(answer) or keys & content_words(word[0]) else word[0]

    return _RUN_OF_BLANKS.sub(BLANK, WORD.sub(hide, text))


def say_evidence(evidence: Span, quiz: Quiz) -> Say:
    """`quiz` is the quiz as the learner will find it when they read this."""
    if evidence.is_empty:
        return Say("no_evidence")
    shown = masked(evidence, quiz.open.question if quiz.open else None, quiz.passage)
    return Say("evidence", {"evidence": shown}) if shown else Say("evidence_withheld")
