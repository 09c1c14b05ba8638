"""Answering the learner's own question, without answering the open one."""

from typing import Protocol

from rasa_cqg.asking.answering import Finding
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.words import content_words, words
from rasa_cqg.tutoring.secrecy import gives_away, masked, say_evidence
from rasa_cqg.tutoring.state import Outcome, Quiz, Record
from rasa_cqg.tutoring.steps import Say, Step, saying


class AnswerSource(Protocol):
    def answer(self, question: str, passage: Passage) -> Finding | None: ...


def answer_question(asked: str, quiz: Quiz, answerer: AnswerSource) -> Step:
    """Asking the open question back gives a record that closes it."""
    passage, question = quiz.passage, quiz.open.question if quiz.open else None
    gave_up = Step(Record(outcome=Outcome.SKIPPED), [])
    if question and repeats(asked, question):
        return gave_up
    if not (found := answerer.answer(asked, passage)):
        return saying(Say("text_does_not_say"))
    if question and gives_away(found.answer or found.evidence, question, passage):
        # Another question with the same answer is no surrender, but cannot be answered either.
        is_reworded = _is_the_answer(found, question) and _is_on_the_same(asked, question)
        return gave_up if is_reworded else saying(Say("would_give_away"))
    if found.answer is None:
        return saying(Say("closest", {"evidence": masked(found.evidence, question, passage)}))
    answer = Say("own_answer", {"answer": found.answer.of(passage.text)})
    return saying(answer, say_evidence(found.evidence, quiz))


def repeats(message: str, question: Question) -> bool:
    """The open question, word for word or with only its small words changed."""
    said = words(message)
    return any(
        said == words(wording)
        or (said[:1] == words(wording)[:1] and content_words(message) == content_words(wording))
        for wording in (question.text, question.standalone.text)
    )


def _is_the_answer(found: Finding, question: Question) -> bool:
    answer = question.answer_place
    return answer is not None and found.answer is not None and found.answer.overlaps(answer)


def _is_on_the_same(asked: str, question: Question) -> bool:
    said = content_words(asked)
    return 2 * len(said & content_words(question.standalone.text)) >= len(said)
