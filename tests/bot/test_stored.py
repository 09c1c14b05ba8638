import pytest

from rasa_cqg.asking.questions import Question
from rasa_cqg.bot.stored import StoredFormatError, slots_for, state_from
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.state import Outcome, Record

# As released. Every later release must read these values unchanged.
FORMAT_1 = [
    ("cqg_turn", {"v": 1, "offered": ["owls"]}),
    ("cqg_passage", "Owls hunt mice. They sleep by day."),
    (
        "cqg_turn",
        {
            "v": 1,
            "start": {"title": "owls", "length": 10},
            "question": {"text": "What do owls hunt?", "answer": [10, 14], "evidence": [0, 15]},
        },
    ),
    ("cqg_turn", {"v": 1}),
    (
        "cqg_turn",
        {
            "v": 1,
            "outcome": "correct",
            "question": {"text": "Do they sleep by day?", "answer": "yes", "evidence": [16, 34]},
        },
    ),
]


def test_format_1_opens():
    quiz = state_from(FORMAT_1).quiz
    [(first, outcome)] = quiz.closed
    assert (first.answer_text(quiz.passage), outcome) == ("mice", Outcome.CORRECT)
    assert quiz.open_question == Question("Do they sleep by day?", "yes", Span(16, 34))
    assert slots_for(Record(outcome=outcome, question=quiz.open_question)) == FORMAT_1[-1:]


def test_slots_replayed_into_a_new_session_count_once():
    assert state_from(FORMAT_1 + FORMAT_1) == state_from(FORMAT_1)


def test_a_later_format_is_not_misread():
    with pytest.raises(StoredFormatError):
        state_from([("cqg_turn", {"v": 2})])
