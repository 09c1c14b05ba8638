"""One stored conversation, held under its lock.

Rasa's own `handle_message` takes a failed read for a new conversation, and hides a failed save.
This runs the same steps on the real store, so that a reply is only given for a saved turn.
"""

import asyncio
import json
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from rasa.core.channels.channel import OutputChannel, UserMessage
from rasa.core.processor import MessageProcessor
from rasa.shared.core.constants import ACTION_LISTEN_NAME, ACTION_SESSION_START_NAME
from rasa.shared.core.events import ActionExecuted, BotUttered, Event, SlotSet, UserUttered
from rasa.shared.core.trackers import EventVerbosity

from rasa_cqg.bot import names
from rasa_cqg.bot.events import response_name, tracker_state
from rasa_cqg.bot.serving.refusals import ActionFailed, MovedOn, Refusal
from rasa_cqg.bot.serving.store import Store, Stored
from rasa_cqg.bot.stored import PASSAGE_SLOT
from rasa_cqg.bot.workers import BusyError
from rasa_cqg.errors import TextError

# Each call to the action server carries the whole session, and it refuses one of 100 MB. Past that
# no turn would work again, so this leaves room for the largest message.
_MAX_SESSION_BYTES = 60 * 10**6
_LONG_CHARACTERS = 10_000
_OUR_ACTIONS = {
    ACTION_LISTEN_NAME,
    ACTION_SESSION_START_NAME,
    names.TURN_ACTION,
    *names.FAILURE_RESPONSES,
}


class Conversation:
    def __init__(
        self, processor: MessageProcessor, store: Store, stored: Stored, size_on_arrival: int
    ) -> None:
        self._processor, self.store, self._size_on_arrival = processor, store, size_on_arrival
        self._adopt(stored)

    def _adopt(self, stored: Stored) -> None:
        self._stored, self._tracker = stored, stored.tracker
        self._saved = len(self._tracker.events)
        self._earlier: list[Event] | None = None
        model = self._processor.model_metadata
        self._tracker.model_id = model.model_id
        self._tracker.assistant_id = self._tracker.assistant_id or model.assistant_id

    @property
    def id(self) -> str:
        return str(self._tracker.sender_id)

    @property
    def events(self) -> list[Event]:
        """Those of the current session that still apply."""
        return list(self._tracker.applied_events())

    @property
    def is_stored(self) -> bool:
        return bool(self._tracker.events)

    async def history(self) -> list[Event]:
        """Every event of every session."""
        if self._earlier is None:
            self._earlier = await self.store.earlier_sessions(self.id)
        return [*self._earlier, *self._tracker.events]

    async def last_turn(self) -> str:
        """The id of the latest message, or nothing before the first."""
        latest = _messages(self._tracker.events) or _messages(await self.history())
        return str(latest[-1].message_id) if latest else ""

    async def is_repeat(self, message: UserMessage) -> bool:
        earlier = [m for m in _messages(await self.history()) if m.message_id == message.message_id]
        if earlier and earlier[0].text != message.text:
            raise Refusal(HTTPStatus.BAD_REQUEST, 'Each message needs a "turn" id of its own.')
        return bool(earlier)

    async def expect(self, after: str | None) -> None:
        """Refuses a message that was written for an earlier state than this one.

        `after` is the last turn that its sender saw. Failing that, they cannot have seen a turn
        that was saved after their message arrived.
        """
        if after is not None and after != await self.last_turn():
            raise MovedOn
        if after is None and (unseen := self._stored.size - self._size_on_arrival) > 0:
            events = list(self._tracker.events)
            seen, now = tracker_state(events[:-unseen]), tracker_state(events)
            if seen != now and (seen.open_question or now.open_question):
                raise MovedOn

    async def begin(self) -> None:
        await self._processor._update_tracker_session(self._tracker, OutputChannel())

    async def play(
        self, message: UserMessage, attached: Sequence[Event] = (), *, seconds: float | None = 60
    ) -> None:
        """One turn, which is not yet saved. `attached` follows the message in the tracker."""
        await asyncio.wait_for(self._run(message, attached), seconds)
        # A turn in which nothing happened but our failure is not kept, so it can be sent again.
        events = self._unsaved()
        if {e.action_name for e in events if isinstance(e, ActionExecuted)} <= _OUR_ACTIONS:
            for said in (event for event in events if isinstance(event, BotUttered)):
                if response_name(said) == names.BUSY_RESPONSE:
                    raise BusyError
                if response_name(said) in names.FAILURE_RESPONSES:
                    raise ActionFailed(HTTPStatus.SERVICE_UNAVAILABLE, said.text or "")
        if any(map(_holds_a_long_text, events)):
            session = json.dumps(self._tracker.current_state(EventVerbosity.ALL))
            if len(session) > _MAX_SESSION_BYTES:
                raise TextError("This conversation has no room for that text. Begin a new one.")

    async def save(self) -> None:
        """Where another server got in first with the same turn, this takes on its result."""
        events = self._unsaved()
        if await self.store.append(self._stored, events):
            return
        self._adopt(await self.store.read(self.id))
        stored = {message.message_id for message in _messages(await self.history())}
        if not any(message.message_id in stored for message in _messages(events)[:1]):
            raise MovedOn

    async def _run(self, message: UserMessage, attached: Sequence[Event]) -> None:
        processor, tracker, output = self._processor, self._tracker, message.output_channel
        await processor._update_tracker_session(tracker, output, message.metadata)
        await processor._handle_message_with_tracker(message, tracker)
        tracker.update_with_events(list(attached), processor.domain)
        await processor.run_action_extract_slots(output, tracker)
        await processor._run_prediction_loop(output, tracker)
        await processor.run_anonymization_pipeline(tracker)

    def _unsaved(self) -> list[Event]:
        return list(self._tracker.events)[self._saved :]


def parsed_as(intent: str) -> dict[str, Any]:
    """Parse data that makes Rasa skip NLU. Left without a text, it would copy the message's."""
    return {"text": f"/{intent}", "intent": {"name": intent, "confidence": 1.0}, "entities": []}


def _holds_a_long_text(event: Event) -> bool:
    is_passage = isinstance(event, SlotSet) and event.key == PASSAGE_SLOT
    text = event.value if is_passage else event.text if isinstance(event, UserUttered) else None
    return len(text or "") > _LONG_CHARACTERS


def _messages(events: Sequence[Event]) -> list[UserUttered]:
    """A reminder, or a message that an action made up, has no id."""
    return [event for event in events if isinstance(event, UserUttered) and event.message_id]
