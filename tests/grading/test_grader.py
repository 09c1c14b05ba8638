from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.grading.verdicts import Verdict

CORRECT, PARTIAL, INCORRECT = Verdict

# Each is a question, its answer and its evidence.
PERSON = ("Who drew it?", "Gerard Mercator", "Gerard Mercator drew the map for Duke William.")
YEAR = ("When did it open?", "1869", "The canal opened in 1869.")
DATE = ("When did she land?", "June 3, 1932", "She landed on June 3, 1932.")
LENGTH = ("How long is the leave?", "three weeks", "The leave is three weeks.")
PRICE = ("What does it cost?", "$40", "A ticket costs $40.")
LIST = ("What do they grow?", "rice and beans", "They grow rice and beans, and buy wheat.")
REASON = ("Why did it stop?", "the engine did not work", "It stopped as the engine did not work.")
FEELING = ("How did he feel?", "angry", "He felt angry.")
BODY = ("Who ran it?", "the World Health Organization", "The World Health Organization ran it.")
ACT = ("What did the guard do?", "unlocked the gate", "The guard unlocked the gate.")
DRINK = ("What is in the glass?", "water", "The glass holds water.")
PEOPLE = ("Who wrote it?", "Anna Reed and Tom Hale", "Anna Reed and Tom Hale wrote it.")
FAMILY = ("Who lives there?", "her brother and sister", "Her brother and sister live there.")
CHORES = ("What must they do?", "get water and wood for the family", "")
GOODS = ("What did he sell?", "his car and his house", "He sold his car and his house.")
NO = ("Is smoking allowed?", "no", "Smoking is not allowed.")
YES = ("Did she arrive?", "yes", "She arrived at noon.")

CASES = [
    (PERSON, CORRECT, ["mercator", "Gerard Mercater", "I think it was G. Mercator?"]),
    (PERSON, INCORRECT, ["Duke William", "Arnold Mercator", "not Mercator", "who drew it"]),
    (PERSON, INCORRECT, ["Mercator or Ortelius", "Ptolemy, Mercator, Ortelius", "", "🙂", "the"]),
    (YEAR, CORRECT, ["It opened in 1869.", "eighteen sixty-nine"]),
    (YEAR, INCORRECT, ["1896", "1868", "1868 1869 1870", "before 1869", "after 1869"]),
    (DATE, CORRECT, ["3rd of June 1932", "1932-06-03", "03/06/1932", "06/03/1932"]),
    (DATE, INCORRECT, ["July 3, 1932", "June 13, 1932"]),
    (LENGTH, CORRECT, ["3 weeks", "21 days"]),
    (LENGTH, INCORRECT, ["three days", "two weeks"]),
    (PRICE, CORRECT, ["forty dollars", "40"]),
    (PRICE, INCORRECT, ["€40", "$400"]),
    (LIST, CORRECT, ["beans, rice", "they grow beens & rice", "Well, rice and beans"]),
    (LIST, PARTIAL, ["rice", "they grow beans"]),
    (LIST, INCORRECT, ["rice and wheat", "wheat", "rice, beans, wheat, corn, oats"]),
    (LIST, INCORRECT, ["rice, beans and wheat", "corn, rice, beans"]),
    (PEOPLE, CORRECT, ["Anna and Tom"]),
    (PEOPLE, INCORRECT, ["Anna Hale", "Anna Reed and Tom Lee"]),
    (FAMILY, CORRECT, ["siblings"]),
    (CHORES, CORRECT, ["get water and wood"]),
    (GOODS, PARTIAL, ["his home", "the automobile"]),
    (ACT, CORRECT, ["opened the gate"]),
    (ACT, INCORRECT, ["the gate", "locked the gate"]),
    (DRINK, CORRECT, ["H2O"]),
    (DRINK, INCORRECT, ["CO2"]),
    (REASON, CORRECT, ["the motor was broken", "engine didnt work"]),
    (REASON, INCORRECT, ["the engine worked", "it was raining"]),
    (FEELING, CORRECT, ["furious", "he was mad"]),
    (FEELING, INCORRECT, ["happy", "hungry"]),
    (BODY, CORRECT, ["WHO", "world health organisation"]),
    (NO, CORRECT, ["nope", "it isn't", "No, never."]),
    (NO, INCORRECT, ["yes", "it is", "no idea", "yes or no", "is smoking allowed"]),
    (YES, CORRECT, ["yeah", "she did"]),
    (YES, INCORRECT, ["no", "she didn't", "the station"]),
]
ROWS = [(asked, reply, verdict) for asked, verdict, replies in CASES for reply in replies]


def grade(grader, asked, reply):
    question, answer, evidence = asked
    return grader.grade(question, [answer], reply, evidence)


@pytest.mark.parametrize(("asked", "reply", "verdict"), ROWS, ids=[row[1] for row in ROWS])
def test_verdicts(grader, asked, reply, verdict):
    assert grade(grader, asked, reply) is verdict


def test_the_evidence_is_a_fair_reply_and_the_paragraph_around_it_is_not(grader):
    evidence = YEAR[2]
    assert grade(grader, YEAR, evidence) is CORRECT
    assert (
        grade(grader, YEAR, f"Ships once sailed all the way round Africa. {evidence}") is INCORRECT
    )
    assert grade(grader, YEAR, "1869 " * 1_000_000) is INCORRECT


def test_any_reference_will_do(grader):
    places = ["Lima", "Quito", "La Paz", "Bogotá", "Caracas"]
    assert grader.grade("Name a capital.", places, "caracas") is CORRECT
    assert grader.grade("Name a capital.", places, "Madrid") is INCORRECT
    assert grader.grade("Name a capital.", [], "Lima") is INCORRECT


def test_threads_can_share_a_grader(grader):
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(lambda row: grade(grader, *row[:2]), ROWS))
    assert verdicts == [verdict for *_, verdict in ROWS]


_PIECES = "1 05 2.50 / - : . , $ % ° a or and no not half million km pm may xiv 's who \ud800 ٣ ½"
texts = st.text(max_size=40) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(_PIECES.split()), max_size=8)
)


@given(texts, texts, texts, texts)
def test_any_texts_get_a_verdict_and_the_answer_itself_is_right(
    grader, question, answer, reply, evidence
):
    assert grader.grade(question, [answer], reply, evidence) in Verdict
    if answer.replace("\ud800", "").strip():
        assert grader.grade(question, [answer], answer, evidence) is CORRECT


@given(st.sampled_from(ROWS), st.sampled_from([str.upper, str.title]), st.sampled_from(" .!"))
def test_capitals_and_a_closing_mark_change_nothing(grader, row, recase, mark):
    asked, reply, verdict = row
    assert grade(grader, asked, f" {recase(reply)}{mark}") is verdict


@given(st.integers(0, 10**9), st.integers(-9, 9))
def test_a_number_is_right_only_when_it_is_equal(grader, number, error):
    verdict = grader.grade("How many votes?", [f"{number:,} votes"], str(number + error))
    assert verdict is (INCORRECT if error else CORRECT)
