import pytest

from rasa_cqg.asking.checks import CHECKS, Candidate
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

PASSAGE = Passage("The baker sold forty loaves to the school on Monday.")


def question(text, answer):
    start = PASSAGE.text.index(answer)
    return Question(text, Span(start, start + len(answer)), PASSAGE.sentences[0])


def failures(text, answer, asked=()):
    candidate = Candidate(question(text, answer), PASSAGE, asked)
    return [check.__name__ for check in CHECKS if not check(candidate)]


def test_a_good_question_passes():
    assert failures("How many loaves did the baker sell?", "forty") == []


@pytest.mark.parametrize(
    ("text", "answer", "check"),
    [
        ("", "forty", "is_a_question"),
        ("Who sold what? And when?", "The baker", "is_a_question"),
        ("Who is <unk> here?", "The baker", "is_a_question"),
        ("What happened then?", PASSAGE.text[:-1], "has_a_short_answer"),
        ("What is the baker called?", "baker", "keeps_its_answer_hidden"),
        ("What did he sell?", "forty loaves", "opens_without_a_pronoun"),
    ],
)
def test_each_fault_has_its_check(text, answer, check):
    assert failures(text, answer) == [check]


def test_neither_a_wording_nor_an_answer_comes_twice():
    asked = [question("What did the baker sell?", "forty loaves")]
    assert failures("what did the baker sell ?", "the school", asked) == ["has_new_wording"]
    assert failures("How many did he sell?", "forty", asked) == ["has_a_new_answer"]
    assert failures("When did he sell them?", "Monday", asked) == []
