"""The custom actions. Importing this module is enough for `rasa run actions` to serve them."""

import asyncio
import logging
import sys
import traceback
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.types import DomainDict
from sanic import Sanic
from sanic.exceptions import SanicException

from rasa_cqg.bot import names
from rasa_cqg.bot.runtime import EXECUTOR, warm_tutor
from rasa_cqg.bot.stored import slots_for, state_from
from rasa_cqg.bot.wording import render
from rasa_cqg.errors import CqgError
from rasa_cqg.tutoring.messages import looks_like_text, request_in
from rasa_cqg.tutoring.moves import Begin, Command, Greet, Move, Reply
from rasa_cqg.tutoring.tutor import Step

logger = logging.getLogger(__name__)


class QuizAction(Action, ABC):
    """Turns the tracker into a state and a move, and the tutor's step into events."""

    @abstractmethod
    def move(self, text: str, intent: str | None) -> Move: ...

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict
    ) -> list[dict[str, Any]]:
        try:
            step = await asyncio.get_running_loop().run_in_executor(EXECUTOR, self._step, tracker)
            texts = [render(say, domain["responses"]) for say in step.replies]
        except Exception as error:
            # Raised, it would put the whole request in Rasa's log. With no record, the policy
            # tells the learner. Only our own messages are known to hold none of their words.
            cause = error if isinstance(error, CqgError) else type(error).__name__
            frames = "".join(traceback.format_tb(error.__traceback__))
            logger.error("%s failed: %s\n%s", self.name(), cause, frames)
            return []
        for text in texts:
            dispatcher.utter_message(text=text)
        return [SlotSet(name, value) for name, value in slots_for(step.record)]

    def _step(self, tracker: Tracker) -> Step:
        events = tracker.applied_events()
        state = state_from((e["name"], e["value"]) for e in events if e["event"] == "slot")
        # The event has the message as it was typed; the parsed copy may have been cut.
        message: dict[str, Any] = next((e for e in reversed(events) if e["event"] == "user"), {})
        intent = (tracker.latest_message.get("intent") or {}).get("name")
        return warm_tutor().step(state, self.move(message.get("text") or "", intent))


class ActionGreet(QuizAction):
    def name(self) -> str:
        return names.GREET_ACTION

    def move(self, text: str, intent: str | None) -> Move:
        return Greet()


class ActionStart(QuizAction):
    def __init__(self) -> None:
        # Actions are built before Sanic forks its workers, and a model's threads do not survive
        # a fork, so each worker loads its own. Outside a server, the first turn does.
        with suppress(SanicException):
            Sanic.get_app("rasa_sdk").register_listener(_warm_up, "before_server_start")

    def name(self) -> str:
        return names.START_ACTION

    def move(self, text: str, intent: str | None) -> Move:
        names_no_text = request_in(text) is None and not looks_like_text(text)
        return Greet() if intent == names.START_INTENT and names_no_text else Begin(text)


class ActionReply(QuizAction):
    def name(self) -> str:
        return names.REPLY_ACTION

    def move(self, text: str, intent: str | None) -> Move:
        return Reply(text)


class CommandAction(QuizAction):
    @property
    @abstractmethod
    def command(self) -> Command: ...

    def name(self) -> str:
        return names.COMMAND_ACTIONS[self.command]

    def move(self, text: str, intent: str | None) -> Move:
        return self.command


class ActionSkip(CommandAction):
    command = Command.SKIP


class ActionRepeat(CommandAction):
    command = Command.REPEAT


class ActionStop(CommandAction):
    command = Command.STOP


class ActionHelp(CommandAction):
    command = Command.HELP


def _warm_up(*_: object) -> None:
    try:
        warm_tutor()
    except CqgError as error:
        sys.exit(f"error: {error}")
