"""Getting hold of a conversation: a place on this server, its lock, and its events."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from http import HTTPStatus

from rasa.core.agent import Agent
from rasa.core.lock_store import LockStore
from rasa.core.tracker_store import FailSafeTrackerStore, SQLTrackerStore, TrackerStore

from rasa_cqg.bot.logs import described
from rasa_cqg.bot.serving.conversation import Conversation
from rasa_cqg.bot.serving.locks import POLL_SECONDS
from rasa_cqg.bot.serving.refusals import Refusal
from rasa_cqg.bot.serving.sql_store import SharedSqlStore, SqlStore
from rasa_cqg.bot.serving.store import Store
from rasa_cqg.bot.workers import PATIENCE_SECONDS, BusyError, max_turns

logger = logging.getLogger(__name__)

# So that one client's flood cannot take every place.
_MAX_FOR_ONE_CONVERSATION = 8
_in_hand: Counter[str] = Counter()


@asynccontextmanager
async def held(agent: Agent | None, sender: str) -> AsyncIterator[Conversation]:
    if not (agent and agent.is_ready()):
        raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The bot has no model. Run `rasa train`.")
    with _admitted(sender):
        store = store_for(agent.tracker_store)
        size_on_arrival = await store.size(sender)
        async with locked(agent.lock_store, sender):
            yield Conversation(agent.processor, store, await store.read(sender), size_on_arrival)


@cache
def store_for(tracker_store: TrackerStore) -> Store:
    if isinstance(tracker_store, FailSafeTrackerStore):
        return store_for(tracker_store._tracker_store)
    if not isinstance(tracker_store, SQLTrackerStore):
        return Store(tracker_store)
    # A database in memory belongs to one thread.
    is_shared = (tracker_store.engine.url.database or ":memory:") != ":memory:"
    is_rasas_own = type(tracker_store) is SQLTrackerStore
    return (SharedSqlStore if is_shared and is_rasas_own else SqlStore)(tracker_store)


@asynccontextmanager
async def locked(locks: LockStore, sender: str) -> AsyncIterator[None]:
    lock = locks.lock(sender, wait_time_in_seconds=POLL_SECONDS)
    try:
        await asyncio.wait_for(lock.__aenter__(), PATIENCE_SECONDS)
    except asyncio.TimeoutError:
        raise BusyError from None
    try:
        yield
    finally:
        try:
            await lock.__aexit__(None, None, None)
        except Exception as error:
            # The turn may be saved by now, and its learner must not hear that it failed.
            logger.error("A lock was not released: %s", described(error))


@contextmanager
def _admitted(sender: str) -> Iterator[None]:
    if _in_hand.total() >= max_turns() or _in_hand[sender] >= _MAX_FOR_ONE_CONVERSATION:
        raise BusyError
    _in_hand[sender] += 1
    try:
        yield
    finally:
        _in_hand[sender] -= 1
        if not _in_hand[sender]:
            del _in_hand[sender]
