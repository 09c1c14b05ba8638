"""What a turn needs of a tracker store, for any store that Rasa can use."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

from rasa.core.tracker_store import InMemoryTrackerStore, TrackerStore
from rasa.shared.core.events import Event
from rasa.shared.core.trackers import DialogueStateTracker

from rasa_cqg.bot import names
from rasa_cqg.bot.serving.refusals import Refusal, logged

PROBE_ID = "cqg-readiness"


class Stored(NamedTuple):
    tracker: DialogueStateTracker
    """The current session."""
    size: int
    """A count of events, which grows by those that are appended."""


class Store:
    """Unlike the wrapper that Rasa puts around `tracker_store`, it raises when that fails."""

    def __init__(self, tracker_store: TrackerStore) -> None:
        self.tracker_store = tracker_store

    async def read(self, sender: str) -> Stored:
        tracker = await self.tracker_store.retrieve(sender)
        if tracker is None:
            tracker = self.tracker_store.init_tracker(sender)
        return Stored(tracker, len(tracker.events))

    async def size(self, sender: str) -> int:
        return (await self.read(sender)).size

    async def earlier_sessions(self, sender: str) -> list[Event]:
        whole = await self.tracker_store.retrieve_full_tracker(sender)
        events = [] if whole is None else list(whole.events)
        return events[: len(events) - await self.size(sender)]

    async def append(self, stored: Stored, events: Sequence[Event]) -> bool:
        """`events` have been added to the tracker. False if another turn was saved first."""
        if await self.size(stored.tracker.sender_id) != stored.size:
            return False
        try:
            await self.tracker_store.save(stored.tracker)
        except Exception as error:
            raise logged(error, names.UNCONFIRMED_RESPONSE) from None
        return True

    async def erase(self, sender: str) -> None:
        if not isinstance(self.tracker_store, InMemoryTrackerStore):
            raise Refusal(
                HTTPStatus.NOT_IMPLEMENTED,
                f"Nothing was deleted: this server's store ({type(self.tracker_store).__name__}) "
                "does not allow it. Ask whoever runs the server.",
            )
        self.tracker_store.store.pop(sender, None)

    async def check(self) -> None:
        await self.size(PROBE_ID)
