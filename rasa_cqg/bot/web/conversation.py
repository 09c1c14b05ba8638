"""One stored conversation, held under its lock.

Rasa's own `handle_message` takes a failed read for a new conversation, and hides a failed save.
This runs the same steps on the real store, so that a reply is only given for a saved turn.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

from rasa.core.agent import Agent
from rasa.core.channels.channel import OutputChannel, UserMessage
from rasa.core.tracker_store import FailSafeTrackerStore, TrackerStore
from rasa.shared.core.events import Event, UserUttered
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_cqg.bot.web.refusals import Refusal

_LOCK_POLL_SECONDS = 0.05


class Conversation:
    def __init__(self, agent: Agent, store: TrackerStore, tracker: DialogueStateTracker) -> None:
        self._processor, self.store, self._tracker = agent.processor, store, tracker
        tracker.model_id = self._processor.model_metadata.model_id
        tracker.assistant_id = tracker.assistant_id or self._processor.model_metadata.assistant_id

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

    @property
    def last_turn(self) -> str:
        """The id of the latest message, or nothing before the first."""
        messages = (e for e in reversed(self._tracker.events) if isinstance(e, UserUttered))
        return next((message.message_id or "" for message in messages), "")

    async def begin(self) -> None:
        await self._processor._update_tracker_session(self._tracker, OutputChannel())

    async def play(self, message: UserMessage, attached: Sequence[Event] = ()) -> None:
        """One turn, which is not yet saved. `attached` follows the message in the tracker."""
        processor, tracker, output = self._processor, self._tracker, message.output_channel
        await processor._update_tracker_session(tracker, output, message.metadata)
        await processor._handle_message_with_tracker(message, tracker)
        tracker.update_with_events(list(attached), processor.domain)
        await processor.run_action_extract_slots(output, tracker)
        await processor._run_prediction_loop(output, tracker)
        await processor.run_anonymization_pipeline(tracker)

    async def save(self) -> None:
        await self.store.save(self._tracker)


@asynccontextmanager
async def held(agent: Agent | None, sender: str) -> AsyncIterator[Conversation]:
    if not (agent and agent.is_ready()):
        raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The bot has no model. Run `rasa train`.")
    store = agent.tracker_store
    if isinstance(store, FailSafeTrackerStore):
        store = store._tracker_store
    async with agent.lock_store.lock(sender, wait_time_in_seconds=_LOCK_POLL_SECONDS):
        tracker = await store.retrieve(sender)
        yield Conversation(agent, store, store.init_tracker(sender) if tracker is None else tracker)


def parsed_as(intent: str) -> dict[str, Any]:
    """Parse data that makes Rasa skip NLU. Left without a text, it would copy the message's."""
    return {"text": f"/{intent}", "intent": {"name": intent, "confidence": 1.0}, "entities": []}
