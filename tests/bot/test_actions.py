import asyncio
import threading

import pytest
from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher

from rasa_cqg.bot import actions
from rasa_cqg.tutoring.moves import Bring, Command
from rasa_cqg.tutoring.state import State
from rasa_cqg.tutoring.steps import saying


def test_a_failing_action_runs_off_the_loop_changes_nothing_and_logs_no_text(monkeypatch, caplog):
    threads = []

    class Failing:
        def step(self, state, move):
            threads.append(threading.current_thread())
            raise ValueError(move.message)

    monkeypatch.setattr(actions, "warm_tutor", Failing)
    events = [{"event": "user", "text": "my private reply"}]
    tracker, dispatcher = (
        Tracker.from_dict({"sender_id": "a", "events": events}),
        CollectingDispatcher(),
    )

    assert asyncio.run(actions.ActionTurn().run(dispatcher, tracker, {})) == []
    assert dispatcher.messages == []
    assert threads[0] is not threading.main_thread()
    assert "action_cqg_turn failed: ValueError" in caplog.text
    assert "private" not in caplog.text


@pytest.mark.parametrize(
    ("text", "intent", "move"),
    [
        ("/back", "back", Command.UNDO),
        ('/greet{"cqg_turn": 1}', "greet", Command.GREET),
        ("/cqg_text", "cqg_text", Command.UNKNOWN),
        ("good morning", "greet", Bring("good morning", otherwise=Command.GREET)),
        ("score", "goodbye", Command.SCORE),
    ],
)
def test_words_come_before_intents_and_only_this_session_counts(monkeypatch, text, intent, move):
    steps = []

    class Listening:
        def step(self, state, move):
            steps.append((state, move))
            return saying()

    monkeypatch.setattr(actions, "warm_tutor", Listening)
    events = [
        {"event": "slot", "name": "cqg_turn", "value": {"v": 1, "length": 3}},
        {"event": "session_started"},
        {"event": "user", "text": text},
    ]
    tracker = Tracker.from_dict(
        {"sender_id": "a", "events": events, "latest_message": {"intent": {"name": intent}}}
    )
    asyncio.run(actions.ActionTurn().run(CollectingDispatcher(), tracker, {}))
    assert steps == [(State(), move)]
