"""Showing again what the learner has met: the question, the text and the last verdict."""

from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.hints import GAP_STEP
from rasa_cqg.tutoring.secrecy import holds_answer, say_evidence
from rasa_cqg.tutoring.state import Item, Quiz, Record
from rasa_cqg.tutoring.steps import Say, Step, saying

_MAX_WORDS_SHOWN = 1000
_CHARACTERS_AROUND = 1000


def say_question(quiz: Quiz, item: Item, *, in_full: bool = False) -> Say:
    """Asked again after other talk, a pronoun has lost its noun, so `in_full` adds that wording."""
    question = item.question
    number = 1 + (len(quiz.closed) if item.review_of is None else item.review_of)
    values: dict[str, object] = {"number": number, "total": quiz.length, "question": question.text}
    if item.review_of is not None:
        return Say("review_question", values)
    if in_full and question.standalone.text != question.text:
        return Say("question_in_full", values | {"full_question": question.standalone.text})
    return Say("question", values)


def progress(quiz: Quiz) -> list[Say]:
    if not quiz.open or quiz.is_reviewing:
        return []
    return [Say("progress", {"number": len(quiz.closed) + 1, "total": quiz.length})]


def is_short(passage: Passage) -> bool:
    return len(passage.text.split(maxsplit=_MAX_WORDS_SHOWN)) <= _MAX_WORDS_SHOWN


def say_text(quiz: Quiz) -> Say:
    """Of a long text, the part that the quiz has reached."""
    passage = quiz.passage
    if is_short(passage):
        return Say("text", {"text": passage.text})
    latest = quiz.open or (quiz.closed[-1] if quiz.closed else None)
    start, end = latest.question.evidence if latest else Span(0, 0)
    around = Span(max(0, start - _CHARACTERS_AROUND), end + _CHARACTERS_AROUND)
    return Say("part_of_text", {"text": passage.sentences_around(around).of(passage.text)})


def explain_verdict(quiz: Quiz) -> Step:
    if (item := quiz.open) and item.attempts:
        if not item.question.answer_place:
            return saying(Say("why_open_own_words"))
        evidence = say_evidence(item.question.evidence, quiz)
        return Step(Record(hints=max(item.hints, GAP_STEP)), [Say("why_open"), evidence])
    if not quiz.closed:
        return saying(Say("no_verdict"))
    question = quiz.closed[-1].question.standalone
    answer = question.answer_text(quiz.passage)
    evidence = say_evidence(question.evidence, quiz)
    if item and (
        item.question == question
        or holds_answer(f"{question.text} {answer}", item.question, quiz.passage)
    ):
        return saying(evidence)
    return saying(Say("why", {"question": question.text, "answer": answer}), evidence)
