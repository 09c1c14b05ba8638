import pytest

from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.grading import is_right


@pytest.mark.parametrize(
    ("answer", "reply", "verdict"),
    [
        ("the finance portal", "Finance portal.", True),
        ("the finance portal", "they are filed through the finance portal", True),
        ("Karl von Frisch", "von frisch", True),
        ("50,000 bees", "50000", True),
        ("Zoë", "zoe", True),
        ("wax cells", "a wax cell", True),
        ("30 days", "60 days", False),
        ("30 days", "days", False),
        ("red light", "blue light", False),
        ("oxygen", "not oxygen", False),
        ("the finance portal", "the", False),
        ("the finance portal", "How are reports filed?", False),
        ("oxygen", "oxygen water sugar starch light carbon", False),
    ],
)
def test_word_overlap(answer, reply, verdict):
    whole = Span(0, len(answer))
    assert (
        is_right(reply, Question("How are reports filed?", whole, whole), Passage(answer))
        is verdict
    )
