import pytest

from rasa_cqg.asking.checks import CHECKS, Candidate
from rasa_cqg.asking.questions import Question
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

PASSAGE = Passage(
    "The baker sold forty loaves (all rye) to the school on Monday. "
    "The school did not pay the bill in time. "
    "Tom: The baker lost my best cap in this river."
)


def question(text, answer):
    if answer in {"yes", "no"}:
        return Question(text, answer, PASSAGE.sentences[1 if "pay" in text else 0])
    start = PASSAGE.text.index(answer)
    span = Span(start, start + len(answer))
    return Question(text, span, PASSAGE.sentences_around(span))


def failures(text, answer, asked=()):
    candidate = Candidate(question(text, answer), PASSAGE, asked)
    return [check.__name__ for check in CHECKS if not check(candidate)]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("How many loaves did the baker sell?", "forty"),
        ("On what day did the baker sell his loaves?", "Monday"),
        ("Who did not pay the bill?", "The school"),
        ("Did the baker sell loaves to the school?", "yes"),
        ("Did the school pay the bill?", "no"),
    ],
)
def test_a_good_question_passes(text, answer):
    assert failures(text, answer) == []


@pytest.mark.parametrize(
    ("text", "answer", "check"),
    [
        ("", "forty", "is_a_question"),
        ("Who sold loaves? And when?", "The baker", "is_a_question"),
        ("Who sold <unk> loaves?", "The baker", "is_a_question"),
        ("Who will _ the loaves?", "The baker", "is_a_question"),
        ("Did the baker sell loaves?", "forty", "is_a_question"),
        ("What happened on Monday?", PASSAGE.text[:51], "has_a_short_answer"),
        ("What did the baker sell?", "loaves (all", "has_a_whole_answer"),
        ("Who lost a cap?", "Tom: The baker", "has_a_whole_answer"),
        ("What did the baker lose?", "my best cap", "has_an_answer_in_no_ones_voice"),
        ("Where did the baker lose a cap?", "in this river", "has_an_answer_that_names_things"),
        ("Who sold loaves of loaves?", "The baker", "does_not_stutter"),
        ("What did the baker sold?", "forty loaves", "has_one_past_tense"),
        ("What did he sell?", "forty loaves", "stands_alone"),
        ("What else did the baker sell?", "forty loaves", "stands_alone"),
        ("What is the name?", "Monday", "says_what_it_is_about"),
        ("Who is a baker?", "forty", "says_what_it_is_about"),
        ("What did Ann sell?", "forty loaves", "assumes_only_the_text"),
        ("Who sold stale cakes?", "The baker", "assumes_only_the_text"),
        ("Who paid the bill?", "The school", "keeps_the_sense_of_its_sentence"),
        ("Did the school pay the bill?", "yes", "keeps_the_sense_of_its_sentence"),
        ("Did the baker sell loaves?", "no", "keeps_the_sense_of_its_sentence"),
        ("What is the baker called?", "baker", "keeps_its_answer_hidden"),
        ("When did the baker sell loaves?", "the school", "asks_for_its_kind_of_answer"),
        ("How many did the baker sell?", "loaves", "asks_for_its_kind_of_answer"),
        ("How did the baker sell loaves?", "Monday", "asks_for_its_kind_of_answer"),
        ("Who sold loaves to whom?", "The baker", "is_a_question"),
    ],
)
def test_each_fault_has_its_check(text, answer, check):
    assert check in failures(text, answer)


def test_neither_a_wording_nor_an_answer_comes_twice():
    asked = [question("What did the baker sell?", "forty loaves")]
    assert failures("What was sold by the baker?", "rye", asked) == ["has_new_wording"]
    assert failures("How many did the baker sell?", "forty", asked) == ["has_a_new_answer"]
    assert failures("Who sold loaves?", "The baker", asked) == ["has_a_new_answer"]
    assert failures("When did the baker sell loaves?", "Monday", asked) == []


def test_a_yes_no_question_uses_up_what_it_spells_out():
    asked = [question("Did the school pay the bill?", "no")]
    assert "has_a_new_answer" in failures("What did the school do?", "did not pay the bill", asked)


def test_half_an_answer_is_enough_to_give_it_away_in_its_own_sentence():
    asked = [question("When did the baker sell loaves?", "Monday")]
    assert failures("What was sold to the school?", "forty loaves", asked) == ["has_a_new_answer"]
