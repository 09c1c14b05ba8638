"""CCNet on its shipped weights."""

import pytest

from rasa_cqg.asking.asker import Asker
from rasa_cqg.asking.engines import ENGINES, load_engine
from rasa_cqg.asking.questions import Cue, Exchange, Kind, Plan, Style
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span


@pytest.fixture(scope="module")
def ccnet_asker():
    return Asker.load("ccnet")


def test_it_copies_a_name_that_no_corpus_has():
    passage = Passage("Zorblat Quenn died in 1902.")
    cue = Cue(
        passage=passage,
        history=[],
        focus=passage.sentences[0],
        answer=Span(22, 26),
        style=Style.FULL,
    )
    [[draft]] = load_engine("ccnet").draft([cue])
    assert "Zorblat" in draft.question


def test_it_holds_a_dialogue_with_answers_in_their_evidence(ccnet_asker, passage):
    questions = list(ccnet_asker.dialogue(passage, Plan(3)))
    assert len({question.text for question in questions}) == 3
    for question in questions:
        assert question.answer_text(passage) in question.evidence.of(passage.text)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_pattern_is_a_forced_start_and_a_full_question_has_no_he(engine):
    passage = Passage("Tom was tired. He left because it was late.")
    cue = Cue(
        passage=passage,
        history=[Exchange("What was he?", "tired")],
        focus=passage.sentences[1],
        answer=Span(31, 42),
        opening=Kind.WHY.opening,
        style=Style.FULL,
    )
    for draft in load_engine(engine).draft([cue], count=3)[0]:
        assert draft.question.startswith("Why")
        assert "he" not in draft.question.split()
