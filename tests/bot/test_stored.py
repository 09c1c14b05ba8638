import pytest

from rasa_cqg.asking.questions import Question
from rasa_cqg.bot.stored import StoredFormatError, slots_for, state_from
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.state import Outcome, Record

HUNT = {"text": "What do owls hunt?", "answer": [10, 14], "evidence": [0, 15]}
SLEEP = {
    "text": "Do they sleep by day?",
    "answer": "yes",
    "evidence": [16, 34],
    "full_text": "Do owls sleep by day?",
}
# As released. Every later release must read these values unchanged.
FORMAT_1 = [
    ("cqg_turn", {"v": 1, "kind": "what", "length": 5, "offered": ["owls"]}),
    ("cqg_passage", "Owls hunt mice. They sleep by day."),
    (
        "cqg_turn",
        {"v": 1, "title": "owls", "start": {"length": 5, "same_text": False}, "question": HUNT},
    ),
    ("cqg_turn", {"v": 1, "resized": 2}),
    ("cqg_turn", {"v": 1, "attempt": {"reply": "rodents", "verdict": "incorrect"}, "hints": 1}),
    ("cqg_turn", {"v": 1, "outcome": "skipped", "question": SLEEP}),
    ("cqg_turn", {"v": 1, "revision": {"item": 0, "outcome": "overridden"}}),
    ("cqg_turn", {"v": 1, "outcome": "skipped", "offered": ["owls"]}),
    ("cqg_turn", {"v": 1, "review": 1}),
]


def test_format_1_opens():
    quiz = state_from(FORMAT_1).quiz
    first, second = quiz.closed
    assert first.question.answer_text(quiz.passage) == "mice"
    assert (first.attempts, first.outcome) == ((("rodents", "incorrect"),), Outcome.OVERRIDDEN)
    assert quiz.open.question == Question("Do owls sleep by day?", "yes", Span(16, 34))
    assert slots_for(Record(outcome=second.outcome, question=second.question)) == [FORMAT_1[5]]


def test_a_later_format_is_not_misread():
    with pytest.raises(StoredFormatError):
        state_from([("cqg_turn", {"v": 2})])
