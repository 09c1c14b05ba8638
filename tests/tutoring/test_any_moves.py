"""What holds whatever a learner says, in whatever order."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from rasa_cqg.bot.stored import PASSAGE_SLOT, slots_for, state_from
from rasa_cqg.bot.wording import render
from rasa_cqg.tutoring.moves import Command
from tests.tutoring.conversation import CANAL, OWLS, QUESTIONS, RESPONSES, Conversation

RIGHT = object()
COMMON = [RIGHT, "zebras", "zebras", "malaria", "skip", "hint", "why?", "yes"]
RARE = [
    *Command,
    *[OWLS, "quiz me on panama", "1 question", "3 questions", "2 more questions"],
    *["ask me who questions", "When did the canal open?", "Who built the Suez Canal?"],
    *["Did workers get malaria?", "Who is William Gorgas?"],
    *[question.standalone.text for question in QUESTIONS[CANAL]],
]
MOVES = st.lists(st.sampled_from(COMMON) | st.sampled_from(RARE), min_size=15, max_size=45)
MANY = settings(max_examples=120)


def turns(tutor, moves):
    """Yields the state before each move, and the conversation after it."""
    chat = Conversation(tutor)
    for move in ["quiz me on panama", *moves]:
        before = chat.state
        if isinstance(move, Command):
            chat.play(move)
        elif move is RIGHT:
            chat.say(chat.answer if before.open_question else "go on")
        else:
            chat.say(move)
        yield before, chat


@MANY
@given(MOVES)
def test_the_score_is_what_the_learner_was_told(tutor, moves):
    told = {}
    points = {"correct": 1, "overridden": 1, "partial": 0, "incorrect": 0, "skipped": 0}
    points |= {"asked_back": 0, "discarded": None}
    for before, chat in turns(tutor, moves):
        first = chat.replies[0]
        if chat.records[-1].start:
            told = {}
        elif first.response in points and before.quiz.open.review_of is None:
            told[len(told)] = points[first.response]
        elif first.response in points and chat.records[-1].revision:
            told[before.quiz.open.review_of] = points[first.response]
        elif first.response in {"last_overridden", "last_discarded"}:
            told[first.values["number"] - 1] = points[first.response.removeprefix("last_")]
        counted = [point for point in told.values() if point is not None]
        assert (chat.score.right, chat.score.asked) == (sum(counted), len(counted))
        assert chat.score.asked + chat.score.discarded <= chat.state.quiz.length
        for say in chat.replies:
            if say.response == "score":
                assert say.values == {"right": sum(counted), "asked": len(counted)}


@MANY
@given(MOVES)
def test_no_open_answer_leaks(tutor, moves):
    for _, chat in turns(tutor, moves):
        if not (question := chat.state.open_question):
            continue
        said = [render(say, RESPONSES) for say in chat.replies if say.response != "text"]
        if question.answer in {"yes", "no"}:
            secrets = ["Thousands", "answer is: yes"]
        else:
            secrets = set(re.findall(r"\w{4,}", chat.answer)) - {"Canal"}
        assert not [secret for secret in secrets for line in said if secret in line]


@MANY
@given(MOVES)
def test_the_state_rebuilt_from_events_is_the_live_one(tutor, moves):
    stored = []
    for before, chat in turns(tutor, moves):
        record = chat.records[-1]
        stored += json.loads(json.dumps(slots_for(record)))
        assert state_from(stored) == chat.state
        assert len(json.dumps(stored[-1])) < 400
        if before.open_question and not (record.outcome or record.stopped or record.start):
            assert chat.state.open_question == before.open_question
        assert chat.replies
        assert all("{" not in render(say, RESPONSES) for say in chat.replies)
        if chat.state.open_question and chat.responses[-1] not in {"confirm_text", "restarting"}:
            assert chat.replies[-1].values["question"] == chat.state.open_question.text
    texts = sum(record.text is not None for record in chat.records)
    assert sum(name == PASSAGE_SLOT for name, _ in stored) == texts
