import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rasa_cqg.bot.stored import PASSAGE_SLOT, slots_for, state_from
from rasa_cqg.bot.wording import render
from rasa_cqg.passages.library import Library
from rasa_cqg.tutoring.moves import Begin, Command, Greet, Reply
from rasa_cqg.tutoring.state import Outcome, State
from rasa_cqg.tutoring.tutor import Say, Tutor

ROOT = Path(__file__).parents[2]
RESPONSES = yaml.safe_load((ROOT / "domain.yml").read_text())["responses"]
RIGHT = "the right answer"
WHEN = Begin("ask me when questions")


@pytest.fixture(scope="module")
def tutor(remembering_asker):
    return Tutor(remembering_asker, Library(ROOT / "bot_project/passages"), length=3)


def play(tutor, moves):
    """Yields the state before each move, its step, and the state after."""
    state = State()
    for move in moves:
        if move == RIGHT:
            question = state.open_question
            move = Reply(question.answer_text(state.quiz.passage) if question else "nothing")
        step = tutor.step(state, move)
        yield state, step, (state := state.after(step.record))


def last_replies(tutor, *moves):
    *_, (_, step, _) = play(tutor, moves)
    return step.replies


def test_a_quiz_ends_with_its_score_and_offers_another(tutor):
    replies = last_replies(tutor, Begin("honeybees"), RIGHT, Reply("zebras"), Command.SKIP)
    assert [say.response for say in replies] == ["skipped", "evidence", "score", "offer"]
    assert replies[2] == Say("score", {"right": 1, "asked": 3})


def test_stopping_does_not_count_the_open_question(tutor):
    replies = last_replies(tutor, Greet(), Begin("2"), RIGHT, Command.STOP)
    assert replies[0] == Say("score", {"right": 1, "asked": 1})


def test_a_kind_holds_from_the_next_question_until_the_text_has_no_more(tutor):
    agreed, same = last_replies(tutor, Begin("panama"), WHEN)
    assert (agreed.response, same.values["number"]) == ("kind", 1)
    assert last_replies(tutor, Begin("panama"), WHEN, RIGHT)[-1].values["question"][:5] == "When "
    replies = last_replies(tutor, WHEN, Begin("The capital of France is Paris."))
    assert [say.response for say in replies] == ["started", "kind_ran_out", "question"]


@pytest.mark.parametrize(
    ("message", "response"),
    [
        (" \n", "empty_text"),
        ("volcanoes", "unknown_text"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", "nothing_to_ask"),
        ("word " * 700_000, "unusable_text"),
        ("skip", "no_quiz"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_start_a_quiz_gets_a_reason(tutor, message, response):
    assert [say.response for say in last_replies(tutor, Begin(message))] == [response, "offer"]


MOVES = st.sampled_from(
    [
        *Command,
        Greet(),
        RIGHT,
        RIGHT,
        Reply("zebras"),
        Begin("honeybees"),
        Begin("3"),
        Begin(""),
        WHEN,
    ]
)


@given(st.lists(MOVES, max_size=25))
def test_any_moves_keep_the_score_and_the_stored_state_true(tutor, moves):
    stored, right, starts = [], 0, 0
    for before, step, after in play(tutor, moves):
        stored += json.loads(json.dumps(slots_for(step.record)))
        assert state_from(stored) == after
        assert len(json.dumps(stored[-1])) < 400

        starts += step.record.start is not None
        right = 0 if step.record.start else right + (step.replies[0].response == "correct")
        assert right == (after.quiz.count(Outcome.CORRECT) if after.quiz else 0)
        if before.open_question and not (step.record.outcome or step.record.stopped):
            assert after.open_question == before.open_question
        if after.open_question:
            assert step.replies[-1].values["question"] == after.open_question.text
        assert all("{" not in render(say, RESPONSES) for say in step.replies)
    assert sum(name == PASSAGE_SLOT for name, _ in stored) == starts


def test_a_text_with_braces_stays_text():
    say = Say("evidence", {"evidence": "a0[1] is {evidence} or {0}"})
    assert render(say, RESPONSES) == "The text says: a0[1] is {evidence} or {0}"
