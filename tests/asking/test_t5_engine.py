from dataclasses import replace

import pytest

from rasa_cqg.asking.engines import load_engine
from rasa_cqg.asking.question_form import needed_turns
from rasa_cqg.asking.questions import Cue, Exchange, Style
from rasa_cqg.passages.passage import Passage
from rasa_cqg.passages.spans import Span

TEXT = "Ida sold flour. After the long winter, the old miller from Leeds bought a boat in May."


@pytest.fixture(scope="module")
def engine():
    return load_engine("t5")


def cue(answer, text=TEXT):
    passage, span = Passage(text), Span(text.index(answer), text.index(answer) + len(answer))
    focus = passage.sentences_around(span)
    return Cue(passage=passage, history=[], focus=focus, answer=span, style=Style.FULL)


def test_neither_batch_mates_nor_memory_change_a_draft(engine):
    answers = ["flour", "a boat", "in May"]
    together = engine.draft([cue(answer) for answer in answers], count=2)

    # It remembers nothing of another text, though the model reads the same tokens.
    alone = [engine.draft([cue(answer, f"{TEXT} End.")], count=2)[0] for answer in answers]
    again = engine.draft([cue(answer) for answer in answers], count=2)

    assert together == alone == again


def test_a_remembered_draft_is_not_given_for_another_opening_or_count(engine):
    [[plain]] = engine.draft([cue("in May")])

    [forced] = engine.draft([replace(cue("in May"), opening="In which month")], count=3)

    assert plain.question.startswith("When ")
    assert [draft.question[:15] for draft in forced] == ["In which month "] * 3


def test_turns_are_shown_only_for_a_pronoun_that_its_sentence_does_not_explain():
    history = [Exchange("Who sold flour?", "Ida")]
    assert needed_turns(history, "She bought a boat.") == history
    assert needed_turns(history, "The miller sold his boat.") == []
