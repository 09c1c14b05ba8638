"""The custom actions. Importing this module is enough for `rasa run actions` to serve them."""

import logging
import sys
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.types import DomainDict
from sanic import Sanic
from sanic.exceptions import SanicException

from rasa_cqg.asking.cores import share_cores
from rasa_cqg.bot import names
from rasa_cqg.bot.logs import described
from rasa_cqg.bot.runtime import WORKERS, warm_tutor
from rasa_cqg.bot.stored import slots_for, state_from
from rasa_cqg.bot.wording import notice, render
from rasa_cqg.bot.workers import BusyError
from rasa_cqg.errors import CqgError
from rasa_cqg.tutoring.interpreting import move_in
from rasa_cqg.tutoring.moves import Bring, Command, Move, Request
from rasa_cqg.tutoring.state import State
from rasa_cqg.tutoring.steps import Step

logger = logging.getLogger(__name__)

# What an intent means when the words themselves say nothing, or when it is typed as `/intent`.
_INTENT_COMMANDS = {
    names.START_INTENT: Command.GREET,
    "greet": Command.GREET,
    "ask_for_help": Command.HELP,
    "goodbye": Command.STOP,
}
_TYPED_MOVES: dict[str, Move] = {
    **_INTENT_COMMANDS,
    names.START_INTENT: Request(),
    names.BACK_INTENT: Command.UNDO,
    names.RESTART_INTENT: Command.RESTART,
    names.SESSION_INTENT: Command.REPEAT,
}


class ActionTurn(Action):
    """Turns the tracker into a state and a move, and the tutor's step into events."""

    def __init__(self) -> None:
        # Actions are built before Sanic forks its workers, and a model's threads do not survive
        # a fork, so each worker loads its own. Outside a server, the first turn does.
        with suppress(SanicException):
            Sanic.get_app("rasa_sdk").register_listener(_warm_up, "before_server_start")

    def name(self) -> str:
        return names.TURN_ACTION

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict
    ) -> list[dict[str, Any]]:
        try:
            step = await WORKERS.run(_step, tracker)
            texts = [render(say, domain["responses"]) for say in step.replies]
        except BusyError:
            busy = notice(names.BUSY_RESPONSE, domain["responses"])
            dispatcher.utter_message(text=busy, utter_action=names.BUSY_RESPONSE)
            return []
        except Exception as error:
            # With no record, the policy tells the learner.
            logger.error("%s failed: %s", self.name(), described(error))
            return []
        for say, text in zip(step.replies, texts, strict=True):
            # Named as Rasa names its own responses, so that a channel can tell them apart.
            dispatcher.utter_message(text=text, utter_action=names.RESPONSE_PREFIX + say.response)
        return [SlotSet(name, value) for name, value in slots_for(step.record)]


class ActionReady(Action):
    """Answers only if the models are loaded, have run, and do not hang. It waits behind no turn."""

    def name(self) -> str:
        return names.READY_ACTION

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict
    ) -> list[dict[str, Any]]:
        if warm_tutor.cache_info().currsize and not WORKERS.are_stuck:
            dispatcher.utter_message(text="ready")
        return []


def _step(tracker: Tracker) -> Step:
    events = tracker.applied_events()
    # A new session replays the old one's slots, and the SDK keeps both.
    starts = [index for index, event in enumerate(events) if event["event"] == "session_started"]
    events = events[max(starts, default=0) :]
    state = state_from((e["name"], e["value"]) for e in events if e["event"] == "slot")
    # The event has the message as it was typed; the parsed copy may have been cut.
    message: dict[str, Any] = next((e for e in reversed(events) if e["event"] == "user"), {})
    intent = (tracker.latest_message.get("intent") or {}).get("name") or ""
    return warm_tutor().step(state, _move(message.get("text") or "", intent, state))


def _move(text: str, intent: str, state: State) -> Move:
    if names.is_typed_intent(text, intent):
        return _TYPED_MOVES.get(intent, Command.UNKNOWN)
    move = move_in(text, state)
    if isinstance(move, Bring) and not state.open_question:
        return replace(move, otherwise=_INTENT_COMMANDS.get(intent))
    return move


def _warm_up(*_: object) -> None:
    share_cores()
    try:
        warm_tutor()
    except CqgError as error:
        sys.exit(f"error: {error}")
