"""Release 0.1.0 took "…in May. Tom…" for one sentence, and stored it as evidence."""

import json

import pytest

from rasa_cqg.asking.questions import Plan
from rasa_cqg.bot.stored import state_from
from rasa_cqg.exports.prepared import parse_prepared
from rasa_cqg.tutoring.hints import hints_for

EVIDENCE = "The fair opened in May. Tom sold forty pies there."
TEXT = f"{EVIDENCE} His sister Ada won a prize for her plum jam."
QUESTION = {"text": "How many pies did Tom sell?", "answer": [33, 38], "evidence": [0, 50]}


@pytest.mark.parametrize("length", [2, 10])
def test_a_stored_conversation_opens_whole_and_goes_on(asker, length):
    turn = {"v": 1, "title": "fair", "start": {"length": length}, "question": QUESTION}
    state = state_from([("cqg_passage", TEXT), ("cqg_turn", turn)])
    passage, question = state.quiz.passage, state.open_question

    assert len(passage.sentences) == 3
    assert (question.answer_text(passage), question.evidence.of(TEXT)) == ("forty", EVIDENCE)
    gap = hints_for(question, passage)[1].values["sentence"]
    assert gap.startswith("The fair opened in May. Tom sold _")
    following = asker.next_question(passage, [question], Plan(length))
    assert following.answer_text(passage) in following.evidence.of(TEXT)


def test_an_exported_quiz_keeps_its_evidence():
    question = {"question": "How many?", "answer": "forty", "evidence": {"start": 0, "end": 50}}
    [quiz] = parse_prepared(json.dumps({"passage": TEXT, "questions": [question]}), "fair")
    assert quiz.questions[0].evidence.of(TEXT) == EVIDENCE
