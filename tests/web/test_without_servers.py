"""The view, the result rows and erasing, on conversations that are written out here."""

import asyncio
from itertools import count
from types import SimpleNamespace

import pytest
from rasa.core.channels.rest import RestInput
from rasa.core.tracker_store import InMemoryTrackerStore, TrackerStore
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import Restarted, SessionStarted, SlotSet, UserUttered
from rasa.shared.exceptions import InvalidConfigException

from rasa_cqg.asking.questions import Question
from rasa_cqg.bot.serving.holding import store_for
from rasa_cqg.bot.serving.refusals import Refusal
from rasa_cqg.bot.stored import slots_for
from rasa_cqg.bot.web import buttons
from rasa_cqg.bot.web.channel import WebChannel, check_neighbours
from rasa_cqg.bot.web.results import result_rows
from rasa_cqg.bot.web.view import quiz_view
from rasa_cqg.passages.spans import Span
from rasa_cqg.tutoring.interpreting import move_in
from rasa_cqg.tutoring.moves import Command
from rasa_cqg.tutoring.state import Outcome, Record, Start, State, Text
from tests.tutoring.conversation import CANAL, QUESTIONS

LEADER, BUILT, DISEASES, *_ = QUESTIONS[CANAL]
CLOCK = count(1_700_000_000)


def begin(question):
    return Record(text=Text(CANAL, "canal"), start=Start(5), question=question)


def turns(*records):
    return [
        event
        for record in records
        for event in [
            UserUttered("words", message_id=str(next(CLOCK))),
            *(SlotSet(name, value, timestamp=next(CLOCK)) for name, value in slots_for(record)),
        ]
    ]


def test_evidence_is_withheld_while_the_open_question_shares_its_sentence():
    events = turns(begin(LEADER), Record(outcome=Outcome.CORRECT, question=BUILT))
    [closed] = quiz_view(events)["closed"]
    assert (closed["answer_span"], closed["evidence"]) == (LEADER.answer, None)
    assert "Suez" not in repr([quiz_view(events), *result_rows("a", events, for_learner=True)])
    assert "Suez" in next(result_rows("a", events, for_learner=False)).evidence

    events += turns(Record(outcome=Outcome.SKIPPED, question=DISEASES))
    assert [item["evidence"] for item in quiz_view(events)["closed"]] == [LEADER.evidence] * 2


def test_starting_a_text_again_hides_what_was_answered_before():
    events = turns(begin(LEADER), Record(outcome=Outcome.SKIPPED), begin(LEADER))
    assert "Lesseps" not in repr([quiz_view(events), *result_rows("a", events, for_learner=True)])


def test_a_question_with_no_place_in_the_text_marks_nothing():
    unplaced = Question("Is the canal salty?", "no", Span(0, 0))
    events = turns(begin(unplaced), Record(outcome=Outcome.CORRECT, question=LEADER))
    [closed] = quiz_view(events)["closed"]
    assert (closed["answer"], closed["answer_span"], closed["evidence"]) == ("no", None, None)


def test_every_round_is_listed_once_across_sessions_and_restarts():
    first = turns(begin(LEADER), Record(outcome=Outcome.SKIPPED, question=BUILT))
    carried = [SlotSet(event.key, event.value) for event in first if isinstance(event, SlotSet)]
    second = turns(
        Record(outcome=Outcome.DISCARDED, review=0),
        Record(outcome=Outcome.CORRECT),
        Record(start=Start(5, same_text=True), question=DISEASES),
        Record(outcome=Outcome.OVERRIDDEN),
    )
    third = turns(begin(LEADER), Record(outcome=Outcome.CORRECT))
    events = [*first, SessionStarted(), *carried, *second, Restarted(), SessionStarted(), *third]
    rows = result_rows("a", events, for_learner=False)
    assert [(row.round, row.number, row.outcome, row.point, row.review) for row in rows] == [
        (1, 1, "skipped", 0, "correct"),
        (1, 2, "discarded", "", ""),
        (2, 1, "overridden", 1, ""),
        (3, 1, "correct", 1, ""),
    ]


def test_each_button_makes_its_move():
    asking = State().after(begin(LEADER))
    over = asking.after(Record(outcome=Outcome.SKIPPED))
    proposed = asking.after(Record(text=Text(CANAL, "another")))
    for button, state, move in [
        (buttons.HINT, asking, Command.HINT),
        (buttons.SKIP, asking, Command.SKIP),
        (buttons.WHY, asking, Command.WHY),
        (buttons.I_WAS_RIGHT, asking, Command.I_WAS_RIGHT),
        (buttons.BAD_QUESTION, asking, Command.BAD_OPEN_QUESTION),
        (buttons.FINISH, asking, Command.STOP),
        (buttons.BAD_LAST_QUESTION, over, Command.BAD_LAST_QUESTION),
        (buttons.REVIEW, over, Command.REVIEW),
        (buttons.GO_ON, over, Command.GO_ON),
        (buttons.SWITCH, proposed, Command.SWITCH_TEXT),
        (buttons.STAY, proposed, Command.KEEP_TEXT),
    ]:
        assert move_in(button.message, state) is move


def test_erasing_from_memory_leaves_the_others_and_an_unknown_store_says_so():
    store = InMemoryTrackerStore(Domain.empty())
    for sender in ("gone", "kept"):
        asyncio.run(store.create_tracker(sender))
    asyncio.run(store_for(store).erase("gone"))
    assert list(asyncio.run(store.keys())) == ["kept"]
    with pytest.raises(Refusal, match="Nothing was deleted"):
        asyncio.run(store_for(TrackerStore(Domain.empty())).erase("kept"))


def test_a_mistaken_setup_is_named():
    with pytest.raises(InvalidConfigException, match="max_upload_mb"):
        WebChannel.from_credentials({"max_upload": 5})
    with pytest.raises(InvalidConfigException, match="replace `rest:`"):
        check_neighbours(SimpleNamespace(ctx=SimpleNamespace(input_channels=[RestInput()])))
