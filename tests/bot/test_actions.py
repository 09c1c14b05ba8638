import asyncio
import threading

from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher

from rasa_cqg.bot import actions


def test_a_failing_action_runs_off_the_loop_changes_nothing_and_logs_no_text(monkeypatch, caplog):
    threads = []

    class Failing:
        def step(self, state, move):
            threads.append(threading.current_thread())
            raise ValueError(move.text)

    monkeypatch.setattr(actions, "warm_tutor", Failing)
    events = [{"event": "user", "text": "my private reply"}]
    tracker, dispatcher = (
        Tracker.from_dict({"sender_id": "a", "events": events}),
        CollectingDispatcher(),
    )

    assert asyncio.run(actions.ActionReply().run(dispatcher, tracker, {})) == []
    assert dispatcher.messages == []
    assert threads[0] is not threading.main_thread()
    assert "action_cqg_reply failed: ValueError" in caplog.text
    assert "private" not in caplog.text
